"""Formulas, inline code and images, which stand in the text as one character each while it is split."""

import re

# What is left where something could not be spoken. They are private-use characters, which input cannot hold.
FORMULA_GAP, CODE_GAP, IMAGE_GAP, WEB_GAP, PATH_GAP, FOREIGN_GAP = GAPS = "\ue000\ue001\ue002\ue003\ue004\ue005"
NO_UNIT = "\ue013"
"""Ends as a space. After a number, it keeps the variable of "$2m$" from being read as a unit."""

_FIRST = 0xF0000
_RESERVED = re.compile("[\ue000-\uf8ff\ud800-\udfff\U000f0000-\U0010ffff]")
_REFERENCE = re.compile(r"&#(?:[xX]0*([0-9a-fA-F]{4,6})(?![0-9a-fA-F])|0*([0-9]{5,7})(?![0-9]));?")


def without_reserved(text: str) -> str:
    """Remove a terminal's colour codes, lone surrogates and private-use characters, typed or as HTML references."""
    if "\x1b" in text:
        text = re.sub(r"\x1b\[[\d;?]*+[a-zA-Z]", "", text)
    if "&#" in text:
        text = _REFERENCE.sub(_unless_reserved, re.sub(r"&#\d{10,}+;?", " ", text))
    return text if text.isascii() else _RESERVED.sub(" ", text)


def _unless_reserved(reference: re.Match[str]) -> str:
    code = int(reference[1], 16) if reference[1] else int(reference[2])
    return " " if code >= _FIRST or _RESERVED.match(chr(code)) else reference[0]


class Inserts:
    """The inserts of one answer. As single characters, their full stops and brackets cannot mislead later steps."""

    def __init__(self) -> None:
        self._visible: dict[int, str] = {}
        self._spoken: dict[int, str] = {}

    def add(self, visible: str, spoken: str) -> str:
        """Return the character that stands for a new insert."""
        code = _FIRST + len(self._visible)
        self._visible[code], self._spoken[code] = visible, spoken
        return chr(code)

    def visible(self, text: str) -> str:
        return text if text.isascii() else text.translate(self._visible)

    def spoken(self, text: str) -> str:
        return text if text.isascii() else text.translate(self._spoken)
