import copy

import pytest

from voicear_datasets.threads import Answer, Thread
from voicear_models import Answerer, build_index
from voicear_models.asking import speech

HOT = "How hot should the water be for green tea?"
POSTS = {
    HOT: ["Heat the water to about 80 degrees. Boiling water makes the leaves bitter.", "Stop before it is boiling."],
    "How hot should the water be for espresso?": ["Espresso needs water at 93 degrees."],
    "How long does green tea keep?": ["Sealed green tea keeps for about a year."],
}


@pytest.fixture(scope="module")
def answerer(tmp_path_factory, matcher):
    threads = [
        Thread("tea", n, title, answers=[Answer(k, body, -k + 1, author=f"Sam {k}") for k, body in enumerate(bodies)])
        for n, (title, bodies) in enumerate(POSTS.items())
    ]
    build_index(threads, folder := tmp_path_factory.mktemp("conversation"))
    return Answerer.from_index(folder, "lead", matcher=matcher)


def test_more_another_source_and_again(answerer):
    talk = answerer.conversation(max_words=8)
    first = talk(HOT)
    assert first.text == "Heat the water to about 80 degrees."
    assert talk("say that again") == first
    assert talk("tell me more").text == "Boiling water makes the leaves bitter."
    assert talk("tell me more").speech == speech.NO_MORE
    assert talk("another answer").text == "Stop before it is boiling."
    assert talk("who said that").speech == f"That was Sam 1, on the tea site, in answer to: {HOT}"
    assert talk("another answer").speech == speech.NO_OTHER


@pytest.mark.parametrize("request_", ["tell me more", "another answer", "who said that", "say that again"])
def test_nothing_refers_to_an_answer_that_was_not_read(answerer, request_):
    assert answerer.conversation()(request_).speech == speech.NOTHING_YET


def test_an_offer_is_taken_or_declined_once_and_a_copy_is_a_fork(answerer):
    talk = Answerer(answerer.index, answerer.reformulator, 1, answerer.matcher).conversation()
    assert talk("what temperature of water does green tea need").offer == HOT
    fork = copy.copy(talk)
    assert [talk(said).speech for said in ("no", "yes")] == [speech.OKAY] * 2
    assert fork("say that again").offer == HOT
    assert fork("yes please").matched_question == HOT


@pytest.mark.parametrize(
    ("follow_up", "title"),
    [("and for espresso", 1), ("what about espresso", 1), ("how long does it keep", 2), ("and for cocoa", None)],
)
def test_a_follow_up_is_read_with_the_question_before_it(answerer, follow_up, title):
    talk = answerer.conversation()
    talk(HOT)
    reply = talk(follow_up)
    assert reply.matched_question == (title and list(POSTS)[title])
    assert not reply.text or reply.matched_question in reply.speech


def test_a_fragment_alone_gets_no_answer(answerer):
    assert (
        answerer("and for espresso").speech == answerer.conversation()("and for espresso").speech == speech.NO_SUBJECT
    )
