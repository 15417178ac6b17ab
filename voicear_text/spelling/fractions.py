"""Two numbers with a slash between them: a fraction, a score, or part of a name."""

import re

from voicear_text.rules import Rule, after, table
from voicear_text.spelling.numbers import follows_article, follows_name

_PARTS = table("""
    2 = half; 3 = third; 4 = quarter; 5 = fifth; 6 = sixth; 7 = seventh; 8 = eighth; 9 = ninth; 10 = tenth
    16 = sixteenth
""")
_COUNTS = table("1 = one; 2 = two; 3 = three; 4 = four; 5 = five; 6 = six; 7 = seven; 8 = eight; 9 = nine")
_MEASURE = r"cups?|inch(?:es)?|(?:tea|table)spoons?|pounds?|ounces?|miles?|gallons?|liters?|hours?|pints?|sticks?|cans?"
_SLASHED = (
    r"(?<![\w/.,])(?:(?P<whole>\d{1,3}) )?(?P<top>\d{1,4})/(?P<bottom>\d{1,4})(?:th|rd)?(?:'?s)?(?![\w/]|\.\d)"
    rf"(?P<measure> (?:{_MEASURE})\b)?"
)


def _slashed(match: re.Match[str]) -> str:
    whole, top, bottom, measure = match["whole"], match["top"], match["bottom"], match["measure"] or ""
    if not whole and after(match).startswith(" time"):
        return f"{top} {bottom}"
    if not whole and not measure and follows_name(match):
        return f"{top} slash {bottom}"
    is_score = bottom == "10" and top != "1" and not measure
    if bottom in _PARTS and 0 < int(top) < int(bottom) and not is_score:
        return _fraction(match, f"{_COUNTS.get(top, top)} {_PARTS[bottom]}{'' if top == '1' else 's'}", measure)
    return f"{whole + ' and ' if whole else ''}{top}{_joint(int(top), int(bottom))}{bottom}{measure}"


def _joint(top: int, bottom: int) -> str:
    if (top, bottom) in ((24, 7), (9, 11), (20, 20)) or top + bottom == 100:
        return " "
    return " out of " if bottom in (5, 10, 100) and top <= bottom else " over "


def _fraction(match: re.Match[str], words: str, measure: str) -> str:
    """Say "1 and a half cups", "a quarter inch nail", "half the salt" and "two thirds of a cup"."""
    with_article = words.replace("one e", "an e").replace("one ", "a ")
    if match["whole"]:
        return f"{match['whole']} and {with_article}{measure}"
    if follows_article(match) or (words == "one half" and not measure and re.match(r" (of|an?|the)\b", after(match))):
        return words.removeprefix("one ") + measure
    if not measure:
        return words
    one = measure.replace("inches", "inch").removesuffix("s")
    one = ("an" if one in (" inch", " ounce", " hour") else "a") + one
    return f"half {one}" if words == "one half" else f"{with_article} of {one}"


RULES = (Rule("/", _SLASHED, _slashed),)
