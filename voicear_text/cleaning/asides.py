"""Say what stands in brackets, with pauses in place of the brackets."""

import re

from voicear_text.cleaning.empty_asides import says_nothing
from voicear_text.reading.inserts import FORMULA_GAP
from voicear_text.rules import Rule, rewrite, table, word_set

FOOTNOTE_MARK = r"\.(?<=[a-zA-Z]{4}\.)\d\d?(?:[,-]\d\d?)*+(?= [A-Z][a-z]|$)"
"""A note's number that lost its raised position: "as shown.12"."""

_BRACKET = re.compile(r"[()\[\]]")
_OPERATOR = r"[-+*/×÷^=<>]"
_NAMES_A_LABEL = "option|step|point|case|equation|answer|item|question|choice|part|figure"
_INTERVAL = r"[\[(](-?[\d.]++), ?(-?[\d.]++)[\])]"
_SUM = rf"[\w.]{{1,8}}(?: ?{_OPERATOR} ?[\w.]{{1,8}}){{1,8}}"

_COUNTS = table("1 = one; 2 = two; 3 = three; 4 = four; 5 = five; 6 = six")
_MAX_DEPTH = 3

_NOTATION = (
    Rule("(", r"(?<=[a-zA-Z]{2})\((e?s)\)", r"\1"),  # word(s)
    Rule("(", r"(?<=[a-z])y\(ies\)", "ies"),
    Rule("(", r"(?<![\w)])\(([a-zA-Z]{1,5}-?)\)(?=[a-z]{2})", r"\1"),  # (un)safe
    Rule("(", r"(?i)\(((?:but |or |and )?not|never|non-?|plus|minus)[!?]*\)", r" \1 "),
    Rule("(", rf"(?i)\b({_NAMES_A_LABEL}) \((\w\w?)\)(?:( or| and) \((\w\w?)\))?", r"\1 \2\3 \4"),  # option (b)
    Rule("(", r"\b(is|are|was|were|of|to) \(([$€£][\d,.]+[kKM]?)\)", r"\1 -\2"),  # a loss, as accountants write it
    Rule("(", r"\b(is|are|was|of|in|to|from|and|or) \(([^().]{1,20})\)(?=[.?!]?$)", r"\1 \2"),  # The answer is (b).
    Rule("(", r"\(([-+])\)", lambda sign: " plus " if sign[1] == "+" else " minus "),
    Rule("(", r"(?<=\d)\(([a-z])\)", r" \1 "),  # 401(k)
    Rule("(", r"(?<=[a-z])\(([IVX]{1,4})\)", r" \1 "),  # iron(III)
    Rule("(", r"\((\d{2,5})\) ?(?=\d{3,4}[- ]?\d{3,4}\b)", r" \1 "),  # (555) 123-4567
    Rule(  # 2 (400 g) tins
        "(",
        r"(?<![\w.,/-])([1-6]) \(([\d.]+)[ -]?([a-z]{1,6})\.?\)(?= (?:tin|can|jar|bottle|pack|bag|box|block|carton))",
        lambda m: f"{_COUNTS[m[1]]} {m[2]}-{m[3]}",
    ),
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
_LABEL = re.compile(r"\d\d?|[a-h]|i{1,3}|iv|\*+")
_NOTE_MARK = re.compile(r"[\d\s,;–*-]+|[a-z]|note \d+")
_OPENS_ITEM = re.compile(r"(?:^|[.,:;!?\"]|\b(?:and|or|but|either|then|to|that|because|if|are|is)) ?$")
_ENDS_SENTENCE = re.compile(r"(?<!\b[a-z]\.[a-z])(?<!\betc)[.!?][\"']?$")
_INNER_STOP = re.compile(r"(?<=[a-z]{3})[.!] (?=[A-Z])")
_RUNS_INTO_ASIDE = word_set("""
    a an the is are was were be been and or but of to in on at for with by from as my your their its some any this that
    it's can could will would may might should has have very
""")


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


def speak_asides(text: str, remove: bool = False) -> str:
    """Set off each remark in brackets by pauses, unless it says nothing. `remove` drops those in round brackets."""
    if "(" not in text and "[" not in text:
        return text
    return _ENUMERATOR.sub(" ", _unbracket(rewrite(text, _NOTATION), remove, _MAX_DEPTH)).replace(" (", ", ")


def _unbracket(text: str, remove: bool, depth: int) -> str:
    pieces, copied, before = [], 0, ""
    for start, end in bracket_pairs(text) if depth else ():
        before = (before + text[copied:start])[-100:]
        aside, after = text[start + 1 : end - 1].strip(), text[end : end + 12]
        if text[start] == "[":
            said = _supplied(_unbracket(aside, remove, depth - 1), before, after)
        elif remove or says_nothing(aside, before):
            said = " "
        else:
            said = _set_off(_unbracket(aside, remove, depth - 1).strip(" ,;"), before.rstrip(), after.lstrip())
        pieces += [text[copied:start], said]
        before, copied = before + said, end
    return "".join(pieces) + text[copied:]


def _supplied(words: str, before: str, after: str) -> str:
    """Square brackets hold a note's mark, or words that an editor put into the sentence."""
    if words.isalpha() and after[:1].isalpha():
        return words
    return " " if _NOTE_MARK.fullmatch(words) or says_nothing(words, before) else words


def _set_off(aside: str, before: str, after: str) -> str:
    if _LABEL.fullmatch(aside):
        return " " if _OPENS_ITEM.search(before[-10:]) or "*" in aside else f" {aside} "
    is_last = not after.strip(".!?\"' ")
    if (not before or _ENDS_SENTENCE.search(before[-8:])) and (is_last or after[0].isupper() or after[0] == "("):
        opening = aside[:1].upper() + aside[1:] if aside.partition(" ")[0].islower() else aside
        return f" {opening} " if aside.rstrip("\"'").endswith((".", "!", "?", ":")) else f" {opening}. "
    if not is_last:
        aside = _INNER_STOP.sub("; ", aside)
    if after and not aside.endswith("etc."):
        aside = aside.rstrip(".!?")
    if aside.count(" ") < 3 and after[:1].isalnum() and before.rpartition(" ")[2].lower() in _RUNS_INTO_ASIDE:
        return f" {aside} "  # a (very) hot pan
    return f", {aside}" if not after or after[0] in ".,;:!?" else f", {aside}, "
