"""The signs that no rule has read. Each is said by its name, unless it is known to be noise."""

import re
import unicodedata

from voicear_text.reading.inserts import GAPS
from voicear_text.rules import after, before, table

_NAMES = table("""
    # = hash; * = star; ~ ∼ = tilde; ^ = caret; / ∕ = slash; \\ = backslash; ‖ ∥ = parallel to; ⎓ = DC; ‴ = triple prime
    ✓ ✔ ✅ ☑ = check; ❌ ✗ ✘ ✖ ❎ ☒ 🚫 ⛔ = no; 👎 = thumbs down; ☠ = danger; ♀ = female; ♂ = male; ⬆ ▲ = up; ⬇ ▼ = down
    ➕ = plus; ➖ = minus; ℞ = prescription; ‱ = per ten thousand
""")
_LEFTOVER = re.compile(f"[^A-Za-z0-9 .,;:!?'\"{GAPS}-]")
# Brackets, accents, the marks of notes, lines, boxes, bullets and pictures.
_NOISE = re.compile("[_`†‡ℹ¦\u2500-\u27bf\u2800-\u28ff\u2b00-\u2bff\ufffc\ufffd\U0001f000-\U0001faff]")
PICTURE = (
    rf"(?![{''.join(sign for sign in _NAMES if not sign.isascii())}])[\u2600-\u266c\u2700-\u27bf\U0001f000-\U0001faff]"
)
"""An emoji that stands for no word."""


def name_the_rest(text: str) -> str:
    """Keep letters and digits of any script, and name signs and lone Greek letters."""
    return _LEFTOVER.sub(_name, text)


def _is_markup(match: re.Match[str]) -> bool:
    """Emphasis that was never closed, a note's star, a heading's hash, or a sign that trails or points."""
    left, right = before(match).rstrip(match[0]), after(match).lstrip(match[0])
    if not left.strip() and not right[:1].isdigit() and match[0] != "/":
        return True
    if match[0] == "/":
        return bool(re.search(r"(?:[a-z]{4}|[.!?] ?)$", left)) and right[:1] in ",.;"
    if match[0] == "*":
        return bool(re.search(r"(?:[A-Za-z]{2}|percent |[.,:;!?\"] ?)$", left) or right[:1].isalpha())
    if match[0] in "~\\":
        return not right.strip(" .!?")
    return match[0] == "^" and not (left.rstrip()[-1:].isalnum() and right.lstrip()[:1].isalnum())


def _name(match: re.Match[str]) -> str:
    character = match[0]
    if character in _NAMES:
        return " " if character in "#*~^\\/" and _is_markup(match) else f" {_NAMES[character]} "
    if character == "Ω" and before(match).rstrip()[-1:].isdigit():
        return " ohms "
    if _NOISE.match(character):
        return " "
    category, name = unicodedata.category(character), unicodedata.name(character, "").lower()
    if name.startswith("greek") and category[0] == "L":
        around = before(match, 1) + character + after(match, 1)
        if sum(not letter.isascii() for letter in around) == 1:
            return f" {name.split()[-1].replace('lamda', 'lambda')} "
    if category[0] in "LM" or category == "Nd":
        return character
    if category in ("No", "Nl") and (value := unicodedata.numeric(character)).is_integer():
        return f" {value:.0f} "
    is_sign = category in ("Sc", "Sm", "So", "No")
    return f" {name.removesuffix(' sign').removesuffix(' operator')} " if is_sign else " "
