"""Slashes, dashes, dots and whatever else is left between the words."""

import html
import re

from voicear_text.reading.inserts import CODE_GAP, FORMULA_GAP
from voicear_text.rules import DIGITS, Rule, after, any_of, before, table, word_set
from voicear_text.spelling.units import UNITS

_SHORTHAND = table("""
    and/or = and or; b/c = because; n/a = not applicable; s/he = she or he; w/o w/out = without; y/o = year old
    p/p = per person; p/w = per week
""")
_DAYS = table("""
    Mon = Monday; Tue = Tuesday; Wed = Wednesday; Thu = Thursday; Fri = Friday; Sat = Saturday; Sun = Sunday
""")
_DAY = any_of([*_DAYS, *_DAYS.values()])
_ENDINGS = "com|org|net|NET|edu|gov|info|io|co|uk|de|ca|au|eu|fr|nl|ly|tv|js|py|txt|exe|json|xml|html?|php|pdf|csv|zip"
_NO_CHOICE = re.compile(
    r"(?i)\d ?#|\bapart\b"
    r"|\d:\d|/\d|/ \d|#\w+ (?:\w+ ){0,2}[<>≤≥=]?\d|#(?:day|night|week|month|year|hour|mile"
    r"|person|weight|volume|earnings|reward|income|benefit|performance|value)\b"
    r"|\b(?:ratio|mix\w*|blend|comb\w+|between|switch|swap\w*|split|balance|cycle|divid\w+"
    r"|equals|both(?= #)|together"
    r"|alternat\w+|equal|separate\w*|season|pair\w*|interaction|conver\w+|versus|trade-?off)\b"
)
# "A salt/sugar cure" holds both and "a vegan/vegetarian diet" is either, so a pause stands for the slash.
_DESCRIBES = re.compile(r"\ban? #\w+ (?!(?:and|or|to|in|on|at|for|with|that|is|if|first|who)\b)\w")
_SHORT_WORDS = word_set("he it if no on in up me an to by at is my we us do go of")
_JOINS = re.compile(r"[a-z]+ (?:ratio|mix|mixture)s?\b")
_PAIRS = word_set("input/output read/write stop/start start/stop A/C I/O P/E AC/DC TCP/IP A/V HIV/AIDS")


def _is_word(letters: str) -> bool:
    """As opposed to a symbol or an abbreviation, which a slash more often divides."""
    return letters.lower() in _SHORT_WORDS or (
        len(letters) > 2 and not letters.isupper() and bool(re.search("[aeiouy]", letters)) and letters not in UNITS
    )


def _slash(match: re.Match[str]) -> str:
    """Between plain words a slash offers a choice, and in "TCP/IP" or "read/write" it joins. In doubt it is said."""
    left, right = match[1], match[2]
    are_words = left.isalpha() and right.isalpha()
    if f"{left}/{right}" in _PAIRS and not before(match).endswith("-"):
        return f"{left} "
    is_plain = are_words and all(map(_is_word, (left, right)))
    if is_plain and _JOINS.match(after(match, 30)) and not re.search(r"\d|s$", before(match) + left):
        return f"{left} "
    is_choice = (is_plain and right.islower()) or (left, right) in (("a", "an"), ("a", "the"))
    if is_choice and (before(match).rstrip().endswith("/") or re.match(r"\w+ ?/", after(match))):
        return f"{left}, "
    nearby = f"{before(match, 30)}#{after(match, 40)}"
    is_doubtful = _NO_CHOICE.search(nearby)
    if is_choice and not is_doubtful and _DESCRIBES.search(nearby):
        return f"{left}, "
    if is_plain and left.istitle() and right.istitle() and not is_doubtful and "=" not in nearby:
        return f"{left} or " if left[-2:] == right[-2:] else f"{left}, "  # A pause also fits "Fate/Zero".
    return f"{left} or " if is_choice and not is_doubtful else f"{left} slash "


def _forgotten_space(match: re.Match[str]) -> str:
    """As in "unlock it.Try again", but not in the name "myList.Count"."""
    return match[0] + " " * bool(re.search(r" [a-z]{2,}$", before(match)))


def _dash(match: re.Match[str]) -> str:
    """A dash is a pause, but between two numbers it may be a range or a subtraction."""
    is_between = (
        re.search(r"(?:(?<![\w-])[\d.,]*\d|dollars|euros|pounds)$", before(match)) and after(match)[:1].isdigit()
    )
    return " dash " if is_between and not re.search(r"(?:^|[A-Z]\w+ )\d\d?$", before(match)) else ", "


SHORTHAND_RULES = (
    Rule("\\", r"\\([$%&#*_.])", r"\1"),  # \$
    # TeX, code and hashes that were not marked as such.
    Rule("\\", r"(?<!\S)(?=\S*?\\[a-zA-Z]{2})(?![a-zA-Z]+\\[a-zA-Z]+\b)\S+(?<![.,])", FORMULA_GAP),
    Rule("{", r"\{\d\d?\}", " "),  # a footnote{1}
    Rule("{}", r"(?<!\S)(?=\S*?(?:[\w$]\{|\}\w|\{\"))\S+(?<![.,])", CODE_GAP),
    Rule(DIGITS, r"\b(?=[a-zA-Z_]*+\d)(?=\d*+[a-zA-Z])[a-zA-Z\d]{24,}+", CODE_GAP),
    Rule("/", rf"(?<![\w/])(?!B/C|P/[PW])(?ai:{any_of(_SHORTHAND)})(?![\w/])", lambda m: _SHORTHAND[m[0].lower()]),
    Rule("/", r"\b(w|^W)/(?= |(?!kg|ch\b)[a-z]{2})", r"\1ith "),
    Rule("-–", rf"\b({_DAY}) ?[-–] ?({_DAY})\b", lambda m: " to ".join(_DAYS[day[:3]] for day in m.groups())),
    Rule("&", r"&(?:amp|nbsp|quot|#39);", lambda m: html.unescape(m[0])),  # escaped twice
    Rule("+-−", r"(?<![\w+-])([-−+])ve\b", lambda m: "positive" if m[1] == "+" else "negative"),
    Rule("#", r"(?<=\b[A-Z])#", " sharp "),  # C#
    Rule(
        "#", r"(?<![\w#*])#(?:'?(s)\b|(?= of\b))|(?<=[a-z] )(?<!ress |then | hit |dial )#(?![\w#*]| key)", r"number\1"
    ),
    Rule("@$", r"(?<!\w)@(?=[^\W\d])|\$(?=[A-Za-z_])(?![xX]{2}|[A-Z]{2}D\b)", ""),  # @name, $HOME
    Rule("-", r"(?<!\S)(?<!= )(--(?=[a-z]{2})|-(?=[a-z]{1,2}\b))", lambda m: "dash " * len(m[0])),  # --force, -f
    Rule("=-_*~+#", r"(?!(?<=\w)\+{4}(?!\+))([-=_*~+#])\1{3,}", " "),  # a ruled line
)
RULES = (
    Rule("/\\", r"(?<!\w)(\w++)\.?\"? ?[/\\] ?(?=\"?(\w+))", _slash),
    Rule(".?!", r"[.?!](?=[A-Z][a-z]++(?:,? [a-z]|\.$))", _forgotten_space),
    Rule(".", rf"(?<=\w\w)\.(?=(?:{_ENDINGS})\b|[a-z]{{2,}}+\b(?! ))", " dot "),  # example.org
    Rule(".", r"(?<![^ \"])\.(?=[a-zA-Z]{2})", " dot "),  # .NET
    Rule("-", r"[./]-(?!\w)", ""),  # CHF 12.-, Rs 500/-
    Rule("-–—", r" ?(?:—|--+) ?| [-–]+ | [-–](?=[a-zA-Z]{3})", _dash),
    Rule("-", r"- (?<=[a-z]{4}- )(?<!(?:post|anti|over|semi)- )(?!(?:and|or|to|versus|nor)\b|\w+-)(?=[a-zA-Z])", ", "),
    Rule("–", "–", "-"),
    Rule("|•·", r" ?[|•·]+ ?", lambda m: " double bar " if "||" in m[0] else ", "),
    Rule(".", r" ?\.(?: ?\.)++(\W{0,4}$)?", lambda m: ", " if m[1] is None else "." + m[1]),  # an ellipsis
)
