"""Slashes, dashes, dots and whatever else is left between the words."""

import html
import re
import unicodedata

from voicear_text.reading.inserts import CODE_GAP, FORMULA_GAP, GAPS
from voicear_text.rules import DIGITS, Rule, after, any_of, before, table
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
_WANTS_NOUN = re.compile(r"(?:^|[\"']|\b(?:in|to|on|at|of|or|as|is|the|and|use|with|from) )$")
_NO_CHOICE = re.compile(
    r"\d ?#|#\w+ (?:\w+ ){0,2}[<>≤≥]?\d|\b(?:ratio|mix\w*|blend|comb\w+|between|switch|split|balance|cycle|divid\w+)\b"
)
_PAIRS = (("input", "output"), ("read", "write"), ("stop", "start"), ("start", "stop"))
_SOUNDLESS = re.compile(f"[^A-Za-z0-9 .,;:!?'\"{GAPS}-]")


def _is_word(letters: str) -> bool:
    """As opposed to a symbol or an abbreviation, which a slash more often divides."""
    return letters.lower() in ("he", "it", "if", "no", "on", "in", "up", "me") or (
        len(letters) > 2 and not letters.isupper() and bool(re.search("[aeiouy]", letters)) and letters not in UNITS
    )


def _slash(match: re.Match[str]) -> str:
    """Between plain words a slash offers a choice, and in "TCP/IP" or "read/write" it joins. In doubt it is said."""
    left, right = match[1], match[2]
    are_words = left.isalpha() and right.isalpha()
    if are_words and ((left + right).isupper() or (left, right) in _PAIRS):
        return f"{left} "
    is_choice = are_words and right.islower() and all(map(_is_word, (left, right)))
    if is_choice and (before(match).endswith("/") or after(match).startswith(f"{right}/")):
        return f"{left}, "
    is_doubtful = _NO_CHOICE.search(f"{before(match, 30)}#{after(match, 40)}")
    return f"{left} or " if is_choice and not is_doubtful else f"{left} slash "


SHORTHAND_RULES = (
    Rule("\\", r"\\([$%&#*_.])", r"\1"),  # \$
    # TeX, code and hashes that were not marked as such.
    Rule("\\", r"(?<!\S)(?=\S*?\\[a-zA-Z]{2})(?![a-zA-Z]+\\[a-zA-Z]+\b)\S+(?<![.,])", FORMULA_GAP),
    Rule("{", r"\{\d\d?\}", " "),  # a footnote{1}
    Rule("{}", r"(?<!\S)(?=\S*?(?:[\w$]\{|\}\w|\{\"))\S+(?<![.,])", CODE_GAP),
    Rule(DIGITS, r"\b(?=[a-zA-Z_]*+\d)(?=\d*+[a-zA-Z])[a-zA-Z\d]{24,}+", CODE_GAP),
    Rule("/", rf"(?ai)\b{any_of(_SHORTHAND)}\b", lambda m: _SHORTHAND[m[0].lower()]),
    Rule("/", r"\b([Ww])/(?= |[a-z]{2})", r"\1ith "),
    Rule("/", r"/(?![\"'] ?\w)", lambda m: " slash " if _WANTS_NOUN.search(before(m, 6)) else "/"),  # in /home
    Rule("-–", rf"\b({_DAY}) ?[-–] ?({_DAY})\b", lambda m: " to ".join(_DAYS[day[:3]] for day in m.groups())),
    Rule("&", r"&(?:amp|nbsp|quot|#39);", lambda m: html.unescape(m[0])),  # escaped twice
    Rule("+-−", r"(?<![\w+-])([-−+])ve\b", lambda m: "positive" if m[1] == "+" else "negative"),
    Rule("&", r"&c\b\.?", " et cetera"),
    Rule("#", r"(?<=\b[A-Z])#", " sharp "),  # C#
    Rule("#", r"(?<=\w )#(?:'?(s))?(?![\w#*])(?<!ress #)|(?<=, )#'?(s)\b", r"number\1\2"),  # part #
    Rule("@$", r"(?<!\w)@(?=[^\W\d])|\$(?=[A-Za-z_])", ""),  # @name, $HOME
    Rule("-", r"(?<!\S)(?<!= )(--(?=[a-z]{2})|-(?=[a-z]{1,2}\b))", lambda m: "dash " * len(m[0])),  # --force, -f
    Rule("=-_*~+#", r"(?!(?<=\w)\+{4}(?!\+))([-=_*~+#])\1{3,}", " "),  # a ruled line
)
RULES = (
    Rule("/\\", r"(?<!\w)(\w++)\.?\"? ?[/\\] ?(?=\"?(\w+))", _slash),
    Rule("/", r"(?<=[\w,]) ?/ ?(?=\w)", " slash "),
    Rule(".", rf"(?<=\w\w)\.(?=(?:{_ENDINGS})\b|[a-z]{{2,}}+\b(?! ))", " dot "),  # example.org
    Rule(".", r"(?<![^ \"])\.(?=[a-zA-Z]{2})", " dot "),  # .NET
    Rule("-", r"\.-(?!\w)", ""),  # CHF 12.-
    Rule("-–—", r" ?(?:—|--+) ?| [-–]+ | [-–](?=[a-zA-Z]{3})", ", "),
    Rule("–", "–", "-"),
    Rule("|•·", r" ?[|•·]+ ?", ", "),
    Rule(".", r" ?\.(?: ?\.)++(\W{0,4}$)?", lambda m: ", " if m[1] is None else "." + m[1]),  # an ellipsis
)


def name_or_drop_the_rest(text: str) -> str:
    """Keep letters and digits of any script, name mathematical signs and lone Greek letters, and drop all else."""
    return _SOUNDLESS.sub(_last_resort, text)


def _last_resort(match: re.Match[str]) -> str:
    character = match[0]
    category, name = unicodedata.category(character), unicodedata.name(character, "").lower()
    if name.startswith("greek") and category[0] == "L":
        around = match.string[max(0, match.start() - 1) : match.end() + 1]
        if sum(not letter.isascii() for letter in around) == 1:
            return f" {name.split()[-1].replace('lamda', 'lambda')} "
    if category[0] in "LM" or category == "Nd":
        return character if character != "ℹ" else " "
    if category in ("No", "Nl") and (value := unicodedata.numeric(character)).is_integer():
        return f" {value:.0f} "
    if category == "Sc" or (category == "Sm" and "\u2200" <= character <= "\u22ff"):
        return f" {name.removesuffix(' sign').removesuffix(' operator')} "
    return " "
