from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.dumps import GARDEN
from voicear_datasets.threads import Answer, Thread, read_threads
from voicear_models import Answerer
from voicear_models.asking.indexing import build_index
from voicear_text import MAX_ANSWER_CHARS
from voicear_text.errors import VoicearError

CODE = "<p>Run this:</p><pre><code>make all</code></pre>"


def thread(id, title, *answers, duplicate_of=()):
    posts = [
        Answer(n, body, score, accepted, f"a/{id}/{n}", f"author {n}", "CC BY-SA 4.0")
        for n, (body, score, accepted) in enumerate(answers)
    ]
    return Thread("home", id, title, url=f"q/{id}", answers=posts, duplicate_of=list(duplicate_of))


THREADS = [
    thread(1, "How do I oil a hinge?", ("Use butter.", 9, False), ("Use machine oil.", 2, True)),
    thread(2, "Can I paint damp plaster?", ("Yes, at once.", -1, True), ("Wait a week.", 0, False)),
    thread(
        3, "Why is my printer offline?", (CODE, 9, True), ("x " * MAX_ANSWER_CHARS, 5, False), ("Plug it in.", 1, False)
    ),
    thread(4, "Is mouldy bread safe to eat?", ("Of course.", -3, False)),
    thread(5, "What stops a squeaky gate?", (CODE, 1, True), duplicate_of=[404, 6]),
    thread(6, "Which lubricant suits a garden latch?", duplicate_of=[5, 1]),
    thread(7, "What does 猫 mean?", ("It means cat.", 1, True)),
]


@pytest.fixture(scope="module")
def answerer(tmp_path_factory):
    """With the default encoder: whether a question matches is a matter of meaning, which a tiny model lacks."""
    folder = tmp_path_factory.mktemp("answerer")
    build_index([*THREADS, *read_threads(GARDEN)], folder)
    return Answerer.from_index(folder, "lead")


@pytest.mark.parametrize(
    ("asked", "text", "url"),
    [(0, "Use machine oil.", "a/1/1"), (1, "Wait a week.", "a/2/1"), (2, "Plug it in.", "a/3/2")],
    ids=["accepted before top-scored", "never a negative score", "only what can be spoken"],
)
def test_the_choice_of_answer(answerer, asked, text, url):
    reply = answerer(THREADS[asked].title)
    assert (reply.text, reply.url, reply.matched_question) == (text, url, THREADS[asked].title)
    assert (reply.author, reply.license) == (f"author {url[-1]}", "CC BY-SA 4.0")


def test_a_thread_without_a_usable_answer_gives_no_text(answerer):
    reply = answerer("Is mouldy bread safe to eat?")
    assert (reply.text, reply.matched_question, reply.url, reply.author) == ("", THREADS[3].title, "q/4", None)


def test_duplicate_links_are_followed_through_gaps_and_circles(answerer):
    reply = answerer("What stops a squeaky gate?")
    assert (reply.text, reply.matched_question, reply.url) == ("Use machine oil.", THREADS[0].title, "a/1/1")


@pytest.mark.parametrize(
    ("question", "title"),
    [
        ("is orange peel ok for compost", "Can I put citrus peel in my compost?"),
        ("hey can you tell me when to cut back my roses", "When is the best time to prune roses?"),
        ("why wont my hydrangea bloom", "Why won't my hydrangea flower?"),
        ("What does 猫 mean?", "What does 猫 mean?"),
    ],
)
def test_a_rewording_reaches_its_thread(answerer, question, title):
    assert answerer(question).matched_question == title


@pytest.mark.parametrize(
    "question",
    [
        *("What is the capital of France?", "How often should I water a cactus?", "How deep should I plant potatoes?"),
        *("zzxq wvvk", "???", "what", "What does 鯨 mean?", "a\ud800b"),
    ],
    ids=ascii,
)
def test_silence(answerer, question):
    reply = answerer(question)
    assert reply.confidence < 0.5
    assert (reply.text, reply.matched_question, reply.url, reply.credit) == ("", None, None, "")
    assert reply.speech


def test_the_least_confidence_is_a_setting(answerer):
    assert Answerer(answerer.index, answerer.reformulator, 0)("How often should I water a cactus?").text
    with pytest.raises(VoicearError, match="from 0 to 1"):
        Answerer(answerer.index, answerer.reformulator, 50)


def test_an_empty_question_is_an_error(answerer):
    with pytest.raises(VoicearError, match="empty"):
        answerer(" ")


@settings(derandomize=True, max_examples=30, deadline=None)
@given(st.text().filter(str.strip), st.sampled_from(["", " How do I oil a hinge?"]), st.integers(1, 5))
def test_any_question_gets_a_credited_answer_within_the_limit_or_none(answerer, noise, title, max_words):
    reply = answerer(noise + title, max_words)
    assert reply.words <= max_words
    assert 0 <= reply.confidence <= 1
    assert not reply.text or (reply.url and reply.confidence >= 0.5)


def test_threads_get_the_same_replies(answerer):
    questions = [answerer.example_question, *(thread.title for thread in THREADS)] * 2
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(answerer, questions)) == [answerer(question) for question in questions]
