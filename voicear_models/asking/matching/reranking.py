"""A retrieval system whose best documents the matcher's judge of passages puts in order."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from voicear_models.asking.matching.matcher import Matcher
from voicear_models.asking.matching.tokens import TEXT_WORDS, as_heard
from voicear_models.retrieval.base import Pairs, Search, System
from voicear_models.retrieval.exported import opening
from voicear_models.retrieval.fusion import fuse
from voicear_text.errors import VoicearError

DEPTH = 5
JUDGE_WEIGHT = 0.5  # Of its log odds, beside the first system's standardised score.


@dataclass(frozen=True)
class Reranked(System):
    system = "reranked"

    first: System
    matcher: Matcher

    def fit(self, pairs: Pairs, documents: Sequence[str]) -> "Reranked":
        return Reranked(self.first.fit(pairs, documents), self.matcher)

    def index(self, documents: Sequence[str]) -> Search:
        first = self.first.index(documents)

        def search(queries: Sequence[str]) -> np.ndarray:
            scores = fuse([first(queries)], [1])
            for query, row in zip(queries, scores, strict=True):
                best = np.argsort(-row, kind="stable")[:DEPTH]
                texts = [" ".join(opening(documents[place]).split()[:TEXT_WORDS]) for place in best]
                odds = self.matcher.signs.passages([(as_heard(query), text) for text in texts]).mean(axis=1)
                row[best] += JUDGE_WEIGHT * (odds - odds.min())
            return scores

        return search

    def write(self, folder: Path) -> None:
        raise VoicearError("a reranked system cannot be saved; save the system under it")
