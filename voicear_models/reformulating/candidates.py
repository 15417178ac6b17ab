"""The replies that could be made of an answer: sets of likely units that fit, each edited to stand where it does."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations, product

import numpy as np

from voicear_models.reformulating.scores import Scores, ranking
from voicear_text import Unit, count_words
from voicear_text.editing.empty import Span, empty_clauses
from voicear_text.editing.pronouns import antecedent
from voicear_text.editing.steps import MORE_STEPS, procedures
from voicear_text.editing.wording import opening_gaps, without
from voicear_text.shorten import cuts

LIKELY_UNITS, ANCHORS, MOST_UNITS = 7, 3, 4
# After a gap these still join two spoken sentences truly. "So" or "Second" would claim a link that is not there.
_STILL_JOINS = re.compile(
    r"(?:But|However|Also|Additionally|Alternat(?:iv)?ely|That (?:being )?said|In addition|Or|OR|Instead"
    r"|(?:Option|Method|Solution) \d)\b"
)


@dataclass(frozen=True)
class Part:
    """One unit as a reply says it. `spans` are the characters of the unit's text that are spoken."""

    unit: int
    text: str
    spans: tuple[Span, ...]
    cut: bool = False

    @cached_property
    def words(self) -> int:
        return count_words(self.text)


@dataclass(frozen=True)
class Candidate:
    parts: tuple[Part, ...] = ()

    @cached_property
    def text(self) -> str:
        return " ".join(part.text for part in self.parts)

    @property
    def indices(self) -> list[int]:
        return [part.unit for part in self.parts]

    @property
    def truncated(self) -> bool:
        return any(part.cut for part in self.parts)


def is_speakable(unit: Unit) -> bool:
    """A lead-in is not: what it announces, such as a code block, would never come."""
    return bool(unit.text) and "lead_in" not in unit.marks


class Editor:
    """The wordings of one answer's units, each made once."""

    def __init__(self, question: str, units: Sequence[Unit]) -> None:
        self.question, self.units = question, units
        self._empty: dict[int, list[Span]] = {}
        self._wordings: dict[tuple[int, bool, bool], list[Part]] = {}
        self._cuts: dict[Part, list[Part]] = {}
        self._edits: dict[Part, tuple[list[Span], str]] = {}

    def wordings(self, index: int, after: int | None) -> list[Part]:
        """The ways to say a unit after the unit `after`, or first. There is none if it claims nothing."""
        text = self.units[index].text
        stranded = index > 0 if after is None else after != index - 1 and not _STILL_JOINS.match(text)
        if (key := (index, stranded, after is None)) not in self._wordings:
            if index not in self._empty:
                self._empty[index] = empty_clauses(text, self.question)
            gaps = opening_gaps(text, self._empty[index]) if stranded else self._empty[index]
            parts = [part] if (part := self._part(index, gaps)).text else []
            if parts and stranded and after is None:
                before = " ".join(unit.text for unit in self.units[max(0, index - 2) : index])
                if found := antecedent(text, part.spans[0][0], before):
                    parts.append(self._part(index, [*gaps, (0, found[0])], subject=found[1]))
            self._wordings[key] = parts
        return self._wordings[key]

    def shortened(self, part: Part) -> list[Part]:
        """The part, ended at each place where that is safe, the longest last."""
        if part not in self._cuts:
            gaps, subject = self._edits[part]
            parts = (self._part(part.unit, gaps, end, subject) for end in cuts(self.units[part.unit]))
            self._cuts[part] = [cut for cut in parts if 2 < cut.words < part.words]
        return self._cuts[part]

    def _part(self, index: int, gaps: list[Span], end: int | None = None, subject: str = "") -> Part:
        wording = without(self.units[index].text, gaps, end, subject)
        part = Part(index, wording.text, wording.spans, cut=end is not None)
        self._edits[part] = gaps, subject
        return part


def propose(question: str, units: Sequence[Unit], scores: Scores, max_words: int, single: bool) -> list[Candidate]:
    """Replies of at most `max_words` words. An answer that fits is only rid of what claims nothing."""
    editor, steps = Editor(question, units), procedures(units)
    speakable = [index for index in ranking(scores.best) if is_speakable(units[index])]
    if not single and sum(units[index].words for index in speakable) <= max_words:
        return [_whole(editor, sorted(speakable))] * bool(speakable)
    found: dict[str, Candidate] = {}
    # If nothing can be made of the likeliest units, the next ones have their turn.
    for start in range(0, len(speakable), ANCHORS):
        anchors = speakable[start : start + ANCHORS]
        for indices in [(index,) for index in anchors] if single else _sets(anchors, units, scores, steps, max_words):
            for candidate in _worded(editor, indices, [] if single else steps, max_words):
                found.setdefault(candidate.text, candidate)
        if found:
            break
    return list(found.values())


def _whole(editor: Editor, indices: list[int]) -> Candidate:
    parts = [part for index in indices for part in editor.wordings(index, index - 1)]
    texts = [editor.units[index].text for index in indices]
    return Candidate(tuple(parts or (Part(i, text, ((0, len(text)),)) for i, text in zip(indices, texts, strict=True))))


def _sets(
    anchors: list[int], units: Sequence[Unit], scores: Scores, steps: list[range], max_words: int
) -> list[tuple[int, ...]]:
    """Sets of likely units around an anchor, runs of its neighbours, and the starts of the list of steps it is in."""
    likely = ranking(np.maximum(scores.summary, scores.best))[:LIKELY_UNITS]
    pool = sorted({*likely, *anchors, *(max(0, anchor - 1) for anchor in anchors)})
    sets = {chosen for size in range(1, MOST_UNITS + 1) for chosen in combinations(pool, size)}
    for anchor, before, after in product(anchors, range(3), range(MOST_UNITS)):
        sets.add(tuple(range(max(0, anchor - before), min(len(units), anchor + after + 1))))
    sets = {chosen for chosen in sets if not set(anchors).isdisjoint(chosen)}
    for run in steps:
        if any(anchor in run or anchor + 1 in run for anchor in anchors):
            starts = {max(0, run.start - 1), run.start}
            sets |= {tuple(range(start, last + 1)) for start in starts for last in run[:max_words]}
    words = {index: units[index].words for chosen in sets for index in chosen}
    return sorted(
        chosen
        for chosen in sets
        if sum(words[index] for index in chosen[:-1]) < max_words and all(is_speakable(units[i]) for i in chosen)
    )


def _worded(editor: Editor, indices: tuple[int, ...], steps: list[range], max_words: int) -> Iterator[Candidate]:
    closing = ""
    for run in steps:
        said = [index for index in indices if index in run]
        if said and len(said) < len(run):
            if said != list(run[: len(said)]) or said[-1] != indices[-1]:
                return
            closing = MORE_STEPS
    wordings = (editor.wordings(index, after) for index, after in zip(indices, (None, *indices), strict=False))
    for *parts, last in product(*wordings):
        room = max_words - count_words(closing) - sum(part.words for part in parts)
        endings = [last] * (last.words <= room)
        if not endings or not parts:
            endings += [cut for cut in editor.shortened(last) if cut.words <= room][-1:]
        for ending in endings:
            yield Candidate((*parts, replace(ending, text=f"{ending.text} {closing}") if closing else ending))


def wordings_of(question: str, units: Sequence[Unit], indices: Sequence[int], max_words: int) -> list[Candidate]:
    """The replies that `propose` can make of just these units."""
    editor = Editor(question, units)
    return [*_worded(editor, tuple(indices), procedures(units), max_words), _whole(editor, list(indices))]
