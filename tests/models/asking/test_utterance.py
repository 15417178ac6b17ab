import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from voicear_models.asking.utterance import question_in, request_in, wants_yes_or_no, without_link


@pytest.mark.parametrize(
    ("said", "question"),
    [
        ("hey google does beer go off", "does beer go off"),
        ("OK, Google, um, does beer go off, please?", "does beer go off?"),
        ("alexa can you tell me how long tea keeps", "how long tea keeps"),
        ("so uh i was wondering why is the sky, um, blue", "why is the sky blue"),
        ("do you know if cats can eat rice", "is it true that cats can eat rice"),
        *((kept, kept) for kept in ("google maps will not load", "well water smells of eggs", "computer is slow")),
        ("hello", "hello"),
    ],
)
def test_wake_words_and_fillers_go(said, question):
    assert question_in(said) == question


@pytest.mark.parametrize(
    ("request_", "utterances"),
    [
        ("more", ["Tell me more.", "alexa, tell me more please", "go on"]),
        ("another", ["another answer", "are there other answers", "no, another one"]),
        ("source", ["Who said that?", "where's that from"]),
        ("again", ["say that again", "could you repeat that", "sorry, what was that"]),
        ("yes", ["yes", "Yes, please.", "okay", "sure go ahead"]),
        ("no", ["no", "No thanks!"]),
        (None, ["tell me more about roses", "no bake cheesecake", "who said that tea is bad", "?"]),
    ],
)
def test_requests(request_, utterances):
    assert [request_in(utterance) for utterance in utterances] == [request_] * len(utterances)


def test_fragments():
    assert without_link("and for espresso") == ("for espresso", True)
    assert without_link("what about cats") == ("cats", True)
    assert without_link("and why is that") == ("why is that", False)
    assert without_link("android is slow") == ("android is slow", False)


def test_yes_or_no():
    assert all(map(wants_yes_or_no, ["Can dogs eat rice?", "It smells. Is it safe?", "the milk smells can i drink it"]))
    assert not any(map(wants_yes_or_no, ["How long does it keep?", "what can i use", "cans or bottles"]))


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(st.sampled_from(["hey", "google", "um,", "so", "please", "tell me", "why", "?", "tea"]), min_size=1))
def test_stripping_adds_no_word_and_leaves_something(words):
    assert set() < {word.strip(",") for word in question_in(" ".join(words)).replace("?", " ? ").split()}
    assert len(question_in(" ".join(words))) <= len(" ".join(words))
