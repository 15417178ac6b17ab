"""Where brackets and the marks of notes stand in a text."""

import re

FOOTNOTE_MARK = r"\.(?<=[a-zA-Z]{4}\.)(?<!pprox\.)\d\d?(?:[,-]\d\d?)*+(?= [A-Z][a-z]|$)"
"""A note's number that lost its raised position: "as shown.12"."""

_BRACKET = re.compile(r"[()\[\]]")


def bracket_pairs(text: str) -> list[tuple[int, int]]:
    """Give the start and end of each outermost pair of brackets. A bracket without a partner is ignored."""
    pairs: list[tuple[int, int]] = []
    opened: list[int] = []
    for bracket in _BRACKET.finditer(text):
        if bracket[0] in "([":
            opened.append(bracket.start())
        elif opened and text[opened[-1]] + bracket[0] in ("()", "[]"):
            start = opened.pop()
            while pairs and pairs[-1][0] > start:
                pairs.pop()
            pairs.append((start, bracket.end()))
    return pairs
