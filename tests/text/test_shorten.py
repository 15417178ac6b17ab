import pytest

from voicear_text import Unit
from voicear_text.editing.shorten import shorten


@pytest.mark.parametrize(
    ("text", "limit", "expected"),
    [
        ("It fits.", 2, "It fits."),
        ("Cut the stem low. Then seal the wound with wax.", 8, "Cut the stem low."),
        ("Cut the stem low, because the old wood never flowers again.", 9, "Cut the stem low."),
        ("Pack these: a map, a torch, a rope, a spare pair of boots.", 10, "Pack these: a map, a torch, a rope."),
        ('She said "cut the stem low; then seal it well."', 7, "She said cut the stem low."),
        ("Dry the herbs slowly at minus 5 degrees Celsius.", 7, "Dry the herbs slowly."),
        ("Dry the herbs slowly at 35 degrees Celsius overnight.", 7, "Dry the herbs slowly."),
        ("Anything.", 0, ""),
    ],
)
def test_cuts_where_a_speaker_could_stop(text, limit, expected):
    assert shorten(Unit(text), limit) == expected
