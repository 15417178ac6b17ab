import pytest

from voicear_text import Unit
from voicear_text.shorten import cut_at, cuts, shorten


@pytest.mark.parametrize(
    ("text", "limit", "expected"),
    [
        ("It fits.", 2, "It fits."),
        ("Cut the stem low. Old wood bears few flowers.", 8, "Cut the stem low."),
        ("Cut the stem low, because old wood does not flower.", 9, "Cut the stem low."),
        ("If it sags, cut the stem low, as it will grow back by June.", 9, "If it sags, cut the stem low."),
        ("Oak is the best wood, and it is cheap in the north.", 9, "Oak is the best wood."),
        ("You can use a hard wood, such as oak, ash or beech.", 9, "You can use a hard wood."),
        ("Pack these: a map, a torch, a rope, a spare pair of boots.", 10, "Pack these: a map, a torch, a rope."),
        ('She said "cut the stem low; it grows back by June."', 7, "She said cut the stem low."),
        ("Anything.", 0, ""),
    ],
)
def test_cuts_where_a_speaker_could_stop(text, limit, expected):
    assert shorten(Unit(text), limit) == expected


@pytest.mark.parametrize(
    "text",
    [
        "You can give a dog paracetamol, but only if a vet has told you the amount.",
        "The jam keeps for a year, as long as the seal holds.",
        "The jam keeps for a year, and it stays bright, if the seal holds.",
        "Honey is a fine sweetener, not for babies.",
        "Tighten the nut by hand. Never do this on a gas line.",
        "You can use lye, which is toxic to pets.",
        "It depends on many factors such as heat, light and air.",
        "If you keep the beans in sealed, dark jars, and you have a pump, draw the air out.",
        "The oldest kind of oak, which grows in Spain, lasts longest.",
        "Many of the hard woods, such as oak, last for decades.",
        "People say that oak rots. That is a myth.",
        "This is mostly because the wood is wet.",
        "Do not throw it out just because it is old.",
        "Leave the lid on tight, and it will burst.",
        "Drain the tank fully. Then open the valve.",
        "There are two ways. Glue is the cheap one. Nails are quick.",
        "Dry the herbs slowly at minus 5 degrees Celsius overnight.",
    ],
)
def test_no_cut_parts_a_claim_from_its_limits_or_ends_in_mid_clause(text):
    assert cuts(Unit(text)) == []
    assert shorten(Unit(text), len(text.split()) - 1) == ""


def test_numbered_steps_are_not_cut_short():
    text = "Drain the tank. Open the valve. Fill the tank."
    assert [cut_at(Unit(text), end) for end in cuts(Unit(text))] == [text[:15], text[:31]]
    assert cuts(Unit(text, frozenset({"list", "step"}))) == []
