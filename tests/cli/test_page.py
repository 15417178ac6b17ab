"""The page in a real browser, over a real index and a real voice."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.cli.serving import call, serving
from voicear_cli.service.app import create_app
from voicear_datasets.threads import Answer, Thread
from voicear_models import Answerer, Reformulator
from voicear_models.asking.indexing import build_index

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
MARKUP = "<img src=x onerror=document.title='ran'>"
TEA = Answer(2, "<p>Three minutes.</p>", url="https://tea.example/a/2", author="Ada", license="CC BY-SA 4.0")
ROSES = Answer(4, "<p>Prune in late winter.</p>", url="javascript:document.title='ran'", author=MARKUP)
THREADS = [
    Thread("home", 1, "How long should green tea steep?", answers=[TEA]),
    Thread("home", 3, f"When should I prune <b>roses</b>? {MARKUP}", answers=[ROSES]),
    Thread("home", 5, "Why does my bicycle chain squeak?", url="https://tea.example/q/5"),
]
JACCARD = Reformulator.from_pretrained("jaccard")
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def answerer(tmp_path_factory):
    folder = tmp_path_factory.mktemp("page") / "index"
    build_index(THREADS, folder)
    return Answerer.from_index(folder, JACCARD)


@pytest.fixture(scope="module")
def url(answerer):
    with serving(create_app(JACCARD, answerer)) as url:
        yield url


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip("Chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def page(browser, url):
    """The page with its example shown. No test may cause a script error, a policy breach or a request elsewhere."""
    faults, requests = [], []
    with browser.new_context() as context:
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
        page.on("request", lambda request: requests.append(request.url))
        page.goto(url)
        page.wait_for_selector("mark")
        yield page
    assert not faults
    assert all(request.removeprefix("blob:").startswith("http://127.0.0.1:") for request in requests)


def paste(page, answer, question="How long?"):
    page.get_by_role("textbox", name="Question").fill(question)
    page.get_by_role("textbox", name="Answer").fill(answer)
    page.get_by_role("button", name="Find the point").click()


def ask(page, question):
    page.get_by_text("Ask the index").click()
    page.get_by_role("textbox", name="Question").fill(question)
    page.keyboard.press("Enter")


def test_the_ask_route_gives_what_python_gives(url, answerer):
    for question in ("how long do i steep green tea", "Who won the battle of Hastings?"):
        assert call(url, "/ask", {"question": question})[2] == answerer(question).to_dict()


def test_it_opens_on_an_example_with_the_chosen_units_highlighted(page):
    result = JACCARD(page.input_value("#question"), page.input_value("#answer"))
    assert page.inner_text("#text") == result.text
    assert page.inner_text("#count").startswith(f"{result.words} words")
    assert page.locator("mark").all_inner_texts() == [unit.text for unit in result.units if unit.selected]
    scores = [float(text.split()[1]) for text in page.locator(".score").all_text_contents()]
    assert scores == pytest.approx([unit.score for unit in result.units], abs=0.006)


def test_play_speaks_the_current_text(page):
    paste(page, "<p>About <b>3</b> minutes.</p>")
    expect(page.locator("#text")).to_have_text("About 3 minutes.")
    with page.expect_request("**/audio") as request:
        page.get_by_role("button", name="Play").click()
    assert request.value.post_data_json == {"text": "About 3 minutes."}
    expect(page.locator("#audio")).to_have_js_property("ended", True)
    assert page.evaluate("document.getElementById('audio').duration") > 0.5


def test_errors_and_silence_replace_the_last_result(page):
    paste(page, "Three minutes.", question=" ")
    expect(page.get_by_role("alert")).to_contain_text("question is empty")
    expect(page.locator("#units")).to_be_hidden()
    paste(page, "<pre><code>make tea</code></pre>")
    expect(page.locator("#text")).to_contain_text("nothing here that a voice can read")
    expect(page.get_by_role("button", name="Play")).to_be_hidden()


def test_asking_gives_a_credited_answer_or_silence(page):
    page.get_by_role("radio", name="Paste an answer").press("ArrowRight")
    expect(page.locator("#text")).to_have_text("Three minutes.")
    expect(page.locator("#credit")).to_contain_text("Ada (CC BY-SA 4.0)")
    expect(page.get_by_role("link", name=THREADS[0].title)).to_have_attribute("href", TEA.url)
    ask(page, THREADS[2].title)
    expect(page.get_by_role("link", name=THREADS[2].title)).to_have_attribute("href", THREADS[2].url)
    ask(page, "Who won the battle of Hastings?")
    expect(page.locator("#text")).to_contain_text("Nothing in the index")
    expect(page.locator("#credit")).to_be_hidden()


def test_markup_in_an_answer_title_or_author_stays_text(page):
    paste(page, f"<p>Wait a while.</p>{MARKUP}<script>document.title='ran'</script>")
    expect(page.locator("#text")).to_have_text("Wait a while.")
    ask(page, THREADS[1].title)
    expect(page.locator("#credit")).to_contain_text(f"{MARKUP} to {THREADS[1].title}")
    assert page.locator("#result :is(img, b, a, script)").count() == 0
    assert page.title() != "ran"


def test_without_an_index_the_page_says_how_to_get_one(page):
    with serving(create_app(JACCARD)) as url:
        page.goto(url)
        page.wait_for_selector("mark")
        page.get_by_text("Ask the index").click()
        expect(page.get_by_text("voicear serve --index")).to_be_visible()
        expect(page.get_by_role("button", name="Ask")).to_be_disabled()


def test_the_page_and_the_reference_fit_a_phone(page):
    page.set_viewport_size({"width": 320, "height": 640})
    paste(page, f"Wait for the {'extraordinarily' * 3} slow kettle.")
    expect(page.locator("#text")).to_contain_text("kettle")
    expect(page.locator("#text")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    page.get_by_role("link", name="API").click()
    expect(page.locator("h2")).to_have_text(["POST /reformulate", "POST /ask", "POST /audio", "GET /health"])
    assert page.evaluate("document.documentElement.scrollWidth") == 320
