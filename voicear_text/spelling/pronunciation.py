"""Respell what is right for a reader, but what a synthetic voice says wrongly. Only audio uses this."""

from voicear_text.rules import DIGITS, Rule, any_of, rewrite, table

_ROMAN = table("II = 2; III = 3; IV = 4; VI = 6; VII = 7; VIII = 8; IX = 9; XI = 11; XII = 12; XIII = 13; XIV = 14")
_DECADES = table("""
    2 = twenties; 3 = thirties; 4 = forties; 5 = fifties; 6 = sixties; 7 = seventies; 8 = eighties; 9 = nineties
""")
_BEFORE_YEAR = r"(?:[Ii]n|[Ss]ince|[Uu]ntil|[Ff]rom|[Bb]y|of|the|early|late|\d,|[A-Z][a-z]+|to|and)"
_RULES = (
    Rule("[", r"\[", " "),  # Piper takes what stands in double square brackets as phonemes.
    Rule("1", rf"\b({_BEFORE_YEAR}) (1[1-9])([1-9]\d)(?=s?\b(?![.,]\d| [a-z]+[^aisu]s\b))", r"\1 \2 \3"),  # years
    Rule(DIGITS, r"\b([2-9])0s\b", lambda m: _DECADES[m[1]]),
    Rule("IV", rf"\b([A-Z][a-z]{{2,}}) ({any_of(_ROMAN)})\b", lambda m: f"{m[1]} {_ROMAN[m[2]]}"),  # World War II
    Rule("I", rf"\b(?!IV|VI\b|XI\b){any_of(_ROMAN)}\b", lambda m: _ROMAN[m[0]]),  # numerals that are no words
    Rule("-", r"\b\d{3}-\d{4}\b", lambda m: " ".join(m[0].replace("-", ","))),  # a telephone number
    Rule("-", r"(?<=\d)-(?=\d)", " "),
)


def respell(text: str) -> str:
    return rewrite(text, _RULES)
