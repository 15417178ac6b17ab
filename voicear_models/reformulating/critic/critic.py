"""Choose among candidate replies by a critic's verdicts, on whichever runtime computes them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np

from voicear_models.reformulating.candidates import Candidate
from voicear_models.reformulating.critic.features import Glance
from voicear_models.reformulating.critic.inputs import VERDICTS, CriticInputs
from voicear_models.reformulating.scores import Scores, ranking
from voicear_models.reformulating.tokens import Tokens
from voicear_text import Unit


@dataclass(frozen=True)
class Verdict:
    """The chances that a listener finds the reply good, that it answers, is clean, and misleads."""

    good: float
    answers: float
    clean: float
    misleads: float
    accepted: bool
    """Whether `good` reaches the threshold that is stored with the critic."""


class Runtime(Protocol):
    inputs: CriticInputs

    def logits(self, features: np.ndarray, sequences: Sequence[Tokens]) -> np.ndarray:
        """One row for each reply. Without `sequences`, the replies are only glanced at."""
        ...


def chances(logits: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-logits[..., : len(VERDICTS)].astype(float)))


def merit(verdicts: np.ndarray, caution: float) -> np.ndarray:
    return verdicts[..., VERDICTS.index("good")] - caution * verdicts[..., VERDICTS.index("misleads")]


@dataclass(frozen=True)
class Critic:
    runtime: Runtime
    config: Mapping[str, Any]

    def shortlist(self, glance: Glance, replies: Sequence[Candidate]) -> tuple[list[Candidate], np.ndarray]:
        """The replies that look best at a glance, and their features."""
        features = self.runtime.inputs.features(glance, replies)
        merits = merit(chances(self.runtime.logits(features, [])), self.config["caution"])
        kept = _varied(replies, ranking(merits), self.config["shortlist"])
        return [replies[place] for place in kept], features[kept]

    def choose(
        self, question: str, units: Sequence[Unit], scores: Scores, replies: Sequence[Candidate]
    ) -> tuple[Candidate, Verdict]:
        glance = Glance(question, units, scores)
        replies, features = self.shortlist(glance, replies)
        verdicts = chances(self.runtime.logits(features, self.runtime.inputs.sequences(question, glance, replies)))
        best = int(merit(verdicts, self.config["caution"]).argmax())
        return replies[best], self._verdict(verdicts[best])

    def _verdict(self, values: np.ndarray) -> Verdict:
        named = dict(zip(VERDICTS, values.tolist(), strict=True))
        return Verdict(**named, accepted=named["good"] >= self.config["threshold"])


def _varied(replies: Sequence[Candidate], order: list[int], size: int) -> list[int]:
    """The first of `order`, of which at most half open alike: a flaw that only hearing finds would spoil them all."""
    openings: Counter[str] = Counter()
    kept = []
    for place in order:
        openings[opening := replies[place].text[:30]] += 1
        if openings[opening] <= (size + 1) // 2:
            kept.append(place)
    return kept[:size]
