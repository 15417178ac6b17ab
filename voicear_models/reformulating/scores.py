"""What every system gives for an answer, and the interface that they share."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from voicear_text import Unit

TRAITS = ("answers", "warning", "dangling", "unfinished", "pointer", "chatter", "heading", "garbled")
"""What a listener would notice of a unit: that it gives the point or a warning, or has one of six flaws."""


@dataclass(frozen=True)
class Scores:
    """One value a unit for each of the paper's tasks: being the best unit, and belonging in the summary."""

    best: np.ndarray
    summary: np.ndarray
    probabilities: bool = True  # False if the values only rank, and so cannot tell where to stop.
    traits: np.ndarray | None = None  # (units, `TRAITS`), from a model that has learned them.

    @classmethod
    def from_tasks(cls, values: np.ndarray, probabilities: bool = True) -> "Scores":
        """From a column for each task, and then any traits. A system trained on one task serves both with it."""
        tasks, traits = values[:, :2], values[:, 2:]
        return cls(tasks[:, 0], tasks[:, -1], probabilities, traits if traits.size else None)


class Scorer(Protocol):
    def score(self, question: str, units: Sequence[Unit]) -> Scores:
        """Score the units of one answer, of which there is at least one."""
        ...


def ranking(scores: Sequence[float] | np.ndarray) -> list[int]:
    return np.argsort(-np.asarray(scores, dtype=float), kind="stable").tolist()
