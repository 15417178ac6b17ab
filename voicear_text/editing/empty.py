"""Find the clauses that claim nothing: a label, "as Sam said", "see the link", the question said again."""

import re
from collections.abc import Iterator

from voicear_text.cohesion import connective_end
from voicear_text.editing.labels import label_end
from voicear_text.editing.remarks import CLOSER, INNER, OPENER, SENTENCE
from voicear_text.lexical import STOP_WORDS
from voicear_text.reading.sentences import sentence_spans
from voicear_text.rules import after, before

Span = tuple[int, int]

_WORD = re.compile(r"[\w']+")
_FUNCTION_WORDS = STOP_WORDS - {"no", "not", "nor", "only"}
# Most sentences hold none of these, and so no remark past their opening.
_MAY_REMARK = re.compile(r" (?:as|like|question|see|read|check|look|refer|click|hope|source|link)\b")
_NEEDS_NO_PAUSE = re.compile(
    r"\b(?:is|are|was|were|and|but|or|that|because),? ?#|# (?:is|are|was|were|has|have|can|will)\b"
)
_COMPARES = re.compile(r"\b(?:same|such|as|so|exactly|just|not)\b|n't")


def content_words(text: str) -> set[str]:
    return {word.removesuffix("s") for word in _WORD.findall(text.lower()) if word not in _FUNCTION_WORDS}


def empty_clauses(text: str, question: str) -> list[Span]:
    """The stretches of a unit that can go without loss, in order. What is left joins up as it is."""
    found, said = [], 0
    for start, following in sentence_spans(text):
        start = max(start, said)  # A heading's gap ends in the sentence after it.
        sentence = text[start:following].rstrip()
        end = start + len(sentence)
        words = content_words(sentence) if sentence.endswith("?") else None
        if (words and words == content_words(question)) or SENTENCE.fullmatch(sentence):
            found.append((start, following))
            continue
        said = _openers_end(text, start, end)
        if said == start and (link := connective_end(sentence)):  # "However, as Sam said, X"
            start += link
            said = _openers_end(text, start, end)
        found += [(start, said)] * (said > start)
        if _MAY_REMARK.search(text, said, end):
            found += _remarks(text, said, end)
    return found


def _openers_end(text: str, start: int, end: int) -> int:
    while True:
        opener = OPENER.match(text, start, end)
        following = opener.end() if opener else label_end(text, start)
        if following == start:
            return start
        start = following


def _remarks(text: str, start: int, end: int) -> Iterator[Span]:
    closer = CLOSER.search(text, start, end)
    for remark in INNER.finditer(text, start, closer.start() if closer else end):
        keeps_pause = remark[0][0] == "," and not _NEEDS_NO_PAUSE.search(f"{before(remark)}#{after(remark)}")
        if not keeps_pause or text.count(" ", start, remark.start()) > 3:
            yield remark.start(), remark.end() - keeps_pause
    is_compared = closer and closer[0][0] == " " and _COMPARES.search(text, start, closer.start())
    if closer and not is_compared and text.count(" ", start, closer.start()) > 1:
        yield closer.span()
