"""The few kinds of remark in brackets that are known to say nothing to a listener."""

import re

from voicear_text.reading.inserts import GAPS
from voicear_text.rules import any_of, table

_MAX_CHARS = 160
_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec|Spring|Summer|Autumn|Fall|Winter)"
_AUTHOR = rf"(?!{_MONTH})[A-Z][^\W\d]+(?:-\w+)?"
_PAGES = r"(?:pp?|pg)\.? ?\d+(?: ?[-–] ?\d+)?"
_WORK = rf"{_AUTHOR}(?:(?:, {_AUTHOR})*,? (?:&|and) {_AUTHOR},?|,? et\.? al\.?,?|,) (?:1[6-9]|20)\d\d[a-z]?"
_CITATION = re.compile(rf"(?:(?:see|e\.g\.|cf\.),? )?(?:{_WORK}(?:[,:] ?{_PAGES})?(?:; )?)+|{_PAGES}|\^\w+")

_PLACE = (
    rf"(?:[{GAPS}]|here|there|this|these|below|above|links?|sources?|src|ref(?:erence)?s?"
    rf"|citation|pdf|docs|wiki(?:pedia)?"
    r"|(?:foot)?notes?|comments?|answers?|questions?|posts?|articles?|pages?|papers?|threads?|videos?|images?|edit"
    r"|pictures?|pics?|photos?|screenshots?|diagrams?|fig(?:ure)?|tables?|charts?|graphs?|sections?|chapters?)"
)
_AROUND_PLACE = (
    r"(?:see|also|cf|e\.?g|i\.?e|for|example|instance|more|details?|info(?:rmation)?|as|in|at|on|from|via|per|to|of|and"
    r"|or|the|an?|my|your|other|that|like|such|seen|shown|described|mentioned|noted|explained"
    r"|discussed|stated|found|linked"
    r"|pictured|taken|read|check|click|related|original|full|credit|\w+'s|\d\d?(?:\.\d+)*)"
)
_POINTER = re.compile(
    rf"(?=.*?(?<!\w){_PLACE}(?!\w))(?:(?:{_PLACE}|{_AROUND_PLACE})(?!\w)[ ,.:;!\"-]*+)++", re.IGNORECASE
)
_ASKS_TO_LOOK = re.compile(
    rf"[{GAPS}]|\b(?:see|seen|shown|cf|here|below|above|sources?|src|link|ref\w*|wiki\w*|pdf|citation|pictured)\b",
    re.IGNORECASE,
)
_GIVES_A_LIMIT = re.compile(
    r"(?i)\b(?:above|below|ref\w*|credit|source)\W{1,3}\d|^(?:at )?(?:or|and|from) (?:above"
    r"|below)$|^(?:at|in|on|to) .*\d"
)
_OWNED = re.compile(r"(?i)\b(?:my|our|his|her|mine)(?: \S+){0,2} ?$")
_ABOUT_THE_TEXT = re.compile(
    r"sic!?|citation needed|edit(?:ed)?|(?:no )?pun (?:not )?intended|(?:sources?|credits?|ref): .*"
    r"|\w+ link here"
    r"|(?:my |all )?(?:emphas[ie]s|bold(?:ing)?|italics|highlighting)(?: (?:is |are )?(?:mine|added|by me))?\.?",
    re.IGNORECASE,
)

# Each unit's size in metres, grams, litres, kilometres an hour or kilopascals.
_SIZES = table("""
    mm millimeter = m 0.001; cm centimeter = m 0.01; m meter metre = m 1; km kilometer kilometre = m 1000
    in inch inche " = m 0.0254; ft foot feet ' = m 0.3048; yd yard = m 0.9144; mi mile = m 1609
    g gram = g 1; kg kilo kilogram = g 1000; oz ounce = g 28.35; lb pound = g 453.6
    ml milliliter = l 0.001; l liter litre = l 1; tsp teaspoon = l 0.005; tbsp tablespoon = l 0.015; cup = l 0.24
    pint = l 0.52; qt quart = l 0.95; gal gallon = l 4.1; mph = v 1.609; km/h kph = v 1; psi = p 6.895; bar = p 100
    kpa = p 1; c celsius = t 1; f fahrenheit = t 0
""")
_AMOUNT = r"[-−]?\d+(?:,\d{3})*(?:\.\d+)?"
_QUANTITY = rf"(?:({_AMOUNT}) ?(?:-|–|to) ?)?({_AMOUNT}) ?(?:°|degrees?)? ?({any_of(_SIZES)})s?\.?"
_QUANTITY_BEFORE = re.compile(rf"(?<![\w/.,]){_QUANTITY} ?$", re.IGNORECASE)
_QUANTITY_ALONE = re.compile(rf"(?:or )?(?:about |around |roughly |approx\.? |[~≈] ?)?{_QUANTITY}", re.IGNORECASE)
_NUMBER_WORDS = table("1 = one; 2 = two; 3 = three; 4 = four; 5 = five; 6 = six; 7 = seven; 8 = eight; 9 = nine")


def says_nothing(aside: str, before: str) -> bool:
    """Say whether the aside is a citation, points at what only a reader has, or repeats the text `before` it."""
    if not aside.strip(f" .,;:!?'\"_()[]{GAPS}"):
        return True
    if len(aside) > _MAX_CHARS or _GIVES_A_LIMIT.search(aside):
        return False
    return bool(
        (_POINTER.fullmatch(aside) and _ASKS_TO_LOOK.search(aside))
        or (_CITATION.fullmatch(aside) and not _OWNED.search(before))
        or _ABOUT_THE_TEXT.fullmatch(aside)
        or (re.fullmatch(r"\d{4}[a-z]?", aside) and before.rstrip("., ").endswith("et al"))
        or (aside in _NUMBER_WORDS and before.lower().split()[-1:] == [_NUMBER_WORDS[aside]])
        or _is_acronym(aside, before)
        or _is_conversion(aside, before)
    )


def _is_acronym(aside: str, before: str) -> bool:
    letters = aside.strip('"').removesuffix("s")
    if not (1 < len(letters) < 9 and letters.isalpha() and letters.isupper()):
        return False
    words = re.findall(r"[^\W\d]+(?:'s)?", before)
    main_words = [word for word in words if word not in ("of", "and", "for", "the", "on", "in", "to")]
    return any("".join(word[0] for word in each).upper().endswith(letters) for each in (words, main_words))


def _is_conversion(aside: str, before: str) -> bool:
    """The numbers must agree, as "200 C (180 C)" and "2 m (10 cm)" are two facts each."""
    second = _QUANTITY_ALONE.fullmatch(aside)
    first = second and _QUANTITY_BEFORE.search(before[-30:])
    if not first or not second or _SIZES[first[3].lower()] == _SIZES[second[3].lower()]:
        return False
    (kind, values), (other_kind, others) = _in_base_units(first), _in_base_units(second)
    if kind != other_kind or len(values) != len(others):
        return False
    slack = 0.025 if kind == "t" else 0.12
    return all(abs(value - other) <= slack * abs(value) for value, other in zip(values, others, strict=True))


def _in_base_units(quantity: re.Match[str]) -> tuple[str, list[float]]:
    kind, size = _SIZES[quantity[3].lower()].split()
    numbers = [float(number.replace(",", "").replace("−", "-")) for number in quantity.groups()[:2] if number]
    if kind == "t":
        return kind, [273 + (number if size == "1" else (number - 32) / 1.8) for number in numbers]
    return kind, [number * float(size) for number in numbers]
