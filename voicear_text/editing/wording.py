"""A unit as it is said in one place of a reply, and which of its characters that speaks."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from voicear_text.cohesion import connective_end
from voicear_text.editing.empty import Span
from voicear_text.editing.labels import numbering_end
from voicear_text.speech import as_sentence, capitalize, is_closed

# "You can also freeze it" is as true without the sentence that "also" adds to.
_ALSO = re.compile(r"(?:(?!not only|both)[^,;:.]){1,60}?\b(?<!but )(?<!and )(?<!or )(also )(?=\w)")


@dataclass(frozen=True)
class Wording:
    text: str
    spans: tuple[Span, ...]


def opening_gaps(text: str, gaps: Sequence[Span] = ()) -> list[Span]:
    """`gaps`, and the words that only tie the unit to a sentence that is not spoken."""
    start = _past(gaps, 0)
    if start < len(text):
        start = _past(gaps, connective_end(text, numbering_end(text, start)))
    also = _ALSO.match(text, start)
    return sorted([*gaps, (0, start), *([also.span(1)] if also else [])])


def _past(gaps: Sequence[Span], start: int) -> int:
    for first, end in gaps:
        start = max(start, end) if first <= start else start
    return start


def without(text: str, gaps: Sequence[Span], end: int | None = None, subject: str = "") -> Wording:
    """The text up to `end`, less the `gaps`, behind a `subject` that replaces a pronoun."""
    spans, position, end = [], 0, len(text) if end is None else end
    for first, after in (*sorted(gaps), (end, end)):
        if position < min(first, end):
            spans.append((position, min(first, end)))
        position = max(position, after)
    if spans == [(0, len(text))]:
        return Wording(text, tuple(spans))
    said = subject
    for first, after in spans:
        opens = not said or is_closed(said.rstrip())
        said += capitalize(text[first:after]) if opens else text[first:after]
    said = said.strip()
    return Wording(as_sentence(said.replace('"', "") if said.count('"') % 2 else said) if said else "", tuple(spans))
