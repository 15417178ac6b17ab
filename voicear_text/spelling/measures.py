"""Units of measurement after a number."""

import re

from voicear_text.rules import DIGITS, Rule, after, before, table, word_set
from voicear_text.spelling.numbers import NUMBER, counted, range_word
from voicear_text.spelling.units import UNITS, is_unit

_COUNTED = word_set("""
    day person night serving cup kilo pint bottle acre ton tonne share head unit piece dose tablet item adult child user
    visit trip load cell annum bag box ticket room car way pack can tank meal session
""")
_DIVISORS = (
    {symbol: name for symbol, name in UNITS.items() if symbol not in ("A", "V", "W")}
    | {name: name for name in UNITS.values()}
    | table("d = day; pp = person; mth = month; lt litre = liter; nt = night; pr = pair; ea = item")
    | {name: name for name in _COUNTED}
)
_PAID_OR_MEASURED = {*UNITS.values(), "dollar", "euro", "cent", "pence", "yen", "rupee", "baht", "peso", "franc"}
_ALTERNATIVES = [
    set(pair.split("/"))
    for pair in word_set("""
        mile/kilometer pound/kilogram ounce/gram ounce/milliliter inch/centimeter inch/millimeter foot/meter
        gallon/liter cup/milliliter kilocalorie/kilojoule pound/ounce
    """)
]
_SCALES = table("C c = Celsius; F f = Fahrenheit; K = Kelvin; N = north; S = south; E = east; W = west")
_SHAPES = table("² 2 sq = square; ³ 3 cu = cubic")
_LENGTHS = ("meter", "foot", "inch", "yard", "mile")

_AMOUNT = rf"(?P<amount>{NUMBER}(?:(?: \d\d?)?/\d\d?(?!\d))?(?: thousand)?)"
_POWER = r"(?:\^?(?P<power>[23²³]))?"
_MEASURE = (
    rf"{_AMOUNT}(?P<joint>[ -]?)(?:(?P<shape>sq|cu)\.? ?)?(?P<symbol>in\.(?= [a-z])|[A-Za-zµμΩ]{{1,5}}+){_POWER}"
    r"(?![\w'])(?:\.(?= [a-z]|[,;]))?"
)
_SUFFIX = r"%|°[CF]?|[A-Za-zµμΩ]{1,4}\b|\""
_TIMED = re.compile(
    r"\b(?:takes?|took|wait|lasts?|for|every|after|rest|lap in|time of|pace of|ran \w+ in) (?:about )?(?:\d+ to )?$"
)
_TAKES_TIME = re.compile(
    r"(?i)\b(?:ferry|train|bus|flight|walk|drive|ride|bake|cook|boil|simmer|delay|oven|layover"
    r"|roast|proof|knead|steep|hop|wait|late|rest|stir|chill|soak|steam)\b"
)
_HEATS = re.compile(r"(?i)\b(?:oven|bak(?:e|ing)|roast|(?:pre)?heat|cook|smoke|fry|temp)\w*\b.* (?:at|to|of|around) $")
_RATES = (
    r"(?:milligram|microgram|unit|millimole)s? ?/ ?[\d.]+ (?:milliliter|liter|kilogram|hour|day|teaspoon)"
    r"|(?:gram|liter|calorie|watt hour|dollar|euro|pound|cent)s? ?/ ?100 (?:gram|milli|kilom|mile)|[a-z] ?/ ?24 hour"
)


def _measure(match: re.Match[str]) -> str:
    name, shape = UNITS.get(match["symbol"]), _SHAPES.get(match["power"] or match["shape"])
    if not name or not is_unit(match["symbol"], match) or (shape and not name.endswith(_LENGTHS)):
        return match[0]
    name = f"{shape} {name}" if shape else name
    return f"{match['amount']} {name}" if match["joint"] == "-" else counted(match["amount"], name, match)


def _range_of_measures(match: re.Match[str]) -> str:
    first, unit, dash, other_unit = match.groups()
    are_units = " " not in dash and unit in UNITS and other_unit in UNITS and len(unit + other_unit) > 2
    is_range = unit == other_unit or are_units or {unit, other_unit} == {"AM", "PM"} or unit[0] == other_unit[0] == "°"
    is_range |= {unit, other_unit} <= {"st", "nd", "rd", "th"}
    return first + range_word(match) if is_range else match[0]


def _degrees(match: re.Match[str]) -> str:
    return f"{counted(match['amount'], 'degree', match)} {_SCALES.get(match['scale'], '')} "


def _starred_degrees(match: re.Match[str]) -> str:
    return _degrees(match) if _HEATS.search(before(match, 50)) else match[0]


def _inches(match: re.Match[str]) -> str:
    """The same sign closes a quotation, and counts seconds."""
    in_quotation = re.search(r'(?:^|\s)"[^"]*$', before(match, 300))
    is_time = before(match).endswith("'") or (_TIMED.search(before(match)) and not after(match)[1:2].isalpha())
    return match[0] if in_quotation or is_time else counted(match["amount"], "inch", match) + " "


def _is_duration(match: re.Match[str]) -> bool:
    is_size = match[2] or re.match(r" ?x| (?:long|wide|tall|high|deep|of|from)\b| by \d", after(match))
    return not is_size and bool(_TAKES_TIME.search(before(match, 40) + after(match)))


def _feet(match: re.Match[str]) -> str:
    if match[2] and _TIMED.search(before(match)) and match[0].endswith('"'):
        return f"{match[1]} min {match[2]} sec "
    is_other = re.search(r"(?<!\w)'", before(match, 40)) or _TIMED.search(before(match)) or _is_duration(match)
    return match[0] if is_other else f"{match[1]} foot {match[2]} " if match[2] else counted(match[1], "foot", match)


def _joined(match: re.Match[str]) -> str:
    """Write a unit of two parts as the one symbol that it has in the table."""
    return {"i": "inlb", "N": "Nm"}.get(match[0][0], "floz" if match[0].endswith("z") else "ftlb")


def _per(match: re.Match[str]) -> str:
    """After a quantity a slash is "per". Without one, "day/night" and "foot/ankle" are choices."""
    divisor, shape = _DIVISORS.get(match["divisor"]), _SHAPES.get(match["power"] or match["shape"], "")
    left = re.split(r"[^\w%]+", before(match, 30).strip())[-1]
    if left.removesuffix("s") in _PAID_OR_MEASURED and match["divisor"].islower() and len(match["divisor"]) > 3:
        is_noun = not re.match(r" ?[\d$€£]", after(match)) and not match["divisor"].endswith("s")
        divisor = divisor or (match["divisor"] if is_noun else None)
    is_counted = re.search(r"\d\S*(?: \w+){0,3} ?$", before(match, 40)) and left not in ("day", "week", "month")
    is_rate = (left in UNITS and len(left) > 1) or left in ("price", "cost") or left.endswith("s")
    is_rate &= left not in ("hours", "days", "weeks", "months") and divisor not in ("child", "adult", "foot", "head")
    if {UNITS.get(left, left.removesuffix("s")), divisor} in _ALTERNATIVES:
        return match[0]
    is_label = left.isdigit() and match["divisor"].isupper() and re.match(r" \d", after(match))  # "CW 190/GW 160"
    is_label = is_label or (match["divisor"] == "m" and left.removesuffix("s") in ("dollar", "euro", "pound"))
    if is_label or (len(match["divisor"]) == 1 and re.fullmatch(r"\d+[a-fh-jl-oq-t]", left)):
        return match[0]
    if not divisor or not (is_counted or is_rate) or (len(left) == 1 and left not in "%0123456789g"):
        return match[0]
    if shape and divisor == "second":
        return f" per second {'squared' if shape == 'square' else 'cubed'}"
    return f" per {shape} {divisor}"


PER = Rule("/", rf"(?<=[\w%]) ?/ ?(?:(?P<shape>sq)\.? ?)?(?P<divisor>[A-Za-zµμ]{{1,10}}+){_POWER}(?!\w)", _per)
RULES = (
    Rule("-–~", rf"(\d ?({_SUFFIX}))( ?[-–~] ?)(?=\d++(?:[.,:']\d++)?+ ?({_SUFFIX}))", _range_of_measures),  # 5%-8%
    Rule(
        "°",
        r"(?<=\d°) ?([\d.]++)'(?: ?([\d.]++)\")?",
        lambda m: f" {m[1]} minutes {m[2] + ' seconds ' if m[2] else ''}",
    ),
    Rule("°", rf"(?P<amount>{NUMBER}) ?°(?: ?(?P<scale>[CFKNSEWcf])\b)?", _degrees),  # 35 °C
    Rule("d", rf"(?P<amount>{NUMBER}) ?deg(?:rees?|s)?\.? ?(?P<scale>[CFcf])\b", _degrees),  # 35 deg C
    Rule(  # 350F
        "CFcf",
        rf"(?P<amount>{NUMBER})[ *]?(?P<scale>[CF]|(?<=\d\d)[cf])\b(?![+#])",
        lambda m: _degrees(m) if is_unit(m["scale"].upper(), m) else m[0],
    ),
    Rule("*", r"(?<![\w.*])(?P<amount>\d{2,3})\*(?=[.,;]?(?: [a-z]{2}|$))(?P<scale>)", _starred_degrees),  # at 230*
    Rule("'", r"(?<![\w'])(\d\d?)'(0\d|1[2-9]|[2-5]\d)\"", r"\1 min \2 sec "),  # No foot has so many inches.
    Rule("'", rf"(?<!')({NUMBER})'(?:[ -]?(1[01]|\d)(?:\"|''|(?![\w/\"]|\.\d))|(?=x\d)|(?![\w']))", _feet),  # 5'11"
    Rule("\"'", rf"{_AMOUNT}(?:\"|'')", _inches),
    Rule("fbz·", r"(?<![A-Za-z])(?:(?:ft|(?<=[\d ])in(?! ))\.?[-·/ ]?lb[sf]?|lbf?[-·. ]?ft|fl\.? ?oz|N·m)\b", _joined),
    Rule("i", rf"{_AMOUNT}in\b(?!-\d)", lambda m: counted(m["amount"], "inch", m)),  # 6in
    Rule("s", r"(?<![\w.,])([2-9]|1\d|2[02-9]) ?st\b(?:(?<=\dst)|(?= \d))", r"\1 stone "),  # but 21st
    Rule("/", r"(?<=[\d ][kKMG])b(?:it)?/s\b", "bps"),  # Mb/s
    Rule("~", r"(?<=\dV)~|(?<=\d V)~", "AC "),
    Rule("k", rf"({NUMBER})k(?=[ -](?:mi|miles?|km|rpm|RPM|ft|lbs)\b)", r"\1 thousand"),
    Rule(DIGITS, _MEASURE, _measure),
    Rule("/", _RATES, lambda m: re.sub(" ?/ ?", " per ", m[0])),  # 125 mg/5 ml
    PER,
    Rule("/", r"(?:(?<=volts)|(?<=amps)|(?<=watts)|(?<=hertz)) ?/ ?(?=[\d.]+ (?:hertz|amp|watt))", ", "),  # 120V/60Hz
    Rule("/", r"(?<=Celsius|renheit) ?/ ?(?=(?:minus )?\d+ degrees|[Gg]as)", " or "),
)
