"""Step 3: spell out what is written in signs. Digits stay, as every voice reads them well."""

import re

from voicear_text.rules import rewrite
from voicear_text.spelling import dates, fractions, measures, money, numbers, operators, punctuation
from voicear_text.spelling.abbreviations import expand_abbreviations
from voicear_text.spelling.codes import hide_codes, show_codes
from voicear_text.spelling.leftovers import name_the_rest

# A hyphen or slash is tried as part of a date, then of a number, price or range, then of a unit, then of a fraction.
_AROUND_DIGITS = dates.RULES + numbers.NOTATION_RULES + money.RULES + numbers.RULES + measures.RULES + fractions.RULES
_SIGNS = (measures.PER, *punctuation.SHORTHAND_RULES, *operators.RULES, *punctuation.RULES)
_DIGIT = re.compile(r"\d")


def spell_out(text: str) -> str:
    """Leave only words, numbers, gaps and the punctuation that shapes a voice's pauses."""
    if _DIGIT.search(text):
        text = " ".join(show_codes(rewrite(hide_codes(text), _AROUND_DIGITS)).split())
    return " ".join(name_the_rest(rewrite(expand_abbreviations(text), _SIGNS)).split())
