"""Spell out what stands around numbers: units, prices, signs, ranges, fractions, dates and times.

The digits stay, as every voice reads them well.
"""

import re

from voicear_text.measures import CURRENCY_CODES, CURRENCY_SIGNS, DIVISORS, UNITS, plural
from voicear_text.rules import DIGITS, Rule, any_of, table

_NUMBER = r"(?<![\w.,])(?:\d++(?:[.,]\d++)*+)"
_AMOUNT = rf"{_NUMBER}(?:(?: \d\d?)?/\d\d?\b)?"
_TERM = r"(?:\d++(?:\.\d++)?[a-z]?|[a-z])"
_SIGN = any_of(CURRENCY_SIGNS)
_CODE = any_of(CURRENCY_CODES)
_MONEY_TRIGGERS = "$€£¥₹₽₩₪₺฿₿₳¢R"
_SCALES = table(
    "k K thousand = thousand; m M mn MM mil million = million; b B bn billion = billion; tn trillion = trillion"
)
_MONTHS = "January February March April May June July August September October November December"
_MONTH_NAMES = _MONTHS.split()
_TEMPERATURES = table(
    "C = Celsius; F = Fahrenheit; K = Kelvin; P = Plato; L = Lovibond; N = north; S = south; E = east; W = west"
)
_PLACES = table("p = page; pp = pages; fig = figure; vol = volume; ch = chapter; eq = equation; c ca = about")
_PARTS = table("2 = half; 3 = third; 4 = quarter; 5 = fifth; 6 = sixth; 8 = eighth; 10 = tenth; 16 = sixteenth")
_COUNTS = table("1 = one; 2 = two; 3 = three; 4 = four; 5 = five; 6 = six; 7 = seven; 8 = eight; 9 = nine")
_MEASURE = r"cups?|inch(?:es)?|(?:tea|table)spoons?|pounds?|ounces?|miles?|gallons?|liters?|hours?|pints?|sticks?"
_ARTICLE = re.compile(r"\b(?:[Aa]n?|[Ee]ach|[Tt]he|[Mm]y|[Yy]our) $")
_NAME = re.compile(r"(?:[a-z,] |^(?=Windows|iPhone))[A-Za-z]*[A-Z][a-z]*\.? $")
_LABEL = re.compile(r"(?i)\b(?:fig|figure|table|section|chapter|page|room|seat|gate|flat|form|step|size|terminal)\.? $")
_NOT_A_NOUN = re.compile(
    r"(?! [a-z])| (?:of|or|and|to|in|on|at|for|per|is|are|was|were|from|with|a|an|the|that|you|we|it|they|as|by|\w+ed)\b"
)


def power(exponent: str) -> str:
    """Say "squared", "cubed" or "to the power of minus 4"."""
    return {"2": "squared", "3": "cubed"}.get(exponent) or "to the power of " + re.sub("^[-−–]", "minus ", exponent)


def _before(match: re.Match[str]) -> str:
    return match.string[max(0, match.start() - 20) : match.start()]


def _counted(amount: str, name: str, match: re.Match[str]) -> str:
    """Say "1 gallon", "5 gallons" and "a 5 gallon bucket"."""
    describes = _ARTICLE.search(_before(match)) and not _NOT_A_NOUN.match(match.string, match.end())
    one = amount == "1" and not _before(match).endswith("/")
    return f"{amount} {name if one or describes or re.fullmatch(r'[0-9]+/[0-9]+', amount) else plural(name)}"


def _price(match: re.Match[str]) -> str:
    name, scale = CURRENCY_SIGNS[match["sign"]], _SCALES.get((match["scale"] or "").strip())
    amount = match["low"] + (f" to {match['high']}" if match["high"] else "")
    if match["code"]:
        name = CURRENCY_CODES[match["code"]]
    if scale:
        return " " + _counted(f"{amount} {scale}", name, match)
    whole, _, cents = amount.partition(".")
    if len(cents) == 2 and name.endswith(("dollar", "euro", "pound")):
        small = f"{cents.lstrip('0')} {'pence' if name.endswith('pound') else 'cent' if cents == '01' else 'cents'}"
        if cents == "00":
            amount = whole
        else:
            return f" {small}" if whole == "0" else f" {_counted(whole, name, match)} and {small}"
    return " " + _counted(amount, name, match)


def _unit(match: re.Match[str]) -> str:
    amount, joint, symbol = match["amount"], match["joint"], match["symbol"]
    if symbol not in UNITS or (len(symbol) == 1 and not _is_one_letter_unit(match)):
        return match[0]
    shape = {"²": "square ", "2": "square ", "sq": "square ", "³": "cubic ", "3": "cubic ", "cu": "cubic "}
    name = shape.get(match["power"] or match["shape"], "") + UNITS[symbol]
    return f"{amount} {name}" if joint == "-" else _counted(amount, name, match)


def _is_one_letter_unit(match: re.Match[str]) -> bool:
    """A single letter is as often a decade ("the 90s"), a model ("iPhone 5s"), a label or a variable."""
    symbol, before, after = match["symbol"], _before(match), match.string[match.end() : match.end() + 12]
    if _LABEL.search(before) or re.match(r"\.[a-zA-Z]|-[a-zA-Z]| ?[=+^]", after):
        return False
    if symbol == "s":
        timed = re.search(r"\b(?:for|after|every|takes?|took|about|within|wait|than) $", before)
        return bool(match["joint"] or timed or "." in match["amount"])
    if symbol in "AN" and match["joint"]:
        return not re.match(r" [a-zA-Z]", after) or bool(_ARTICLE.search(before))
    if symbol == "m":
        return not re.match(r" (?:people|users|dollars|pounds|euros|years|views|copies)", after)
    return not (symbol.isupper() and _NAME.search(before))


def _degrees(match: re.Match[str]) -> str:
    scale = _TEMPERATURES.get((match["scale"] or "").upper())
    return _counted(match["amount"], "degree", match) + (f" {scale}" if scale else " ")


def _bare_temperature(match: re.Match[str]) -> str:
    labelled = _LABEL.search(_before(match)) or _NAME.search(_before(match))
    if labelled or (
        len(match["amount"]) == 1 and not re.search(r"(?:[-−]|\b(?:at|to|below|above|minus) )$", _before(match))
    ):
        return match[0]
    return _degrees(match)


def _date(year: str, month: str, day: str, written: str) -> str:
    valid = 1 <= int(month) <= 12 and 1 <= int(day) <= 31
    return f"{_MONTH_NAMES[int(month) - 1]} {int(day)}, {year}" if valid else written


def _slashed_date(match: re.Match[str]) -> str:
    """Name the month only where the order of day and month is certain."""
    first, second, year = match.groups()
    month, day = sorted((first, second), key=int)
    unsure = f"{first} {second} {year}"
    return _date(year, month, day, unsure) if len(year) == 4 and (int(day) > 12 or day == month) else unsure


def _subtraction(match: re.Match[str]) -> str:
    """A dash between two terms is a minus sign if other arithmetic stands beside them."""
    before, after = _before(match).rstrip(), match.string[match.end(2) : match.end(2) + 2].lstrip()
    has_letter = match[1].isalpha() or match[2].isalpha()
    is_sum = before.endswith(("^", "*", "+")) or after.startswith(("=", "^")) or (has_letter and before.endswith("="))
    return f"{match[1]} minus " if is_sum else match[0]


def _range(match: re.Match[str]) -> str:
    low, high = match["low"], match["high"]
    if len(low) == 3 and len(high) == 4 and high.isdigit() and low.isdigit() and high[-1] not in "05":
        return match[0]  # A telephone number.
    return f"{low} {'and' if _before(match).lower().endswith('between ') else 'to'} {high}"


def _fraction(match: re.Match[str]) -> str:
    whole, top, bottom, measure = match["whole"], match["top"], match["bottom"], match["measure"] or ""
    part = _PARTS.get(bottom)
    if not measure and not whole and (_NAME.search(_before(match)) or match.string.startswith(" time", match.end())):
        return f"{top} {bottom}" if match.string.startswith(" time", match.end()) else f"{top} slash {bottom}"
    if not part or int(top) >= int(bottom) or top == "0" or (bottom == "10" and top != "1" and not measure):
        named = (top, bottom) in (("24", "7"), ("9", "11")) or (int(top) + int(bottom) == 100) or top == bottom == "20"
        joint = " " if named else " out of " if bottom in ("5", "10", "100") and int(top) <= int(bottom) else " over "
        return f"{whole + ' and ' if whole else ''}{top}{joint}{bottom}{measure}"
    words = f"{_COUNTS.get(top, top)} {part}{'' if top == '1' else 's'}"
    if whole:
        return f"{whole} and {words.replace('one e', 'an e').replace('one ', 'a ')}{measure}"
    if _ARTICLE.search(_before(match)) or (
        bottom == "2" and re.match(r" (?:of|an?|the)\b", match.string[match.end() : match.end() + 5])
    ):
        return f"{words.removeprefix('one ')}{measure}"
    if measure:
        measure = measure.replace("inches", "inch").removesuffix("s")
        article = "an" if measure.startswith((" inch", " ounce", " hour")) else "a"
        return (
            f"half {article}{measure}"
            if bottom == "2"
            else f"{words.replace('one q', 'a q').replace('one t', 'a t')} of {article}{measure}"
        )
    return words


def _inches(match: re.Match[str]) -> str:
    """The same sign closes a quotation, so it means inches only where none is open."""
    if match.string.count('"', max(0, match.start() - 300), match.start()) > len(
        re.findall(r'\d"', match.string[max(0, match.start() - 300) : match.start()])
    ) and re.search(r'(?:^|\s)"[^"]*$', match.string[max(0, match.start() - 300) : match.start()]):
        return match[0]
    return _counted(match[1], "inch", match) + " "


def _per(match: re.Match[str]) -> str:
    shape = {"²": " squared", "2": " squared", "³": " cubed", "3": " cubed"}.get(match["power"], "")
    divisor = DIVISORS.get(match["divisor"])
    if not divisor or not re.search(r"\d", _before(match)):
        return match[0]
    if shape and divisor != "second":
        return f" per {'square' if shape == ' squared' else 'cubic'} {divisor}"
    return f" per {divisor}{shape}"


QUANTITY_RULES = (
    Rule("·", r"(?<=\d)·(?=\d+ ?%)|(?<=\b0)·(?=\d)", "."),
    Rule(".", r"(?<=\d)\.\.(?=\d)", "-"),
    Rule(".", r"\b(pp?|[Ff]ig|[Vv]ol|[Cc]h|[Ee]q|ca?)\. ?(?=\d)", lambda m: _PLACES[m[1].lower()] + " "),
    Rule(
        "JFMASOND",
        r"\b(Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sep|Oct|Nov|Dec)t?\b(?:\.?(?= \d)|(?<=\d ...)|(?<=\d.. ...))",
        lambda m: next(name for name in _MONTH_NAMES if name.startswith(m[1])),
    ),
    Rule("-–", rf"(?<![\w.])({_TERM}) ?[-–] ?(?=({_TERM})(?![\w'-]))", _subtraction),
    Rule("p", r"(?<![\w.])(\d\d?)p\b", r"\1 pence"),
    Rule("K", rf"({_NUMBER}) K\b", r"\1 kelvin"),
    Rule("M", r"(?<![\w.$£€])(\d\.\d+) ?M(?= [A-Z][A-Za-z\d]*[A-Z\d]| solution)", r"\1 molar"),
    Rule(
        "g",
        r"\b([2345])g\b(?=/[2345]g| (?:network|data|conn|signal|lte|mode|cover|sim|or \dg))|(?<=G/)(\d)g\b",
        r"\1\2G",
    ),
    Rule(".", r"\.(?<![\w.,)\"'].)(?=\d)", "0."),
    Rule("-/", r"(?<![\w/-])(\d{4})[-/](\d\d)[-/](\d\d)(?![\w/-])", lambda m: _date(m[1], m[2], m[3], m[0])),
    Rule("/", r"(?<![\w/])(\d\d?)/(\d\d?)/(\d{4}|\d\d)(?![\w/])", _slashed_date),
    Rule("/", r"\b((?:19|20)\d\d)/(\d\d|\d{4})\b", r"\1 to \2"),
    Rule(
        "mM",
        r"(?i)(?<![\w.:])(\d\d?(?:[:.]\d\d)?) ?([ap])(?:\.m\b(?:\.(?= (?-i:[a-z])|,))?|m\b)",
        lambda m: f"{m[1].replace('.', ':').removesuffix(':00')} {m[2].upper()}M",
    ),
    Rule(
        ":",
        r"(?<![\w:])(\d{1,3}(?:\.\d+)?):(\d(?:\.\d+)?|\d+00|\d+(?= ratio))(?::(\d))?(?![\w:])",
        lambda m: " to ".join(filter(None, m.groups())),
    ),
    Rule("-", r"(?<![\w/-])(\d+)-(?=\d/\d)", r"\1 "),
    Rule("eE", rf"({_NUMBER})[eE]\+?(-?\d{{1,2}})\b", lambda m: f"{m[1]} times 10 {power(m[2])}"),
    Rule("-−–", rf"(?:(?<=[\s\"=<>~≈≤≥×:,/])|^)[-−–](?<!\d .)(?=(?:{_SIGN})?\d)", " minus "),
    Rule(
        _MONEY_TRIGGERS,
        rf"(?:(?<![A-Za-z])|(?=\W))(?P<sign>{_SIGN})(?<!\d.) ?(?P<low>\d++(?:[.,]\d++)*+)(?: ?[-–] ?(?P=sign)?(?P<high>\d++(?:[.,]\d++)*+))?(?P<scale>(?: ?(?:thousand|[mbt]r?illion|bn|mn|tn|mil)|[kKmMbB]|MM)\b)?(?: ?(?P<code>{_CODE})\b| (?:dollars?|euros?|pounds?)\b)?",
        _price,
    ),
    Rule(
        _MONEY_TRIGGERS, rf"({_NUMBER}k?) ?({_SIGN})(?!\w)(?: USD)?", lambda m: _counted(m[1], CURRENCY_SIGNS[m[2]], m)
    ),
    Rule(
        "DRPYFB",
        rf"\b({_CODE}) ?(\d++(?:[.,]\d++)*+(?: [mb]illion)?)\b",
        lambda m: _counted(m[2], CURRENCY_CODES[m[1]], m),
    ),
    Rule("DRPYFB", rf"({_NUMBER}) ?({_CODE})\b", lambda m: _counted(m[1], CURRENCY_CODES[m[2]], m)),
    Rule(
        "-–",
        r"(\d ?(?:%|°[CF]?|[A-Za-z]{1,3}\b|\")) ?[-–] ?(?=\d++(?:[.,:]\d++)?+ ?(?:%|°|\"|[A-Za-z]{1,3}\b))",
        lambda m: f"{m[1]} to " if not re.search(r" (?:a|an|of|in|on|is|it|or|up)$", m[1]) else m[0],
    ),
    Rule(
        "-–—~", rf"(?<![-–])(?P<low>{_NUMBER}s?)(?:[-–—~]| [-–] | -|- )(?P<high>\d++(?:[.,]\d++)*+)(?![-–]\d)", _range
    ),
    Rule(
        "xX×*",
        r"(?<=[\d\"'])(?<!\b0)[xX](?=\d)|(?<=[\d\"']) [xX] (?=\d)|(?<=\w\w) x (?=\d)",
        lambda m: " times " if re.search(r"=|10\^|10 to the", m.string[m.end() : m.end() + 20]) else " by ",
    ),
    Rule("x", rf"({_NUMBER})x\b(?! ?[-+=^])", r"\1 times"),
    Rule("°", rf"(?P<amount>{_NUMBER}) ?° ?(?:(?P<scale>[CFKPLNSEWcf])\b)?", _degrees),
    Rule("CFcf", rf"(?P<amount>{_NUMBER}) ?deg(?:rees?|s)?\.? ?(?P<scale>[CFcf])\b", _degrees),
    Rule("CF", rf"(?P<amount>{_NUMBER})[ *]?(?P<scale>[CF])\b(?![+#]|-[A-Za-z])", _bare_temperature),
    Rule("'", r"(?<![\w'])(\d+)' ?(\d\d?)(?:\"|'')?", r"\1 foot \2"),
    Rule("\"'", rf"({_AMOUNT})(?:\"|'')", _inches),
    Rule(
        "'",
        rf"({_NUMBER})'(?![\w'])",
        lambda m: m[0] if re.search(r"(?<!\w)'", _before(m)) else _counted(m[1], "foot", m),
    ),
    Rule("z", r"\bfl\.? ?oz\b", "floz"),
    Rule("i", rf"({_AMOUNT})in\b", lambda m: _counted(m[1], "inch", m)),
    Rule(
        DIGITS,
        rf"(?P<amount>{_AMOUNT})(?P<joint>[ -]?)(?:(?P<shape>sq|cu)\.? ?)?(?P<symbol>in\.(?= [a-z])|[A-Za-zµμΩ]{{1,5}}+)(?:\^?(?P<power>[23²³]))?(?![\w'])(?:\.(?= [a-z]|,))?",
        _unit,
    ),
    Rule("k", rf"({_NUMBER})k\b", lambda m: "401 k" if m[1] == "401" else f"{m[1]} thousand"),
    Rule(
        "KMBb",
        rf"({_NUMBER})(M|bn)\b",
        lambda m: f"{m[1]} {_SCALES[m[2]]}" if m[0] != "3M" and m[1][0] != "0" else m[0],
    ),
    Rule("/", r"(?<=[a-z\d]) ?/ ?(?P<divisor>[A-Za-z]{1,10}+)(?:\^?(?P<power>[23²³]))?(?!\w)", _per),
    Rule("/", r"(?<=[a-z]s) ?/ ?(?=10+ [a-z])", " per "),
    Rule(
        "/",
        rf"(?<![\w/.,])(?:(?P<whole>\d{{1,3}}) )?(?P<top>\d{{1,4}})/(?P<bottom>\d{{1,4}})(?:th|rd)?(?:'?s)?(?![\w/]|\.\d)(?P<measure> (?:{_MEASURE})\b)?",
        _fraction,
    ),
    Rule("N", r"\bNo\. ?(?=\d++(?: [a-z]+)?[.,]|\d+ [a-z]+\b)(?<!^No\. )", "number "),
    Rule("#n", r"(?:(?<!\w)#|\bno\.) ?(?=\d)", "number "),
)
