import pytest

from voicear_text.cohesion import drop_connective, leans_back, points_away


@pytest.mark.parametrize(
    "text", ["This kills it.", "However, it rots.", "The latter is best.", "It rots quickly.", "Rather, it dries."]
)
def test_leans_back(text):
    assert leans_back(text)


@pytest.mark.parametrize(
    "text", ["Thistles spread.", "It depends on the soil.", "It is safe to eat.", "So-called ale."]
)
def test_stands_alone(text):
    assert not leans_back(text)


def test_a_connective_is_dropped():
    assert drop_connective("However, iPhones do not rust.") == "iPhones do not rust."
    assert drop_connective("So, again, the roots rot.") == "The roots rot."


@pytest.mark.parametrize(
    "text", ["However hard you try, it rots.", "So many plants rot.", "Otherwise, the roots rot.", "First, dig a hole."]
)
def test_a_word_that_carries_meaning_stays(text):
    assert drop_connective(text) == text


def test_a_mention_of_what_only_a_reader_has_is_found():
    for text in ("Contrary to the previous answer, it rots.", "The sizes can be found here.", "Watch this video."):
        assert points_away(text)
    assert not points_away("The short answer is that it rots above 20 degrees here in the south.")
