"""Every digit, letter and sign of a sentence is spoken, named or left as written, however they are put together."""

import random
import re
import unicodedata

import pytest

from voicear_text import speak

# What may be heard for each sign.
SIGNS = {
    "%": "percent",
    "+": "plus",
    "±": "plus or minus",
    "=": "equal|to|then",
    "<": "less than",
    "≥": "greater than or equal",
    ">": "greater than|then|to",
    "~": "about|to|tilde|AC",
    "#": "number|hash|pound|sharp",
    "/": "slash|per|or|over|out of|for|,",
    "×": "times|by",
    "^": "power|squared?|cubed|cubic|caret",
    "°": "degree",
    "€": "euro",
    "&": "and",
    "→": "to|then",
    "✓": "check",
    "⎓": "DC",
}
NUMBERS = ["17", "23", "46", "58", "7.9", "365", "4,871"]
WORDS = ["not", "flour", "Qz", "ZQ", "q", "Z"]
UNITS = {"kg": "kg|kilogram", "V": "V|volt", "cm": "cm|centimeter", "hrs": "hrs|hour"}


def sentences(seed):
    """Yield sentences with a run of notation, and the patterns of what must be heard of it."""
    rng = random.Random(seed)
    for _ in range(300):
        first, second = rng.sample(NUMBERS, 2)
        word, unit, sign = rng.choice(WORDS), rng.choice(list(UNITS)), rng.choice(list(SIGNS))
        terms = rng.sample([first, second + unit, word], 3)
        joints = rng.sample([rng.choice(["{}", " {}", " {} "]).format(sign), rng.choice([" ", "-", ", ", " ("])], 2)
        run = terms[0] + joints[0] + terms[1] + joints[1] + terms[2] + ")" * (" (" in joints)
        yield f"Use {run} daily.", [*map(re.escape, (first, second, word)), UNITS[unit], SIGNS[sign]]


@pytest.mark.parametrize("seed", range(5))
def test_every_part_of_a_run_of_notation_is_heard(seed):
    for written, parts in sentences(seed):
        spoken = speak(written)
        assert [part for part in parts if not re.search(part, spoken)] == [], (written, spoken)


def test_no_mathematical_technical_or_currency_sign_is_silent():
    signs = [chr(code) for code in range(0xA1, 0x2400) if unicodedata.category(chr(code)) in ("Sm", "Sc")]
    signs += "⌀⎓⏚℞℧№‰↑↓⇌"
    assert [sign for sign in signs if speak(f"Use 17 {sign} here") in ("Use 17 here", "Use 17, here")] == []


def test_a_name_of_letters_and_digits_stays_whole():
    rng = random.Random(0)
    for _ in range(300):
        parts = [rng.choice(["4", "17", "2.5"]) + rng.choice(["", "h", "g", "V", "mm", "x3"]) for _ in range(2)]
        written = f"Use {rng.choice(['q', 'M', 'CL', 'T-'])}{'-'.join(parts)} daily"
        assert speak(written) == written
