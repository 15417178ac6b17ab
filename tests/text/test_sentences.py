import pytest

from voicear_text.reading.sentences import split_sentences


@pytest.mark.parametrize(
    "sentences",
    [
        ["Plant a hardy herb, e.g. Thyme or sage.", "Water it well."],
        ["Install 3.1.4 first.", "It draws 0.5 amps."],
        ["The law came in 1998.", "Older cars are exempt."],
        ["No.", "Take a no. 2 pencil."],
        ["Stir 'til it thickens.", "Then let it rest.", "Press 'stop' last."],
        ['She said "Stop.', 'Go home."', '"Why?" he asked.'],
        ["Add 2 lbs. of flour.", "Bake at 200 C.", "Serve warm."],
        ["Ask Dr. Who for an ID.", "I did."],
        ["Wait (a day. Or two).", "Then paint."],
        ["it works.", "try it"],
    ],
)
def test_boundaries(sentences):
    assert split_sentences(" ".join(sentences)) == sentences


def test_a_forgotten_space_still_ends_a_sentence():
    assert split_sentences("Call System.Exit last.It works.") == ["Call System.Exit last.", "It works."]
