"""The page in a real browser, over a real index and a real voice."""

import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from tests.cli.service.home import ABSENT, JACCARD, MARKUP, SURE, TEA, THREADS, Held, until
from tests.cli.serving import serving
from voicear_cli.service.app import create_app
from voicear_cli.service.assistant import Assistant
from voicear_cli.service.limits import Limits
from voicear_models.reformulating.critic.critic import Verdict
from voicear_text import MAX_ANSWER_CHARS

expect.set_options(timeout=60_000)


@pytest.fixture
def page(browser, url):
    """The page with its example shown. No test may cause a script error, a policy breach or a request elsewhere."""
    faults, requests = [], []
    with browser.new_context(viewport={"width": 1100, "height": 750}) as context:
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
        page.on("request", lambda request: requests.append(request.url))
        page.goto(url)
        page.wait_for_selector("mark")
        yield page
    assert not faults
    assert all(request.removeprefix("blob:").startswith(("http://127.0.0.1:", "data:")) for request in requests)


def paste(page, answer, question="How long?"):
    page.get_by_role("textbox", name="Question").fill(question)
    page.get_by_role("textbox", name="Answer").fill(answer)
    page.get_by_role("button", name="Find the point").click()


def ask(page, question):
    page.get_by_text("Ask the index").click()
    page.get_by_role("textbox", name="Question").fill(question)
    page.keyboard.press("Enter")


def test_it_opens_on_an_example_with_the_chosen_units_highlighted(page):
    result = JACCARD(page.input_value("#question"), page.input_value("#answer"))
    assert page.inner_text("#text") == result.text
    assert page.inner_text("#count").startswith(f"{result.words} words")
    assert " ".join(page.locator("mark").all_inner_texts()) == result.text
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


def test_a_voice_that_fails_to_download_is_explained_and_tried_again(page, monkeypatch):
    with serving(create_app(Assistant(JACCARD))) as url:
        page.goto(url)
        paste(page, "Three minutes.")
        expect(page.locator("#text")).to_have_text("Three minutes.")
        with monkeypatch.context() as offline:
            offline.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
            offline.setattr("voicear_models.voice.DEFAULT_VOICE", "en_US-nobody-low")
            page.get_by_role("button", name="Play").click()
            expect(page.locator("#audio-note")).to_contain_text("The voice en_US-nobody-low")
        page.get_by_role("button", name="Play").click()
        expect(page.locator("#audio")).to_have_js_property("ended", True)
        expect(page.locator("#audio-note")).to_be_empty()


@pytest.mark.parametrize(
    ("question", "answer", "reason"),
    [
        (" ", "Three minutes.", "The question is empty"),
        ("How long?", "", "The answer is empty"),
        ("How long?", "a" * (MAX_ANSWER_CHARS + 1), "The answer has 200,001 characters; the limit is 200,000."),
    ],
    ids=["no question", "no answer", "too long"],
)
def test_an_error_is_in_view_and_takes_the_last_result_away(page, question, answer, reason):
    paste(page, answer, question)
    expect(page.get_by_role("alert")).to_contain_text(reason)
    expect(page.get_by_role("alert")).to_be_in_viewport(ratio=1)
    expect(page.locator("#units")).to_be_hidden()
    paste(page, "Three minutes.")
    expect(page.locator("#text")).to_have_text("Three minutes.")
    expect(page.locator("#error")).to_be_empty()


def test_words_that_were_cut_are_not_highlighted(page):
    page.get_by_role("spinbutton").fill("20")
    point = "Steep the 𠮷𠮷𠮷 tea for three minutes in water that has just stopped boiling"
    paste(page, f"{point}, because the leaves give up their bitter tannins when they are left in the pot for longer.")
    expect(page.locator("#text")).to_have_text(f"{point}.")
    assert [text.rstrip(".,") for text in page.locator("mark").all_inner_texts()] == [point]
    expect(page.locator("#units")).to_contain_text("boiling, because the leaves")
    expect(page.locator("#count")).to_contain_text("cut to fit 20")


@pytest.mark.parametrize(("answer", "limit"), [("<pre><code>make tea</code></pre>", 55), ("Never boil green tea.", 2)])
def test_an_empty_result_says_why(page, answer, limit):
    page.get_by_role("spinbutton").fill(str(limit))
    paste(page, answer)
    expect(page.locator("#reason")).to_contain_text(JACCARD("How long?", answer, limit).reason)
    expect(page.get_by_role("button", name="Play")).to_be_hidden()


def test_a_reply_that_the_critic_doubts_is_marked(page):
    def doubted(*args):
        return replace(JACCARD(*args), verdict=Verdict(answers=0.3, clean=0.9, misleads=0.1, good=0.25, accepted=False))

    with serving(create_app(Assistant(doubted))) as url:
        page.goto(url)
        expect(page.locator("#certainty")).to_contain_text(re.compile("25%.*too low to rely on"))


def test_the_page_gives_up_on_a_service_that_hangs(page):
    model = Held("Stuck?")
    with serving(create_app(Assistant(model))) as url:
        page.clock.install()
        page.goto(url)
        paste(page, "Three minutes.", "Stuck?")
        until(lambda: "Stuck?" in model.questions)
        expect(page.locator("#text")).to_have_text("Reading…")
        page.clock.fast_forward(21_000)
        expect(page.get_by_role("alert")).to_contain_text("did not answer in 20 seconds")
        model.release.set()


def test_an_offer_leads_to_a_credited_answer_and_its_follow_ups(page, answerer, near):
    conversation = answerer.conversation()
    ask(page, near)
    expect(page.locator("#text")).to_have_text(conversation(near).speech)
    page.get_by_role("button", name="Yes").click()
    expect(page.locator("#text")).to_have_text(conversation("Yes").speech)
    expect(page.locator("#credit")).to_contain_text("Ada (CC BY-SA 4.0)")
    licence = page.get_by_role("link", name=TEA.license)
    expect(licence).to_have_attribute("href", "https://creativecommons.org/licenses/by-sa/4.0/")
    expect(page.locator("#certainty")).to_contain_text("how likely")
    expect(page.get_by_role("link", name=SURE)).to_have_attribute("href", TEA.url)
    page.get_by_role("button", name="Who said that").click()
    expect(page.locator("#text")).to_contain_text("Ada")
    expect(page.get_by_role("button", name="Tell me more")).to_be_visible()


def test_an_unknown_question_gets_what_the_index_covers_and_a_next_step(page, answerer):
    ask(page, ABSENT)
    expect(page.locator("#text")).to_have_text(answerer(ABSENT).speech)
    expect(page.locator("#sources")).to_have_text(f"home ({answerer.coverage.sources['home']} questions)")
    expect(page.locator("#credit")).to_be_hidden()
    page.get_by_role("button", name=SURE).click()
    expect(page.locator("#text")).to_contain_text("Three minutes.")
    expect(page.locator("#coverage")).to_be_hidden()


def test_both_modes_keep_their_text_through_a_reload_and_a_visit_to_the_reference(page):
    paste(page, "Wait a week.", "Can I paint yet?")
    ask(page, SURE)
    expect(page.locator("#text")).to_contain_text("Three minutes.")
    page.reload()
    expect(page.locator("#text")).to_contain_text("Three minutes.")
    expect(page.locator("#question")).to_have_value(SURE)
    page.get_by_role("link", name="API").click()
    page.go_back()
    page.get_by_text("Paste an answer").click()
    page.get_by_role("link", name="API").click()
    page.get_by_role("link", name="Back to the page").click()
    expect(page.locator("#text")).to_have_text("Wait a week.")
    assert (page.input_value("#question"), page.input_value("#answer")) == ("Can I paint yet?", "Wait a week.")


def test_choosing_the_index_before_the_service_has_described_itself(page):
    waiting = []
    page.route("**/health", lambda route: waiting.append(route))
    with page.expect_request("**/health"):
        page.reload()
    page.get_by_text("Ask the index").click()
    page.get_by_role("textbox", name="Question").fill("half a quest")
    expect(page.locator("#no-index")).to_be_hidden()
    waiting[0].continue_()
    expect(page.locator("#coverage")).to_be_visible()
    expect(page.get_by_role("button", name="Ask", exact=True)).to_be_enabled()
    expect(page.locator("#question")).to_have_value("half a quest")


def test_markup_in_an_answer_title_or_author_stays_text(page):
    paste(page, f"<p>Wait a while.</p>{MARKUP}<script>document.title='ran'</script>")
    expect(page.locator("#text")).to_have_text("Wait a while.")
    ask(page, THREADS[1].title)
    expect(page.locator("#credit")).to_contain_text(f"{MARKUP} to {THREADS[1].title}")
    assert page.locator("#result :is(img, b, a, script)").count() == 0
    assert page.title() != "ran"


def test_without_an_index_the_page_says_how_to_get_one(page):
    with serving(create_app(Assistant(JACCARD))) as url:
        page.goto(url)
        page.wait_for_selector("mark")
        page.get_by_text("Ask the index").click()
        expect(page.get_by_text("voicear serve --index")).to_be_visible()
        expect(page.get_by_role("button", name="Ask")).to_be_disabled()


def test_a_browser_gives_the_key_as_a_password(browser):
    login = {"username": "", "password": "sesame"}
    app = create_app(Assistant(JACCARD, limits=Limits(api_key="sesame")))
    with serving(app) as url, browser.new_context(http_credentials=login) as context:
        page = context.new_page()
        page.goto(url)
        expect(page.locator("mark").first).to_be_visible()


def test_the_page_fits_a_phone(page):
    page.set_viewport_size({"width": 320, "height": 640})
    paste(page, f"Wait for the {'extraordinarily' * 3} slow kettle.")
    expect(page.locator("#text")).to_contain_text("kettle")
    expect(page.locator("#text")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_the_reference_runs_its_example_and_marks_required_fields(page):
    page.get_by_role("link", name="API").click()
    page.get_by_text("/reformulate", exact=True).click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text("Yes, for 1 to 2 months.")
    page.get_by_role("button", name="ReformulateRequest").click()
    required = page.locator(".models .json-schema-2020-12-property--required .json-schema-2020-12__title")
    expect(required).to_have_text(["question", "answer"], ignore_case=True)
