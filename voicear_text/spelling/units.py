"""The names of units. A symbol with a second reading is a unit only where a word nearby says so."""

import re

from voicear_text.rules import after, before, table
from voicear_text.spelling.numbers import follows_label

UNITS = table("""
    mm = millimeter; cm = centimeter; km Km kms = kilometer; nm = nanometer; µm μm um = micrometer; m = meter
    ft = foot; in. = inch; yd yds = yard; mi = mile; sqft = square foot; sqm = square meter; ha = hectare
    mg = milligram; µg μg ug mcg = microgram; ng = nanogram; g gm gms = gram; kg Kg KG kgs = kilogram
    lb lbs Lb Lbs LB LBS = pound; oz Oz OZ ozs = ounce; floz = fluid ounce; IU = international unit
    ml mL mls = milliliter; cl cL = centiliter; dl dL = deciliter; hl hL = hectoliter; l L ltr = liter
    µl μl µL μL = microliter; gal gals = gallon; qt qts = quart; cc = cubic centimeter; bbl = barrel
    tsp Tsp tsps = teaspoon; tbsp Tbsp TBSP tbs Tbs tbsps Tbl tbl = tablespoon
    ns = nanosecond; µs μs = microsecond; ms = millisecond; s sec secs = second; min mins = minute
    h hr hrs Hrs = hour; wk wks = week; mo mos mths = month; yr yrs = year
    mph MPH = mile per hour; kph kmh = kilometer per hour; mpg MPG = mile per gallon; rpm RPM = revolution per minute
    Hz hz = hertz; kHz KHz khz = kilohertz; MHz Mhz mhz = megahertz; GHz Ghz ghz = gigahertz; dB = decibel
    V = volt; mV = millivolt; kV = kilovolt; VAC = volt AC; VDC = volt DC; A = amp; mA = milliamp
    µA μA uA = microamp; Ah = amp hour; mAh mah = milliamp hour; W = watt; mW = milliwatt; kW KW kw = kilowatt
    MW = megawatt; GW = gigawatt; Wh = watt hour; kWh KWh kwh = kilowatt hour; MWh = megawatt hour
    TWh = terawatt hour; hp = horsepower; Ω = ohm; mΩ = milliohm; kΩ KΩ = kilohm; MΩ = megohm
    µF μF uF = microfarad; nF = nanofarad; pF = picofarad; µH μH uH = microhenry; mH = millihenry
    kJ = kilojoule; MJ = megajoule; cal Cal = calorie; kcal Kcal kCal = kilocalorie; eV = electronvolt
    kN = kilonewton; Nm = newton meter; ftlb = foot pound; inlb = inch pound; Pa = pascal; hPa = hectopascal
    kPa = kilopascal; MPa = megapascal; psi = PSI; mbar = millibar; mmHg = millimeter of mercury; mol = mole
    mmol = millimole; µmol μmol umol = micromole; nmol = nanomole; mEq = milliequivalent; ppb = part per billion
    mSv = millisievert; µSv μSv = microsievert; deg = degree; px = pixel; pcs = piece
    kB KB = kilobyte; MB = megabyte; GB gb = gigabyte; TB = terabyte; KiB = kibibyte; MiB = mebibyte
    GiB = gibibyte; kbps Kbps = kilobit per second; Mbps mbps = megabit per second; Gbps = gigabit per second
""")

# What must stand near each symbol. The symbol's own place is written "#", with its number.
_CUES = {
    "m": r"#(?:/s|\^?[23²³]| (?:long|tall|high|deep|wide|across|apart|above|below|underwater|ascent|cable|rope|pool)\b)"
    r"|\b(?:depth|height|altitude|elevation|length|width|distance|radius) (?:of |is )?(?:about )?#|(?:sq|cu)\.? ?#",
    "s": r"\b(?:takes?|took|wait|lasts?|for|after|every|within|rest) (?:about )?#(?! (?:music|style|kids))|#/[a-z]",
    "A": r"(?i)\b(?:fuse|breaker|circuit|current|draw|charg|supply|socket|outlet|rated|volt|watt|amp|wir(?:e|ing)"
    r"|relay|AWG|adapter|alternator|load|motor)|\d ?[VW]\b",
    "L": r"(?i)#/|# of\b|water|bottle|tank|oil|\bpot\b|\bbag|pack|fluid|milk|stock|drink|batch"
    r"|engine|diesel|fuel|coolant|petrol|turbo|keg|\bjug|capacity|volume",
    "nm": r"(?i)wavelength|light|laser|\bUV|\bLED|process|chip",
    "C": r"(?i)temp|oven|bak(?:e|ing)|roast|heat|cook|fry|\boil|boil|water|fridge|freez|chill|cool|cold|warm|hot\b"
    r"|stor(?:e|age)|fever|ferment|proof|\bfan\b|weather|thermo|gas mark|minus #|\b(?:at|to"
    r"|below|above) (?:\d+ to )?#|degrees \w+ ?/ ?#",
}
_CUES["F"] = _CUES["C"]
_OTHER_READINGS = {
    "W": r"#(?:-\d|\.? (?:\d+(?:st|nd|rd|th|L)\b|[A-Z][a-z]))|\b[NS],? #|\dN,? #|R ?\d\d #"
    r"|(?i:\boil\b|waist|jeans|t[iy]res?\b|pregnan|weeks|\bgear|diff\b)",
    "L": r"\dW ?[x/]? ?#|(?i:jeans|jacket|suit\b|rupee|lakh)",
    "V": r"(?i)# (?:engine|head)|valve|R ?\d\d #|\.\d ?L #",
    "min": r"#,? (?:and |/ ?)?[\d.]+ max",
    "g": r"(?i)needle|cannula|gauge|# wire|network|signal|\blte\b|\bsim\b|phone|\bdata\b|wi-?fi"
    r"|\bforce|accelerat|\bpull",
    "h": r"\b(?:at|until|from) #|[Oo]pen (?:#.{0,4}\d|\w+ to #)",
    "A": r"(?i)\bseat|\bbra\b",
    "C": r"(?i)charg|\brate|\bseat|\bsit|\blipo"
    r"|#\.? (?:of )?(?:flour|sugar|water|milk|rice|oil|broth|stock|cold|warm|hot|boil)",
    "TB": r"(?i)#\.? (?:of )?(?:butter|flour|sugar|oil|olive|milk|water|salt|honey|soy|vinegar|lemon|tests?)\b",
    "F": r"(?i)capacitor|# (?:at|of|in) (?:the )?airport|\bterminals?\b|\b\d[A-E] (?:to|and|or) #|\bseat|catheter"
    r"|\bfloor|\bbra\b|\d\dM\b"
    r"|\b(?:I'm|am|me|I|she's|wife|mom|mum|sister|daughter|\w*friend|partner|patient),? (?:is )?(?:a )?#",
}
_THING = re.compile(r" (?!(?:and|or|to|in|on|at|for|with\w*|is|if|but|\w+er|outside|overnight)\b)[a-z]")


def is_unit(symbol: str, match: re.Match[str]) -> bool:
    """Say whether the symbol after the matched number can only be a unit, and no seat, grade, model or variable."""
    if len(symbol) > 1 and symbol not in _CUES and symbol not in _OTHER_READINGS:
        return True
    if symbol == "s" and (before(match).endswith((" by ", " times ")) or re.search(r"\.\d\ds", match[0])):
        return False
    is_few = re.match(r"[1-9](?:\.\d+)? ?C", match[0]) and not before(match).endswith("minus ")
    if symbol == "C" and is_few and (before(match).endswith("/") or _THING.match(after(match))):
        return False  # cups
    if symbol == "L" and after(match).startswith(" egg"):
        return False
    if symbol in ("L", "s") and re.search(r"[./ ]\d*[ Ls]", match[0]):  # No seat or decade has a fraction or a space.
        return True
    if follows_label(match) or re.match(r"\.[a-zA-Z]|-[a-zA-Z]\b| ?\^|=", after(match)):
        return False
    parts = match.groupdict("")
    nearby = f"{before(match, 80)}{parts.get('shape', '')}#{parts.get('power', '')}{after(match, 60)}"
    cue, other = _CUES.get(symbol), _OTHER_READINGS.get(symbol)
    return (not cue or bool(re.search(cue, nearby))) and not (other and re.search(other, nearby))
