"""Two numbers with a slash between them: a fraction, a score, or part of a name."""

import re
from math import gcd

from voicear_text.rules import Rule, after, before, table
from voicear_text.spelling.numbers import follows_article, follows_label, follows_name

_PARTS = table("""
    2 = half; 3 = third; 4 = quarter; 5 = fifth; 6 = sixth; 7 = seventh; 8 = eighth; 9 = ninth; 10 = tenth
    16 = sixteenth; 32 = thirty-second; 64 = sixty-fourth
""")
_COUNTS = table("1 = one; 2 = two; 3 = three; 4 = four; 5 = five; 6 = six; 7 = seven; 8 = eight; 9 = nine")
_MEASURE = r"cups?|inch(?:es)?|(?:tea|table)spoons?|pounds?|ounces?|miles?|gallons?|liters?|hours?|pints?|sticks?|cans?"
_SCORE = re.compile(r"(?i)scor|\brat(?:e|ing)|stars|review|pain|\bg[ai]ve|solid")
_DATED = re.compile(
    r"(?i)\b(?:on|until|till|since|due|before|after|from|closed|fly|flying|return|returning"
    r"|leave|leaving|arrive|arriving|depart|exp|expires?|dated|starts?|ends?|/\d+ to"
    r"|(?:book|pay|paid|file|apply|due|arrive|use|submit)\w* (?:it )?by) $"
)
_SLASHED = (
    r"(?<![\w/.,])(?:(?P<whole>\d{1,3}) )?(?P<top>\d{1,4})/(?P<bottom>\d{1,4})(?P<ordinal>(?:th|rd)'?s?)?(?![\w/]|\.\d)"
    rf"(?P<measure> (?:{_MEASURE})\b)?"
)


def _slashed(match: re.Match[str]) -> str:
    """The slash is said as such where the numbers may be a date, a size or a choice."""
    whole, top, bottom, measure = match["whole"], match["top"], match["bottom"], match["measure"] or ""
    if bottom in _PARTS and 0 < int(top) < int(bottom) and top[0] != "0" and _is_fraction(match):
        return _fraction(match, f"{_COUNTS.get(top, top)} {_PARTS[bottom]}{'' if top == '1' else 's'}", measure)
    nearby = before(match, 40) + after(match)
    if bottom in ("5", "10", "100") and int(top) <= int(bottom) and _SCORE.search(nearby):
        joint = " out of "
    elif (
        re.search("pressure|BP|mercury", nearby)
        and int(top) > int(bottom) > 30
        and not re.search("PSI|t[iy]re", nearby)
    ):
        joint = " over "
    else:
        joint = " " if f"{top}/{bottom}" in ("24/7", "9/11", "20/20", "50/50") else " slash "
    return f"{whole + ' ' if whole else ''}{top}{joint}{bottom}{measure}"


def _is_fraction(match: re.Match[str]) -> bool:
    if gcd(int(match["top"]), int(match["bottom"])) > 1 and not (match["measure"] or "").startswith(" inch"):
        return False
    is_next = int(match["bottom"]) == int(match["top"]) + 1 and not match["whole"]
    counts = re.match(
        r" (?!cups|ounces|inches|pounds|this|plus|less|was|has|\w*spoons)[a-z]+[^s]s\b",
        (match["measure"] or "") + after(match),
    )
    if is_next and counts and not follows_article(match):  # "2/3 hours" may be two or three.
        return False
    if (match["measure"] or "").endswith("s") and match["bottom"] in ("5", "6", "7", "9") and not match["whole"]:
        return False
    if match["ordinal"] or match["measure"] or re.match(r" (?:of|an?|full)\b", after(match)):
        return True
    if match["bottom"] not in ("2", "3", "4", "8", "16") or re.match(
        r" (?:time|days|weeks|months|years)", after(match)
    ):
        return bool(match["whole"]) and match["bottom"] == "2"
    return bool(match["whole"]) or not (follows_name(match) or follows_label(match) or _DATED.search(before(match)))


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
