"""Which units to speak, given their scores: the paper's rule, and the rules for a model that has no critic."""

from collections.abc import Sequence

import numpy as np

from voicear_models.reformulating.candidates import Candidate, Part, is_speakable
from voicear_models.reformulating.scores import Scores, ranking
from voicear_text import MAX_WORDS, Unit
from voicear_text.cohesion import connective_end, leans_back, points_away
from voicear_text.editing.wording import without
from voicear_text.shorten import cuts

# Chosen on validation data by benchmarks/selection.py.
SUMMARY_FLOOR = 0.4  # A further unit is spoken if it is this likely to belong in the summary,
BEST_FLOOR = 0.03  # or, at a typical length, this likely to be the best one. A longer unit must be likelier.
GAP = 3  # How many times over it must clear a floor if it touches no chosen unit: a jump is hard to follow.
FLAWED = 0.5  # What a unit's score is multiplied by when it will not make sense to a listener.

TYPICAL_WORDS = 20
SWITCH_WORDS = 10  # What one more unit costs a listener, beyond its own words.
SCRAP_WORDS = 4  # No more than this is too little to add on a chance, and too little to say alone.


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

    def leans(self, index: int) -> bool:
        return index > 0 and index - 1 not in self.chosen and leans_back(self.part(index).text)

    def fits(self, indices: Sequence[int]) -> bool:
        return sum(self.units[index].words for index in {*self.chosen, *indices}) <= self.max_words

    def with_context(self, index: int) -> list[int] | None:
        """The unit and those before it that it leans on, or None if they cannot all be spoken."""
        group = [index]
        while self.leans(group[-1]) and self.fits(group):
            group.append(group[-1] - 1)
        return group if self.fits(group) and all(is_speakable(self.units[member]) for member in group) else None

    def is_flawed(self, index: int, alone: bool) -> bool:
        stranded = self.leans(index) and (alone or self.with_context(index) is None)
        return stranded or lacks_something(self.units[index])

    def floor(self, index: int) -> float:
        """The `worth` that the unit needs to be added."""
        if sum(self.units[other].words for other in self.chosen) <= SCRAP_WORDS:
            return 0
        return 1 if self.chosen & {index - 1, index + 1} else GAP

    def add(self, index: int) -> None:
        unit = self.units[index]
        repeats = any(self.units[other].text == unit.text for other in self.chosen)
        # Put before a stranded "This", any unit would be taken for what it means.
        misleads = any(other > index + 1 and self.leans(other) for other in self.chosen)
        if not (repeats or misleads or lacks_something(unit)):
            self.chosen.update(self.with_context(index) or ())

    def part(self, index: int, end: int | None = None) -> Part:
        text = self.units[index].text
        wording = without(text, [] if index == 0 or index - 1 in self.chosen else [(0, connective_end(text))], end)
        return Part(index, wording.text, wording.spans, cut=end is not None)

    def alone(self, index: int) -> Part | None:
        """The unit if it fits, or else its longest safe start that does."""
        if (whole := self.part(index)).words <= self.max_words:
            return whole
        starts = (self.part(index, end) for end in reversed(cuts(self.units[index])))
        return next((part for part in starts if part.words <= self.max_words), None)

    def selection(self) -> Candidate:
        return Candidate(tuple(filter(None, map(self.alone, sorted(self.chosen)))))


def lacks_something(unit: Unit) -> bool:
    return "incomplete" in unit.marks or points_away(unit.text)


def worth(units: Sequence[Unit], scores: Scores) -> np.ndarray:
    """How far each unit clears the floors. From 1 up, it is worth a listener's time."""
    words = np.array([unit.words for unit in units])
    cost = (words + SWITCH_WORDS) / (TYPICAL_WORDS + SWITCH_WORDS)
    chance = scores.best / BEST_FLOOR / np.where(words > SCRAP_WORDS, cost, 5)
    return np.maximum(scores.summary / SUMMARY_FLOOR, chance)


def select(units: Sequence[Unit], scores: Scores, max_words: int = MAX_WORDS, single: bool = False) -> Candidate:
    """Start from the best unit that makes sense, and add others only while they are likely to matter."""
    draft = Draft(units, max_words)
    ranked = [index for index in ranking(scores.best) if is_speakable(units[index])]
    if not ranked or (not single and draft.fits(ranked)):
        draft.chosen.update(ranked)
        return draft.selection()

    # Values that only rank are replaced by ones that fall steadily, so that a flaw costs a place or two.
    merit = scores.best[ranked] if scores.probabilities else 0.6 ** np.arange(len(ranked))
    flawed = [draft.is_flawed(index, single) for index in ranked]
    firsts = (ranked[place] for place in ranking(merit * np.where(flawed, FLAWED, 1)))
    if (first := next((index for index in firsts if draft.alone(index)), None)) is None:
        return Candidate()
    draft.chosen.update((not single and draft.with_context(first)) or [first])
    if single:
        return draft.selection()

    if scores.probabilities:
        values = worth(units, scores)
        for index in sorted(ranked, key=lambda index: -values[index]):
            if values[index] >= draft.floor(index):
                draft.add(index)
    else:
        for index in sorted(ranked, key=lambda index: -scores.summary[index]):
            if not draft.fits([index]):
                break
            draft.add(index)
    return draft.selection()
