"""Text in other scripts, which an English voice would spell out letter by letter."""

import re

from voicear_text.reading.inserts import FOREIGN_GAP

# From Cyrillic to Khmer, then Japanese, Chinese and Korean. Greek letters stay: they are mostly symbols. So does ฿.
_LETTER = "[\\u0400-\\u0e3e\\u0e40-\\u17ff\\u3040-\\u9fff\\uac00-\\ud7af]"
_RUN = rf"{_LETTER}(?:[\s\d、。「」！？]{{0,6}}{_LETTER})*+[。」！？]*+"
_LATIN = re.compile("[A-Za-z]+")


def quotes_other_scripts(text: str) -> bool:
    """Say whether the text holds some words in another script, but is not written in one."""
    if text.isascii() or max(text) < "\u0400":
        return False
    return 0 < sum(map(len, re.findall(_RUN, text))) < sum(map(len, _LATIN.findall(text)))


def hide_other_scripts(text: str) -> str:
    """Leave a gap for each run of words in another script."""
    return text if text.isascii() else re.sub(_RUN, FOREIGN_GAP, text)
