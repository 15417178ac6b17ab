"""Which units to speak, given their scores: the paper's rule, and the product's, which keeps a listener in mind."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from voicear_models.scores import Scores
from voicear_text import Unit
from voicear_text.cohesion import drop_connective, leans_back
from voicear_text.shorten import shorten

MAX_WORDS = 55

# Chosen on validation data by benchmarks/selection.py.
SUMMARY_FLOOR = 0.4  # A further unit is spoken if it is this likely to belong in the summary,
BEST_FLOOR = 0.12  # or this likely to be the best one.
FLAWED = 0.35  # What a unit's score is multiplied by when it will not make sense to a listener.


@dataclass(frozen=True)
class Selection:
    indices: list[int]
    text: str
    truncated: bool = False


def ranking(scores: Sequence[float] | np.ndarray) -> list[int]:
    return np.argsort(-np.asarray(scores, dtype=float), kind="stable").tolist()


def fill(words: Sequence[int], scores: Sequence[float] | np.ndarray, max_words: int = MAX_WORDS) -> list[int]:
    """The paper's selection: the top unit, then the next in rank until one does not fit."""
    chosen: list[int] = []
    for index in ranking(scores):
        max_words -= words[index]
        if chosen and max_words < 0:
            break
        chosen.append(index)
    return sorted(chosen)


class Draft:
    """The units chosen so far, and what they would sound like."""

    def __init__(self, units: Sequence[Unit], max_words: int) -> None:
        self.units, self.max_words = units, max_words
        self.chosen: set[int] = set()

    def opening(self, index: int) -> str:
        """A unit as spoken when the one before it is not."""
        return drop_connective(self.units[index].text)

    def leans(self, index: int) -> bool:
        return index > 0 and index - 1 not in self.chosen and leans_back(self.opening(index))

    def dangles(self, index: int) -> bool:
        """Whether a unit announces something that cannot be spoken."""
        return "lead_in" in self.units[index].marks

    def fits(self, indices: Sequence[int]) -> bool:
        return sum(self.units[index].words for index in {*self.chosen, *indices}) <= self.max_words

    def with_context(self, index: int) -> list[int] | None:
        """The unit and those before it that it leans on, or None if they do not fit."""
        group = [index]
        while self.leans(group[-1]) and self.fits(group):
            group.append(group[-1] - 1)
        return group if self.fits(group) else None

    def is_flawed(self, index: int, alone: bool) -> bool:
        stranded = self.leans(index) and (alone or self.with_context(index) is None)
        return stranded or "incomplete" in self.units[index].marks or self.dangles(index)

    def add(self, index: int) -> None:
        unit = self.units[index]
        repeats = any(self.units[other].text == unit.text for other in self.chosen)
        if not (repeats or self.dangles(index) or "incomplete" in unit.marks):
            self.chosen.update(self.with_context(index) or ())

    def selection(self) -> Selection:
        indices = sorted(self.chosen)
        while len(indices) > 1 and self.dangles(indices[-1]):
            indices.pop()
        texts = [self.units[i].text if i == 0 or i - 1 in self.chosen else self.opening(i) for i in indices]
        if self.fits(()):
            return Selection(indices, " ".join(texts))
        text = shorten(replace(self.units[indices[0]], text=texts[0]), self.max_words)
        return Selection(indices, text, truncated=text != texts[0])


def select(units: Sequence[Unit], scores: Scores, max_words: int = MAX_WORDS, single: bool = False) -> Selection:
    """Start from the best unit that makes sense, and add others only while they are likely to matter."""
    draft = Draft(units, max_words)
    speakable = [index for index in ranking(scores.best) if units[index].text]
    if not speakable:
        return Selection([], "")
    if not single and draft.fits(speakable):
        draft.chosen.update(speakable)
        return draft.selection()

    # Values that only rank are replaced by ones that fall steadily, so that a flaw costs a few places.
    merit = scores.best[speakable] if scores.probabilities else 0.6 ** np.arange(len(speakable))
    flawed = [draft.is_flawed(index, single) for index in speakable]
    first = speakable[int(np.argmax(merit * np.where(flawed, FLAWED, 1)))]
    draft.chosen.update((not single and draft.with_context(first)) or [first])
    if single:
        return draft.selection()

    need = np.maximum(scores.summary / SUMMARY_FLOOR, scores.best / BEST_FLOOR)
    for index in ranking(need if scores.probabilities else scores.summary):
        if need[index] < 1 if scores.probabilities else not draft.fits([index]):
            break
        if units[index].text:
            draft.add(index)
    return draft.selection()
