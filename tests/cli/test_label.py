"""`voicear label` in a real browser, from the command to a trained model."""

import re
import signal
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.cli.serving import call, serving
from tests.dumps import GARDEN
from voicear_cli.labelling.app import create_app
from voicear_cli.main import main
from voicear_datasets.ar.votes import Vote
from voicear_datasets.labelling.desk import Desk
from voicear_datasets.labelling.items import Item
from voicear_datasets.labelling.store import VoteFile
from voicear_models import Reformulator

MARKUP = "<img src=x onerror=document.title='ran'>"
ANSWER = "<p>The hinge is dry.</p><p>Oil cures most squeaks.</p><p>Wax works too.</p>"
ITEMS = [
    Item.of({"question": "Why does the door squeak?", "answer": ANSWER, "url": "https://diy.example/a/1"}),
    Item.of({"question": f"And the gate? {MARKUP}", "answer": ANSWER, "url": "javascript:document.title='ran'"}),
]
expect.set_options(timeout=60_000)


@pytest.fixture
def page(browser):
    faults = []
    with browser.new_context() as context:
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
        yield page
    assert not faults


@pytest.fixture
def file(tmp_path):
    return VoteFile(tmp_path / "votes.csv")


@pytest.fixture
def url(file):
    with serving(create_app(Desk(ITEMS, file))) as url:
        yield url


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
        page.wait_for_selector("body[aria-busy=false]")


def start(page, url, name="Ann"):
    page.goto(url)
    page.get_by_label("Your name").fill(name)
    press(page, "Enter")


def votes(file):
    return [record.vote for record in VoteFile(file.path).records()]


def test_from_the_command_to_a_trained_model(page, tmp_path, tiny_encoder):
    out = tmp_path / "votes.csv"
    arguments = ["label", GARDEN, "--out", out, "--port", "0", "--unsure-first", "--model", "jaccard"]
    with subprocess.Popen([sys.executable, "-m", "voicear_cli", *arguments], stderr=subprocess.PIPE, text=True) as run:
        try:
            start(page, next(match[0] for line in run.stderr if (match := re.search(r"http://127\S+", line))))
            press(page, *["2", "y", "Enter"] * 3)
            expect(page.locator("#splits")).to_contain_text("1 train, 1 validation, 1 test")
        finally:
            run.send_signal(signal.SIGINT)
        assert "labelled by people: 3" in run.stderr.read()
    assert run.returncode == 0

    settings = ["--encoder", str(tiny_encoder), "--epochs", "1", "--out", str(tmp_path / "model")]
    assert main(["train", "seqbert", "--data", str(out), *settings]) == 0
    assert Reformulator.from_pretrained(tmp_path / "model", backend="torch")("Why?", ANSWER).text


def test_the_keyboard_alone_votes_corrects_and_resumes(page, url, file):
    start(page, url)
    press(page, "y", "ArrowDown", "Space", "Enter", "3", "n", "1", "Enter")
    assert votes(file) == [Vote(2, False, frozenset({0, 2}))]

    page.reload()
    expect(page.get_by_role("status")).to_have_text("1 saved, 1 left")
    press(page, "b")
    expect(page.get_by_label("Best: Wax works too.")).to_be_checked()
    press(page, "Escape", "Enter", "y", "ArrowDown", "ArrowDown", "Space", "3", "Enter", "s")
    expect(page.get_by_text("You skipped 1.")).to_be_visible()
    page.get_by_role("button", name="Show the skipped").click()
    expect(page.locator("#question")).to_contain_text("gate")
    press(page, "u", "u", "Enter")
    expect(page.get_by_text("Nothing is left for you")).to_be_visible()
    assert votes(file) == [Vote(0, True, frozenset({0})), Vote(clear=False)]


def test_a_second_annotator_uses_the_mouse_and_all_text_stays_text(page, url, file):
    start(page, url, MARKUP)
    press(page, "2", "y", "Enter")
    expect(page.locator("#question")).to_contain_text(MARKUP)
    expect(page.get_by_role("link")).to_have_count(0)
    page.get_by_role("button", name="Switch").click()
    page.get_by_label("Your name").fill("Bo")
    page.get_by_role("button", name="Start").click()
    expect(page.get_by_role("link")).to_have_attribute("href", ITEMS[0].post["url"])
    page.get_by_text("The hinge is dry.").click()
    page.get_by_label("Yes").check()
    page.get_by_label("Summary: Oil cures").check()
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("complementary")).to_contain_text("50.0% of the votes")
    expect(page.get_by_role("complementary")).to_contain_text(MARKUP)
    assert votes(file)[1] == Vote(0, True, frozenset({0, 1}))
    assert page.locator("main img").count() == 0


def test_a_vote_that_is_not_saved_says_so_and_stays_on_the_page(page, url, file):
    start(page, url)
    file.path.mkdir()
    press(page, "2", "y", "Enter")
    expect(page.get_by_role("alert")).to_contain_text("Not saved: cannot write")
    file.path.rmdir()
    press(page, "Enter")
    assert votes(file) == [Vote(1, True, frozenset({1}))]


def test_the_routes_are_guarded(url, file):
    turn = call(url, "/turn", {"annotator": "Ann"})[2]
    ballot = {"annotator": "Ann", "id": turn["id"], "units": turn["units"], "vote": {"clear": False}}
    assert call(url, "/vote", ballot, {"Content-Type": "text/plain"})[0] == 415
    assert call(url, "/vote", ballot | {"annotator": " "})[0] == 422
    assert call(url, "/vote", ballot | {"vote": {"best": 7, "enough": True, "summary": [7]}})[0] == 422
    assert not votes(file)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--out", "votes.xlsx"], "go to a .csv file"),
        (["--out", "faq.csv"], "not a file of votes"),
        (["--out", "votes.csv", "--model", "lead"], "add --unsure-first"),
    ],
)
def test_mistakes_get_one_line(arguments, message, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "faq.csv").write_text(faq := f"question,answer\nWhy?,{ANSWER}\n")
    assert main(["label", "faq.csv", "--port", "0", *arguments]) == 1
    assert message in capsys.readouterr().err
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"faq.csv": faq}
