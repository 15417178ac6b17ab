"""Units of measurement after a number."""

import re

from voicear_text.rules import DIGITS, Rule, after, before, table
from voicear_text.spelling.numbers import NUMBER, counted, follows_article, follows_label, follows_name

_UNITS = table("""
    mm = millimeter; cm = centimeter; km Km kms = kilometer; nm = nanometer; µm μm um = micrometer; m = meter
    ft = foot; in. ins = inch; yd yds = yard; mi = mile; sqft = square foot; sqm = square meter; ha = hectare
    mg = milligram; µg μg ug mcg = microgram; ng = nanogram; g gm gms = gram; kg Kg KG kgs = kilogram
    lb lbs Lb Lbs LB LBS = pound; oz Oz OZ ozs = ounce; floz = fluid ounce; IU = international unit
    ml mL mls = milliliter; cl cL = centiliter; dl dL = deciliter; hl hL = hectoliter; l L ltr = liter
    gal gals = gallon; qt qts = quart; cc = cubic centimeter; bbl = barrel
    tsp Tsp tsps TSP = teaspoon; tbsp Tbsp TBSP tbs Tbs TBS tbsps Tbl tbl = tablespoon
    ns = nanosecond; µs μs = microsecond; ms = millisecond; s sec secs = second; min mins = minute
    h hr hrs Hrs = hour; wk wks = week; mo mos = month; yr yrs = year
    mph MPH = mile per hour; kph kmh = kilometer per hour; mpg MPG = mile per gallon; rpm RPM = revolution per minute
    bpm BPM = beat per minute; fps FPS = frame per second; ppm PPM = part per million; ppb = part per billion
    Hz hz = hertz; kHz KHz khz = kilohertz; MHz Mhz mhz = megahertz; GHz Ghz ghz = gigahertz; dB = decibel
    V = volt; mV = millivolt; kV = kilovolt; VAC = volt AC; VDC = volt DC; A = amp; mA = milliamp
    Ah = amp hour; mAh mah = milliamp hour; W = watt; mW = milliwatt; kW KW kw = kilowatt; MW = megawatt; GW = gigawatt
    Wh = watt hour; kWh KWh kwh = kilowatt hour; MWh = megawatt hour; TWh = terawatt hour; hp = horsepower
    Ω = ohm; kΩ = kilohm; MΩ = megohm; µF μF uF = microfarad; nF = nanofarad; pF = picofarad
    J = joule; kJ = kilojoule; MJ = megajoule; cal Cal = calorie; kcal Kcal kCal = kilocalorie; eV = electronvolt
    N = newton; kN = kilonewton; Nm = newton meter
    ftlb = foot pound; Pa = pascal; hPa = hectopascal; kPa = kilopascal; MPa = megapascal
    atm = atmosphere; mbar = millibar; mmHg = millimeter of mercury; mol = mole; mmol = millimole
    K = kelvin; mSv = millisievert; µSv μSv = microsievert; deg = degree; px = pixel; MP = megapixel; pcs = piece
    kB KB kb Kb = kilobyte; MB mb Mb = megabyte; GB gb Gb = gigabyte; TB Tb = terabyte; PB = petabyte
    KiB = kibibyte; MiB = mebibyte; GiB = gibibyte; kbps Kbps = kilobit per second
    Mbps mbps = megabit per second; Gbps = gigabit per second
""")
_DIVISORS = (
    _UNITS
    | {name: name for name in _UNITS.values()}
    | table("""
    d day = day; person pp = person; night = night; serving = serving; cup = cup; litre = litre; kilo = kilo
    pint = pint; bottle = bottle; acre = acre; ton = ton; share = share; head = head; unit = unit; piece = piece
""")
)
_SCALES = table("""
    C c = Celsius; F f = Fahrenheit; K = Kelvin; P = Plato; L = Lovibond; N = north; S = south; E = east; W = west
""")
_SHAPES = table("² 2 sq = square; ³ 3 cu = cubic")

_AMOUNT = rf"(?P<amount>{NUMBER}(?:(?: \d\d?)?/\d\d?(?!\d))?)"
_POWER = r"(?:\^?(?P<power>[23²³]))?"
_MEASURE = (
    rf"{_AMOUNT}(?P<joint>[ -]?)(?:(?P<shape>sq|cu)\.? ?)?(?P<symbol>in\.(?= [a-z])|[A-Za-zµμΩ]{{1,5}}+){_POWER}"
    r"(?![\w'])(?:\.(?= [a-z]|[,;]))?"
)
_TIMED = re.compile(r"\b(?:takes?|took|wait|lasts?) (?:about |for )?$")


def _measure(match: re.Match[str]) -> str:
    symbol = match["symbol"]
    if symbol not in _UNITS or (len(symbol) == 1 and not _is_one_letter_unit(match)):
        return match[0]
    name = "minute" if symbol == "m" and _TIMED.search(before(match)) else _UNITS[symbol]
    if shape := _SHAPES.get(match["power"] or match["shape"]):
        name = f"{shape} {name}"
    return f"{match['amount']} {name}" if match["joint"] == "-" else counted(match["amount"], name, match)


def _is_one_letter_unit(match: re.Match[str]) -> bool:
    """A single letter is as often a decade ("the 90s"), a model ("iPhone 5s"), a network ("3g") or a variable."""
    symbol, spaced, following = match["symbol"], bool(match["joint"]), after(match)
    if follows_label(match) or re.match(r"[.-][a-zA-Z]| ?\^|[=+]", following):
        return False
    if symbol == "s":
        timed = _TIMED.search(before(match)) or re.search(r"\b(?:for|after|every|about|within|than) $", before(match))
        return bool(spaced or timed or "." in match["amount"])
    if symbol == "K":
        return spaced
    if symbol in "AN" and spaced:
        return not re.match(" [a-zA-Z]", following) or follows_article(match)
    if symbol == "m":
        return not re.match(" (?:people|users|dollars|pounds|euros|years|views|copies)", following)
    if symbol == "g" and len(match["amount"]) == 1:
        return not re.search(r"\d[gG]/$", before(match)) and not re.match(
            r"/\d[gG]| (?:network|data|conn|signal|lte|mode|cover|sim)", following
        )
    return not (symbol.isupper() and follows_name(match))


def _degrees(match: re.Match[str]) -> str:
    return f"{counted(match['amount'], 'degree', match)} {_SCALES.get(match['scale'], '')}"


def _bare_temperature(match: re.Match[str]) -> str:
    """Without a degree sign, "2C" and "200c" are temperatures only after a word such as "at"."""
    doubtful = len(match["amount"]) == 1 or match["scale"].islower()
    placed = re.search(r"\b(?:at|to|below|above|minus) $", before(match))
    return match[0] if follows_label(match) or follows_name(match) or (doubtful and not placed) else _degrees(match)


def _inches(match: re.Match[str]) -> str:
    """The same sign closes a quotation, so it means inches only where none is open."""
    in_quotation = re.search(r'(?:^|\s)"[^"]*$', before(match, 300))
    return match[0] if in_quotation else counted(match["amount"], "inch", match) + " "


def _feet(match: re.Match[str]) -> str:
    return match[0] if re.search(r"(?<!\w)'", before(match, 40)) else counted(match[1], "foot", match)


def _per(match: re.Match[str]) -> str:
    divisor, shape = _DIVISORS.get(match["divisor"]), _SHAPES.get(match["power"], "")
    if not divisor or not re.search(r"\d", before(match, 40)):
        return match[0]
    if shape and divisor == "second":
        return f" per second {'squared' if shape == 'square' else 'cubed'}"
    return f" per {shape} {divisor}"


RULES = (
    Rule("°", rf"(?P<amount>{NUMBER}) ?°(?: ?(?P<scale>[CFKPLNSEWcf])\b)?", _degrees),  # 35 °C
    Rule("d", rf"(?P<amount>{NUMBER}) ?deg(?:rees?|s)?\.? ?(?P<scale>[CFcf])\b", _degrees),  # 35 deg C
    Rule("CFcf", rf"(?P<amount>{NUMBER})[ *]?(?P<scale>[CFcf])\b(?![+#]|-[A-Za-z])", _bare_temperature),  # 350F
    Rule("'", r"(?<![\w'])(\d+)' ?(\d\d?)(?!\d)(?:\"|'')?", r"\1 foot \2 "),  # 5'11"
    Rule("\"'", rf"{_AMOUNT}(?:\"|'')", _inches),
    Rule("'", rf"({NUMBER})'(?![\w'])", _feet),
    Rule("i", rf"{_AMOUNT}in\b", lambda m: counted(m["amount"], "inch", m)),  # 6in
    Rule("u", r"(?<=\d)us\b", "µs"),
    Rule("f", r"\bft\.?[-· ]?lb[sf]?\b", "ftlb"),
    Rule("z", r"\bfl\.? ?oz\b", "floz"),
    Rule("/", r"(?<=[\d ][kKMG])b(?:it)?/s\b", "bps"),  # Mb/s
    Rule(DIGITS, _MEASURE, _measure),
    Rule("/", rf"(?<=[a-z\d%]) ?/ ?(?P<divisor>[A-Za-z]{{1,10}}+){_POWER}(?!\w)", _per),  # 30 km/h
    Rule("/", r"(?<=[a-z]s) ?/ ?(?=10+ [a-z])", " per "),  # 5 g/100 ml
    Rule("/", r"(?:(?<=volts)|(?<=amps)|(?<=watts)|(?<=hertz)) ?/ ?(?=[\d.]+ (?:hertz|amp|watt))", ", "),  # 120V/60Hz
)
