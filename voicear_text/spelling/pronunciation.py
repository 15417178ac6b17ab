"""Respell what is right for a reader, but what a synthetic voice says wrongly. Only audio uses this."""

from voicear_text.rules import DIGITS, Rule, any_of, rewrite, table

_ROMAN = table("II = 2; III = 3; IV = 4; VI = 6; VII = 7; VIII = 8; IX = 9; XI = 11; XII = 12; XIII = 13; XIV = 14")
_DECADES = table("""
    2 = twenties; 3 = thirties; 4 = forties; 5 = fifties; 6 = sixties; 7 = seventies; 8 = eighties; 9 = nineties
""")
_BEFORE_YEAR = r"(?:[Ii]n|[Ss]ince|[Uu]ntil|[Ff]rom|[Bb]y|of|the|early|late|\d,|[A-Z][a-z]+|to|and)"
_BEFORE_DECADE = r"\b(?:[Tt]he|early|late|mid|my|your|his|her|their|1[1-9])[ -]'?"
_NUMBERED = r"(?i:part|chapter|volume|book|act|type|stage|class|phase|grade|title|schedule|mark|Henry|George|Edward)"
_RULES = (
    Rule("[", r"\[", " "),  # Piper takes what stands in double square brackets as phonemes.
    Rule("1", rf"\b({_BEFORE_YEAR}) (1[1-9])([1-9]\d)(?=s?\b(?![.,]\d| [a-z]+[^aisu]s\b))", r"\1 \2 \3"),  # years
    Rule(DIGITS, rf"({_BEFORE_DECADE})([2-9])0s\b(?! (?:timer|rest|mark|delay))", lambda m: m[1] + _DECADES[m[2]]),
    Rule("IV", rf"\b({_NUMBERED}) ({any_of(_ROMAN)})\b", lambda m: f"{m[1]} {_ROMAN[m[2]]}"),  # stage IV
    Rule("I", rf"\b(?!IV|VI\b|XI\b){any_of(_ROMAN)}\b", lambda m: _ROMAN[m[0]]),  # numerals that are no words
    Rule("V", r"\bIV\b", "I.V."),  # The voice would say "Roman four".
    Rule("-", r"\b\d{3}-\d{4}\b", lambda m: " ".join(m[0].replace("-", ","))),  # a telephone number
    Rule("-", r"(?<=\d)-(?=\d)", " "),
)


def respell(text: str) -> str:
    return rewrite(text, _RULES)
