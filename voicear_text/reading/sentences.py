"""Find sentence boundaries: sentencex proposes them, on text from which its known traps are masked."""

import re

from sentencex import segment

from voicear_text.reading.brackets import FOOTNOTE_MARK, bracket_pairs
from voicear_text.reading.formulas import DISPLAY_END
from voicear_text.rules import Rule, rewrite

_OPENER = r"(?:I|It|The|This|That|These|There|They|You|We|If|But|So|In|For|However|When|No)[ ,x'’]"

# Every mask keeps the text's length. The splitter never splits between quotation marks, so that a stray one or a
# long quotation would swallow many sentences.
_MASKS = (
    Rule(":", r"(?<!\S)https?://\S*+(?= [A-Z][a-z ])", lambda address: "x" * (len(address[0]) - 1) + "!"),
    Rule(".", FOOTNOTE_MARK, lambda mark: ".".ljust(len(mark[0]))),
    Rule("'’", r"['’](?<=\w.)(?=\w)", "x"),
    Rule("'’‘\"“”«»`*()[]", r"['’‘\"“”«»`*()\[\]]", " "),
    Rule(DISPLAY_END, rf"{DISPLAY_END}(?=\s+[A-Z])", "!"),
    Rule(
        ".",
        r"\.(?:(?<=\b[Nn]o\.)|(?<=[a-z]{5}\.)|(?<=[A-Z]{2}\.)|(?<=[\d°] [A-Z]\.)|(?<=[\d°][A-Z]\.))(?=\s+[A-Z])",
        "!",
    ),
    Rule(
        ".",
        rf"\.(?<![eis]\.[eg]\.)(?=\s*{_OPENER})",
        "!",
    ),
)
_ABBREVIATION = re.compile(
    r"(?:\b(?:lbs?|oz|tsp|tbsp?|hrs?|mins?|secs?|ft|in|yrs?|gal|qt|pt|deg|sq|cu|approx|ca|etc|esp|incl|excl|resp|max|"
    r"lg|med|sm|doz|pkg|alc|vol|fl|pp?|ml|mg|kg|[cm]m|temp|avg|govt|eq|ch|ex|al|[a-z])|\.\.|\.[a-z])\.$",
    re.IGNORECASE,
)
_NEVER_LAST = re.compile(r"\b(?:e\.? ?g|i\.? ?e|vs|cf|viz|approx|Dr|Mrs?|Prof|Cpl|Sgt|Lt)\.$", re.IGNORECASE)
_OPENING_MARKS = "\"'“‘«([*"


def sentence_spans(text: str) -> list[tuple[int, int]]:
    """Give the start and end of each sentence. Together they cover the text, and none ends inside brackets."""
    masked = text
    if "(" in text or "[" in text:
        pieces, copied = [], 0
        for start, end in bracket_pairs(text):
            pieces += [text[copied:start], " " * (end - start)]
            copied = end
        masked = "".join(pieces) + text[copied:]
    masked = rewrite(masked, _MASKS)
    starts, position = [0], 0
    for sentence in segment("en", masked):
        sentence = sentence.strip()
        found = masked.find(sentence, position)
        if found < 0 or not sentence:
            continue
        if position and _is_boundary(text, position, found):
            while found > position and text[found - 1] in _OPENING_MARKS:
                found -= 1
            starts.append(_before_opening_aside(text, position, found))
        position = masked.find(sentence, position) + len(sentence)
    return list(zip(starts, [*starts[1:], len(text)], strict=True))


def split_sentences(text: str) -> list[str]:
    """Split plain text into sentences."""
    return [sentence for start, end in sentence_spans(text) if (sentence := text[start:end].strip())]


def _is_boundary(text: str, end: int, start: int) -> bool:
    before = text[max(0, end - 10) : end]
    if _NEVER_LAST.search(before):
        return False
    if start == end:  # The space was forgotten, or the dot is inside a name.
        return before[-3:-1].islower() and bool(re.match(_OPENER, text[start : start + 9]))
    if text[start].islower() or text[start].isdigit() or text[start] in ",;:":
        if text[start] in ",;:" or (before.endswith("!") and text[0].isupper()):
            return False
        if text[end] in "\"'”’" and text[start].islower():
            return False
        return not _ABBREVIATION.search(before)
    return True


def _before_opening_aside(text: str, end: int, start: int) -> int:
    """Square brackets that open a sentence hold its first words, unless they hold a citation's number."""
    bracket = text.find(" [", end, start)
    return bracket + 1 if bracket >= 0 and text[bracket + 2].isalpha() and "(" not in text[end:bracket] else start
