"""Numbers with their signs, ranges, ratios and powers, and the agreement of the nouns that they count."""

import re

from voicear_text.reading.formulas import power
from voicear_text.rules import Rule, after, before, table

DIGIT_GROUPS = r"\d++(?:[.,]\d++)*+"
NUMBER = rf"(?<![\w.,]){DIGIT_GROUPS}"

_ARTICLE = re.compile(r"\b(?:[Aa]n?|[Ee]ach|[Tt]he|[Mm]y|[Yy]our|one|two) $")
_NO_NOUN = re.compile(
    r"(?! [a-zA-Z])| (?:of|or|and|to|in|on|at|for|per|is|are|was|were|from|with|an?|the"
    r"|that|you|we|it|they|as|by|\w+ed)\b"
)
_NAME = re.compile(r"(?:[a-z,] |^(?=Windows|iPhone))[A-Za-z]*[A-Z][a-z]*\.? $")
_LABEL = re.compile(
    r"\b(?:figure|table|section|chapter|page|room|seats?|row|gate|flat|apt|apartment|unit|suite|form|step|size|terminal"
    r"|option|day|pins|cyl(?:inder)?s?|aged?|ages|gears?|zones?|code|part|exit|platform|route"
    r"|bus|line|model|pin|schedule|class|grade|type|level|stage|group|NEC|iPhone)\.? $",
    re.IGNORECASE,
)
_SIZE = re.compile(
    r"(?:[\d./]++ ?[xX×] ?)?[\d./]++"
    r"(?:[ -]?(?:[cm]?m|in|inch(?:es)?|ft|feet|foot|px|pixels)\b|[\"'])"
)
_PHONE = re.compile(r"(?i)call|phone|ring|dial|text|tel\b|\d\d $")
_HOURS = re.compile(
    r"(?i)\b(?:open|clos|hours|from|work|job|shift|daily|week|mon|fri|sat|sun|lunch|between|went|won|lost)"
)
_SIZED = re.compile(r" (?:screw|bolt|nut|thread|tap|plug|outlet|receptacle|oil|UN[CF])\b")
_HELD = re.compile(r" (?:tin|can|jar|bottle|pack|bag|pan|tablet|cable|engine|bulb)s?\b(?<! can)")
_PLURALS = table("foot = feet; inch = inches; real = reais; microhenry = microhenries; millihenry = millihenries")
_UNCHANGING = ("hertz", "horsepower", "PSI", "yen", "won", "baht", "yuan", "ada", "lira", "bitcoin")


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
    describes = (follows_article(match) and not _NO_NOUN.match(after(match))) or _HELD.match(after(match))
    top, _, bottom = amount.partition("/")
    is_part = top.isdigit() and bottom in ("2", "3", "4", "8", "16", "32", "64") and int(top[:9]) < int(bottom)
    one = is_part or (amount == "1" and not re.search(r"\d/$", before(match)))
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
    left, right = before(match), after(match, 40)
    is_spaced, has_letter = match[0][0] == " ", left[-1].isalpha() or right[0].isalpha()
    is_sum = (
        re.search(r"\^ ?\w+$", left)
        or re.match(r"[$€£]?[\w.,%]++ ?(?:\^|= ?[-$€£]?(?:\d|\w\b))", right)
        or (is_spaced and re.match(r"\S++(?: [a-z]++)?(?: [-+] \S++(?: [a-z]++)?)* (?:=|leaves\b)", right))
        or (has_letter and re.search(r"[=*+] ?[\d.]*[a-z]?$", left) and not re.match(r"[\d.]+[a-zA-Z]{2}", right))
    )
    return " minus " if is_sum else match[0]


def range_word(match: re.Match[str]) -> str:
    return " and " if re.search(r"[Bb]etween (?:[\d.,]*|about )$", before(match)) else " to "


def _range(match: re.Match[str]) -> str:
    """Rising numbers and opening hours are a range. Others may be a telephone number, a thread size or a model."""
    low, dash, high = match.groups()
    left, right = before(match), after(match)
    if re.search(r"\d[/:]$", left):  # 1/4-1/2 and 7:37-39, but not 3/8-16
        is_range = right.startswith("/") or len(high) == 1 or left.endswith(":") or "." in high
    elif right.startswith("/") or dash == "~" or re.match(r" ?[AP]M", right):
        is_range = True
    elif re.fullmatch(r"(?:19|20)\d\d", low):
        is_range = len(high) in (2, 4) and high > low[-len(high) :]
    else:
        is_code = len(low) > 2 and (low + high).isdigit() and not re.match(r" ?[a-z°%]", right) and high[-1] not in "05"
        is_code |= (len(low), len(high)) == (3, 4) and (high[-1] not in "05" or bool(_PHONE.search(left)))
        is_name = (len(low) > 2 and follows_name(match) and right[:2] in ("", ".", ",")) or low in ("737", "747", "777")
        is_name |= bool(_SIZED.match(right)) or left.endswith("NEMA ")
        are_hours = value(high) < value(low) <= 12 and bool(_HOURS.search(before(match, 40) + right))
        is_range = value(low) < value(high) or (are_hours and " " not in dash)
        is_range &= not (is_code or is_name or re.match(r"0\d", high) or (" " in dash and follows_label(match)))
    return low + range_word(match) + high if is_range else match[0]


def value(number: str) -> float:
    """A version such as 3.10.1 has none, and is neither less nor more than another."""
    digits = number.rstrip("sxX").replace(",", "")
    return float(digits if digits.count(".") < 2 else "nan")


def _product(match: re.Match[str]) -> str:
    """Sizes are "2 by 4", sums and packs are "2 times 400 grams", and the rest may be a name."""
    right = after(match, 30)
    if _SIZE.match(right):
        return " by "
    if match[0] == "X" and re.match(r"\d[A-Z]\b", right):
        return match[0]
    is_bare = re.match(
        r"\d++(?:\.\d+)?+(?!,\d|[^\WxsJ]|s\w|[\^%]| ?(?:[=≈]|(?:is|gives|makes) [$\d]|[mk]?g\b|m?[lL]\b"
        r"|oz|lb|days|weeks|months))",
        right,
    )
    return " by " if is_bare and re.search(r"\d\W?$|[cm]m$", before(match)) and match[0] != " x" else " times "


NOTATION_RULES = (
    Rule(".", r"(?<=\d)\.\.\.?(?=\d)", "-"),  # 5..10
    Rule(".", r"\.(?<![\w.,)\"'].)(?=\d)", "0."),  # .5
    Rule("·", r"(?<=\d)·(?=\d+ ?%)|(?<=\b0)·(?=\d)", "."),  # 0·6
    Rule(",", r"(?<![\w,.])(\d\d?),(?=\d\d? ?(?:[%°€]|(?:kg|k?m|l|L)\b))", r"\1."),  # 4,5%
    Rule("0", r"(?<![\w,.])\d{1,3}(?: \d{3})?(?: 000){1,4}\b", lambda m: m[0].replace(" ", ",")),  # 1 000 000
    Rule("'", r"\b(\d+0)'s\b", r"\1s"),  # 80's
    Rule(
        "-–", r"(?:(?<=[\d%])|(?<=\d[a-zA-Z])|(?<=\b[a-z])) ?[-–] ?(?=[$€£]?\d|[a-z]\b(?!['-]))", _subtraction
    ),  # 5 - 3 = 2
    Rule("-", r"(?<![\w/-])(\d+)-(?=\d/(?:[2348]|16|32)(?!\d))", r"\1 "),  # 1-1/2
    Rule("eE", rf"({NUMBER})[eE]\+?(-?\d\d?)(?=[ij]?\b)", lambda m: f"{m[1]} times 10 {power(m[2])} "),  # 1e-5
    Rule("-", r"(?<=\d)--(?=\d)", lambda m: " to -" if re.search(r"-[\d.]+$", before(m)) else "-"),  # -10--5
    Rule(
        "-−–", r"(?:(?<=[\s\"=<>~≈≤≥×:,/*+])|(?<=UTC|GMT)|^)[-−–](?<!\d[ \"].)(?<!\+/.)(?=[$€£¥₹]?\d)", " minus "
    ),  # -5
)
RULES = (
    Rule(  # 3:2:1, but not 3:26
        ":",
        r"(?<![\w:])(\d{1,3}(?:\.\d+)?):(\d(?:\.\d+)?|\d+00|\d+(?= ratio| dilution| scale))(?::(\d))?(?![\w:]|\.\d)",
        lambda m: m[0] if follows_name(m) else " to ".join(filter(None, m.groups())),
    ),
    Rule(
        "xX×",
        r"(?<=[\d\"'])(?<!\b0)[xX×](?=\d)|(?<=[\d\"']) [xX×] (?=\d)|(?<=\d[cm]m)x(?=\d)|(?<=[\w.]\w|\w[.°%]) x ?(?=\d)",
        _product,
    ),  # 9x13
    Rule("-–—~", rf"(?<![-–])({NUMBER}s?)([-–—~]| [-–~] | -|- )({DIGIT_GROUPS})(?![-–]\d)", _range),  # 6-8
    Rule(
        "x",
        rf"({NUMBER})(?<!\b0)x\b(?! ?[-+=^])",
        lambda m: "once" if m[1] == "1" and re.match(" (?:a|per|daily)\\b|/", after(m)) else f"{m[1]} times",
    ),
    Rule("#", r"(?<![\w*#])([\d,.]*\d)#(?![\w*#])", r"\1 lb"),
    Rule(
        "Mmb",
        rf"({NUMBER})(?:(b)n\b|[Mm](?= (?:people|inhabitants|users|views|dollars|pounds|euros)\b))",
        lambda m: f"{m[1]} {m[2] or 'm'}illion",
    ),
    Rule("#nN", r"(?:(?<![\w*#])#|\bno\.|(?<=\w )No\.|\b[Nn]°) ?(?=\d++(?![#*]))", "number "),  # #1
)
