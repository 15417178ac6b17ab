"""Remove remarks in brackets, and keep the brackets' text where the sentence needs it."""

import re

from voicear_text.reading.inserts import FORMULA_GAP, INSERT
from voicear_text.rules import Rule, rewrite

FOOTNOTE_MARK = r"\.(?<=[a-zA-Z]{4}\.)\d\d?(?:[,-]\d\d?)*+(?= [A-Z][a-z]|$)"
"""A note's number that lost its raised position: "as shown.12"."""

_BRACKET = re.compile(r"[()\[\]]")
_OPERATOR = r"[-+*/×÷^=<>]"
_NAMES_A_LABEL = "option|step|point|case|equation|answer|item|question|choice|part|figure"
_INTERVAL = r"[\[(](-?[\d.]++), ?(-?[\d.]++)[\])]"
_SUM = rf"[\w.]{{1,8}}(?: ?{_OPERATOR} ?[\w.]{{1,8}}){{1,8}}"

_NEEDED = (
    Rule("(", r"(?<=[a-zA-Z]{2})\((e?s)\)", r"\1"),  # word(s)
    Rule("(", r"(?<=[a-z])y\(ies\)", "ies"),
    Rule("(", r"(?<![\w)])\(([a-zA-Z]{1,5}-?)\)(?=[a-z]{2})", r"\1"),  # (un)safe
    Rule("(", r"(?i)\(((?:but |or |and )?not|never|non-?|plus|minus)[!?]*\)", r" \1 "),
    Rule("(", r"\(((?:but only|only (?:if|when)|unless|except) [^().]{1,80})\)", r", \1,"),  # a condition
    Rule("(", rf"(?i)\b({_NAMES_A_LABEL}) \((\w\w?)\)(?:( or| and) \((\w\w?)\))?", r"\1 \2\3 \4"),  # option (b)
    Rule("(", r"\b(is|are|was|of|in|to|from|and|or) \(([^().]{1,20})\)(?=[.?!]?$)", r"\1 \2"),  # The answer is (b).
    Rule("(", r"\(([-+])\)", lambda sign: " plus " if sign[1] == "+" else " minus "),
    Rule("(", r"(?<=\d)\(([a-z])\)", r" \1 "),  # 401(k)
    Rule("(", r"(?<=[a-z])\(([IVX]{1,4})\)", r" \1 "),  # iron(III)
    Rule("(", r"\((\d{3})\)(?= ?\d{3}[- ]\d{4})", r"\1"),  # (555) 123-4567
    Rule("(", r"(?<=[A-Za-z])\(([A-Z][A-Za-z\d]{0,4})\)(?=\d)", r" \1 "),  # Ca(OH)2
    Rule("(", r"(?<=\w)\(\)", ""),
    Rule("(", r"\b([a-zA-Z]|sin|cos|tan|log|ln|exp|sqrt|max|min|abs)\(([^()]{1,24})\)", r"\1 of \2 "),  # f(x)
    # Grouping cannot be heard, so arithmetic with brackets is a formula like any other.
    Rule(
        "(",
        rf"(?<!\S)(?:[\w.]{{1,12}} ?{_OPERATOR}? ?(?<![A-Za-z]{{2}} ))?\(+{_SUM}\)+"
        rf"(?: ?[+*/×÷^=] ?[\w.()]{{0,24}}[\w)]){{1,8}}"
        rf"|(?<!\S)[\w.]{{1,12}} ?[+*/×÷^=] ?\({_SUM}\)",
        FORMULA_GAP,
    ),
    Rule("(", r"(?<=[=+*/×^]) ?\((-?[\d.]+)\)", r" \1"),
    Rule("[(", rf"(?<=\b(?:in|to|of) ){_INTERVAL}", r"the range \1 to \2"),
    Rule("[(", rf"\b(range|interval) {_INTERVAL}", r"\1 \2 to \3"),
)
_ENUMERATOR = re.compile(r" (?:[a-e]|(?:(?<=[,:;] )|(?<=and )|(?<= or ))\d)\) ")
_EDITORIAL = re.compile(
    rf"[\W\d]*|\^\w+|[a-z]|{INSERT}|sic|.*\b(?:citation|emphasis|edit(?:ed)?|note|source|ref|pdf|et al|\d{{4}})\b.*",
    re.IGNORECASE,
)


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


def remove_asides(text: str) -> str:
    """Drop what stands in round brackets, and citation marks. Words that an editor supplied in square ones stay."""
    if "(" not in text and "[" not in text:
        return text
    text = rewrite(text, _NEEDED)
    pieces, copied = [], 0
    for start, end in bracket_pairs(text):
        inside = text[start + 1 : end - 1]
        supplied = text[start] == "[" and len(inside) < 200 and not _EDITORIAL.fullmatch(inside)
        if text[start] == "[" and len(inside) == 1 and inside.isalpha() and text[end : end + 1].isalpha():
            supplied = True
        pieces += [text[copied:start], inside if supplied else " "]
        copied = end
    return _ENUMERATOR.sub(" ", "".join(pieces) + text[copied:])
