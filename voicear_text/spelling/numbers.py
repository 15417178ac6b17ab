"""Numbers with their signs, ranges, ratios and powers, and the agreement of the nouns that they count."""

import re

from voicear_text.rules import Rule, after, before, table

DIGIT_GROUPS = r"\d++(?:[.,]\d++)*+"
NUMBER = rf"(?<![\w.,]){DIGIT_GROUPS}"

_TERM = r"(?:\d++(?:\.\d++)?[a-z]?|[a-z])"
_SUFFIX = r"%|°[CF]?|[A-Za-z]{1,3}\b|\""
_ARTICLE = re.compile(r"\b(?:[Aa]n?|[Ee]ach|[Tt]he|[Mm]y|[Yy]our) $")
_NO_NOUN = re.compile(
    r"(?! [a-z])| (?:of|or|and|to|in|on|at|for|per|is|are|was|were|from|with|an?|the|that|you|we|it|they|as|by|\w+ed)\b"
)
_NAME = re.compile(r"(?:[a-z,] |^(?=Windows|iPhone))[A-Za-z]*[A-Z][a-z]*\.? $")
_LABEL = re.compile(
    r"\b(?:figure|table|section|chapter|page|room|seat|gate|flat|form|step|size|terminal|option|day|part) $", re.I
)
_PLURALS = table("foot = feet; inch = inches; real = reais")
_UNCHANGING = ("hertz", "horsepower", "kelvin", "yen", "won", "baht", "yuan", "ada", "lira", "bitcoin")


def power(exponent: str) -> str:
    """Say "squared", "cubed" or "to the power of minus 4"."""
    return {"2": "squared", "3": "cubed"}.get(exponent) or "to the power of " + re.sub("^[-−–]", "minus ", exponent)


def plural(name: str) -> str:
    """Put the right word of a name into the plural: "miles per hour", "square feet"."""
    for joint in (" per ", " of ", " AC", " DC"):
        head, found, rest = name.partition(joint)
        if found:
            return plural(head) + found + rest
    first, space, last = name.rpartition(" ")
    return name if last.endswith(_UNCHANGING) else first + space + _PLURALS.get(last, last + "s")


def counted(amount: str, name: str, match: re.Match[str]) -> str:
    """Say "1 gallon", "5 gallons" and "a 5 gallon bucket"."""
    describes = follows_article(match) and not _NO_NOUN.match(after(match))
    top, _, bottom = amount.partition("/")
    one = (amount == "1" and not before(match).endswith("/")) or (
        top.isdigit() and (len(top), top) < (len(bottom), bottom)
    )
    return f"{amount} {name if one or describes else plural(name)}"


def follows_article(match: re.Match[str]) -> bool:
    return bool(_ARTICLE.search(before(match)))


def follows_name(match: re.Match[str]) -> bool:
    """The number belongs to a name, as in "Windows 7"."""
    return bool(_NAME.search(before(match)))


def follows_label(match: re.Match[str]) -> bool:
    """The number labels something, as in "seat 12A"."""
    return bool(_LABEL.search(before(match)))


def _subtraction(match: re.Match[str]) -> str:
    """A dash between two terms is a minus sign if other arithmetic stands beside them."""
    left, right = before(match).rstrip(), after(match).removeprefix(match[2]).lstrip()
    has_letter = match[1].isalpha() or match[2].isalpha()
    is_sum = left.endswith(("^", "*", "+")) or right.startswith(("=", "^")) or (has_letter and left.endswith("="))
    return f"{match[1]} minus " if is_sum else match[0]


def _range_word(match: re.Match[str]) -> str:
    return " and " if re.search(r"[Bb]etween (?:[\d.,]*|about )$", before(match)) else " to "


def _range(match: re.Match[str]) -> str:
    low, dash, high = match.groups()
    if len(low) == 3 and len(high) == 4 and (low + high).isdigit() and high[-1] not in "05":
        return match[0]  # A telephone number.
    if before(match).endswith("/") and not after(match).startswith("/") and len(high) > 1:
        return match[0]  # A thread size, such as 3/8-16.
    descends = (low + high).isdigit() and (len(low), low) > (len(high), high) and not before(match).endswith(":")
    if " " in dash and (descends or follows_label(match)) and not after(match).startswith("/"):
        return match[0]  # A dash in the sentence.
    return low + _range_word(match) + high


def _range_of_measures(match: re.Match[str]) -> str:
    first, unit, dash, other_unit = match.groups()
    is_range = unit == other_unit or " " not in dash or {unit, other_unit} == {"AM", "PM"}
    return first + _range_word(match) if is_range else match[0]


def _product(match: re.Match[str]) -> str:
    return " times " if re.search(r"=|10\^|10 to the", after(match)) else " by "


def _scaled(match: re.Match[str]) -> str:
    if match[0] in ("401k", "3M"):
        return f"{match[1]} {match[2]}"
    return f"{match[1]} {'thousand' if match[2] == 'k' else 'million' if match[2] == 'M' else 'billion'}"


NOTATION_RULES = (
    Rule(".", r"(?<=\d)\.\.(?=\d)", "-"),  # 5..10
    Rule(".", r"\.(?<![\w.,)\"'].)(?=\d)", "0."),  # .5
    Rule("·", r"(?<=\d)·(?=\d+ ?%)|(?<=\b0)·(?=\d)", "."),  # 0·6
    Rule(",", r"(?<![\w,.])(\d\d?),(?=\d\d? ?(?:[%°€]|(?:kg|k?m|l|L)\b))", r"\1."),  # 4,5%
    Rule("0", r"(?<![\w,.])\d{1,3}(?: \d{3})?(?: 000){1,4}\b", lambda m: m[0].replace(" ", ",")),  # 1 000 000
    Rule("'", r"(?<=\d0)'s\b", "s"),  # 80's
    Rule("-–", rf"(?<![\w.])({_TERM}) ?[-–] ?(?=({_TERM})(?![\w'-]))", _subtraction),  # 5 - 3 = 2
    Rule("-", r"(?<![\w/-])(\d+)-(?=\d/\d)", r"\1 "),  # 1-1/2
    Rule("eE", rf"({NUMBER})[eE]\+?(-?\d\d?)(?=[ij]?\b)", lambda m: f"{m[1]} times 10 {power(m[2])} "),  # 1e-5
    Rule("-", r"(?<=\d)--(?=\d)", lambda m: " to -" if re.search(r"-[\d.]+$", before(m)) else "-"),  # -10--5
    Rule("-−–", r"(?:(?<=[\s\"=<>~≈≤≥×:,/*+])|^)[-−–](?<!\d .)(?=[$€£¥₹]?\d)", " minus "),  # -5
)
RULES = (
    Rule(  # 3:2:1, but not 3:26
        ":",
        r"(?<![\w:])(\d{1,3}(?:\.\d+)?):(\d(?:\.\d+)?|\d+00|\d+(?= ratio| dilution| scale))(?::(\d))?(?![\w:])",
        lambda m: " to ".join(filter(None, m.groups())),
    ),
    Rule("-–", rf"(\d ?({_SUFFIX}))( ?[-–] ?)(?=\d++(?:[.,:]\d++)?+ ?({_SUFFIX}))", _range_of_measures),  # 5%-8%
    Rule("-–—~", rf"(?<![-–])({NUMBER}s?)([-–—~]| [-–] | -|- )({DIGIT_GROUPS})(?![-–]\d)", _range),  # 6-8
    Rule("xX", r"(?<=[\d\"'])(?<!\b0)[xX](?=\d)|(?<=[\d\"']) [xX] (?=\d)|(?<=\w\w) x (?=\d)", _product),  # 9x13
    Rule("x", rf"({NUMBER})(?<!\b0)x\b(?! ?[-+=^])", r"\1 times"),  # 10x
    Rule("M", r"(?<![\w.])(\d\.\d+) ?M(?= [A-Z][A-Za-z\d]*[A-Z\d]| solution)", r"\1 molar"),  # 0.1M HCl
    Rule("kMb", rf"({NUMBER})(k|M|bn)\b(?!Ω)", _scaled),  # 10k
    Rule("N", r"(?<=\w )No\. ?(?=\d)", "number "),  # No. 1
    Rule("#n", r"(?:(?<!\w)#|\bno\.) ?(?=\d)", "number "),  # #1
)
