"""The names of units of measurement and of currencies."""

from voicear_text.rules import table

UNITS = table("""
    mm = millimeter; cm = centimeter; km Km kms = kilometer; nm = nanometer; µm μm um = micrometer; m = meter
    ft = foot; in. ins = inch; yd yds = yard; mi = mile; sqft = square foot; sqm = square meter; ha = hectare
    mg = milligram; µg μg ug mcg = microgram; ng = nanogram; g gm gms = gram; kg Kg KG kgs = kilogram
    lb lbs Lb Lbs LB LBS = pound; oz Oz OZ ozs = ounce; floz = fluid ounce; IU = international unit
    ml mL ML mls = milliliter; cl cL = centiliter; dl dL = deciliter; hl hL = hectoliter; l L ltr = liter
    gal gals = gallon; qt qts = quart; cc = cubic centimeter; bbl = barrel
    tsp Tsp tsps TSP = teaspoon; tbsp Tbsp TBSP tbs Tbs TBS tbsps Tbl tbl = tablespoon
    ns = nanosecond; µs μs = microsecond; ms = millisecond; s sec secs = second; min mins = minute
    h hr hrs Hrs = hour; wk wks = week; mo mos = month; yr yrs = year
    mph MPH = mile per hour; kph kmh = kilometer per hour; mpg MPG = mile per gallon; rpm RPM = revolution per minute
    bpm BPM = beat per minute; fps FPS = frame per second; ppm PPM = part per million; ppb = part per billion
    Hz hz = hertz; kHz KHz khz = kilohertz; MHz Mhz mhz = megahertz; GHz Ghz ghz = gigahertz; dB = decibel
    V = volt; mV = millivolt; kV = kilovolt; VAC = volt AC; VDC = volt DC; A = amp; mA = milliamp
    Ah = amp hour; mAh mah = milliamp hour; W = watt; mW = milliwatt; kW KW kw = kilowatt; MW = megawatt; GW = gigawatt
    Wh = watt hour; kWh KWh kwh = kilowatt hour; MWh = megawatt hour; TWh = terawatt hour; hp HP = horsepower
    Ω = ohm; kΩ = kilohm; MΩ = megohm; µF μF uF = microfarad; nF = nanofarad; pF = picofarad
    J = joule; kJ = kilojoule; MJ = megajoule; cal Cal = calorie; kcal Kcal kCal = kilocalorie; eV = electronvolt
    N = newton; kN = kilonewton; Nm = newton meter; Pa = pascal; hPa = hectopascal; kPa = kilopascal; MPa = megapascal
    atm = atmosphere; mbar = millibar; mmHg = millimeter of mercury; mol = mole; mmol = millimole
    mSv = millisievert; µSv μSv = microsievert; deg = degree; px = pixel; MP = megapixel; pcs = piece
    kB KB kb Kb = kilobyte; MB mb Mb = megabyte; GB gb Gb = gigabyte; TB Tb = terabyte; PB = petabyte
    KiB = kibibyte; MiB = mebibyte; GiB = gibibyte; kbps Kbps = kilobit per second
    Mbps mbps = megabit per second; Gbps = gigabit per second
""")
DIVISORS = (
    UNITS
    | {name: name for name in UNITS.values()}
    | table("""
    d day = day; person pp = person; night = night; serving = serving; cup = cup; litre = litre; kilo = kilo
    pint = pint; bottle = bottle; acre = acre; ton = ton; share = share; head = head; unit = unit; piece = piece
""")
)

CURRENCY_SIGNS = table("""
    $ = dollar; US$ = US dollar; A$ AU$ = Australian dollar; C$ CA$ = Canadian dollar; NZ$ = New Zealand dollar
    HK$ = Hong Kong dollar; S$ = Singapore dollar; R$ = real; € = euro; £ = pound; ¥ = yen; ₹ Rs Rs. = rupee
    ₽ = ruble; ₩ = won; ₪ = shekel; ₺ = lira; ฿ = baht; ₿ = bitcoin; ₳ = ada; ¢ = cent
""")
CURRENCY_CODES = table("""
    USD = US dollar; EUR = euro; GBP = British pound; JPY = yen; CHF = Swiss franc; CAD = Canadian dollar
    AUD = Australian dollar; NZD = New Zealand dollar; HKD = Hong Kong dollar; SGD = Singapore dollar
    INR = rupee; CNY RMB = yuan; THB = baht
""")

_PLURALS = table("foot = feet; inch = inches; real = reais")
_UNCHANGING = ("hertz", "horsepower", "yen", "won", "baht", "yuan", "ada", "lira", "bitcoin")


def plural(name: str) -> str:
    """Put the right word of a name into the plural: "miles per hour", "square feet"."""
    for joint in (" per ", " of ", " AC", " DC"):
        head, found, rest = name.partition(joint)
        if found:
            return plural(head) + found + rest
    first, space, last = name.rpartition(" ")
    return name if last.endswith(_UNCHANGING) else first + space + _PLURALS.get(last, last + "s")
