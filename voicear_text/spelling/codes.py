"""Names made of letters and digits, such as "q4-6h" and "23V-458", of which no part is a quantity."""

import re

from voicear_text.rules import DIGITS, any_of
from voicear_text.spelling.money import CURRENCY_CODES

# To a pattern these are part of a word, but no digits.
_HIDDEN = "⓿⓵⓶⓷⓸⓹⓺⓻⓼⓽"
_HIDE, _SHOW = str.maketrans(DIGITS, _HIDDEN), str.maketrans(_HIDDEN, DIGITS)

_TOKEN = re.compile(
    r"(?<![^\W_]|[°$€£])(?<!\d[,.])(?=[\w.,-]{0,40}?[A-Za-z][.-]?\d)[A-Za-z\d]++(?:(?:[.-]"
    r"|(?<=\d),(?=\d))[A-Za-z\d]++)*+"
)
_NUMBER = r"\d++(?:[.,]\d++)*+"
_OPENING = rf"{any_of(CURRENCY_CODES)}|Rs\.?|[Nn]o\.|x|(?:UTC|GMT|[a-z]{{2,}}+|[A-Z][a-z]{{2,}}+)[.-]"
_QUANTITY = re.compile(
    rf"(?:{_OPENING})?{_NUMBER}(?:(?:[a-z]{{0,2}}x|X(?!\d[A-Z]\b)|[eE]-?|-|h(?!\d\d-)){_NUMBER})*+"  # 9x13, 1e-5, 1h30
    rf"(?:[A-Za-z]++(?:(?<=[mt])[23])?(?:[.-][A-Za-z]++)*+(?:-{_NUMBER}[A-Za-z.]++)?)?"  # 5m2, 5mg-10mg
    r"|(?:[cmk]?m|ft|in)[23]|[a-z]-\d|[\d.]++(?i:[ap]m)-[\d.]++|\d+ft\d+(?:in)?|\d+h\d+m(?:in)?"
)


def hide_codes(text: str) -> str:
    """Hide the digits of each token that is not a quantity from end to end, so that no rule rewrites half of it."""
    return _TOKEN.sub(lambda token: token[0] if _QUANTITY.fullmatch(token[0]) else token[0].translate(_HIDE), text)


def show_codes(text: str) -> str:
    return text if text.isascii() else text.translate(_SHOW)
