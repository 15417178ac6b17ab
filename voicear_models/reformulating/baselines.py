"""The paper's three systems that need no training."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from voicear_models.reformulating.features.exchange import Exchange
from voicear_models.reformulating.features.overlap import jaccard
from voicear_models.reformulating.scores import Scores
from voicear_text import Unit

DAMPING = 0.85


def lead(answer: Exchange) -> np.ndarray:
    return 1 / np.arange(1, len(answer.units) + 1)


def question_jaccard(answer: Exchange) -> np.ndarray:
    asked = set(answer.question_words)
    return np.array([jaccard(asked, set(words)) for words in answer.unit_words])


def textrank(answer: Exchange) -> np.ndarray:
    """PageRank over units, linked by shared words over log lengths, as in sumy, which the paper used."""
    count = len(answer.units)
    holders: dict[str, list[int]] = {}
    for index, words in enumerate(answer.unit_words):
        for word in words:
            holders.setdefault(word, []).append(index)
    shared = np.zeros((count, count))
    for indices in holders.values():
        where, times = np.unique(indices, return_counts=True)
        shared[np.ix_(where, where)] += np.outer(times, times)
    logs = np.log([max(1, len(words)) for words in answer.unit_words])
    norms = np.add.outer(logs, logs)
    weights = shared / np.where(norms > 0, norms, 1)
    weights /= weights.sum(axis=1, keepdims=True).clip(1e-9)
    return np.linalg.solve(np.eye(count) - DAMPING * weights.T, np.full(count, (1 - DAMPING) / count))


@dataclass(frozen=True)
class Baseline:
    rank: Callable[[Exchange], np.ndarray]

    def score(self, question: str, units: Sequence[Unit]) -> Scores:
        values = self.rank(Exchange(question, units))
        return Scores(values, values, probabilities=False)


BASELINES = {"lead": Baseline(lead), "jaccard": Baseline(question_jaccard), "textrank": Baseline(textrank)}
