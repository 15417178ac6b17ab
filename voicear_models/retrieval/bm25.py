"""BM25 over stemmed words, without stop words."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np

from voicear_models.retrieval.base import System
from voicear_models.retrieval.words import WORD, stems


@dataclass(frozen=True)
class BM25(System):
    system = "bm25"

    k1: float = 1.2
    b: float = 0.75

    def index(self, documents: Iterable[str]) -> "WordIndex":
        import bm25s

        numbers: dict[str, int] = {}
        # bm25s cannot index a corpus without a word, so an empty document gets one that no query has.
        words = (stems(WORD.findall(document)) or [" "] for document in documents)
        corpus = [[numbers.setdefault(word, len(numbers)) for word in document] for document in words]
        model = bm25s.BM25(k1=self.k1, b=self.b)
        model.index((corpus, numbers), show_progress=False)
        return WordIndex(model)

    def write(self, folder: Path) -> None:
        self.write_config(folder, **asdict(self))


@dataclass(frozen=True)
class WordIndex:
    """Documents as BM25 indexed them. On disk it is JSON and plain arrays, which are mapped."""

    model: Any

    def __call__(self, queries: Sequence[str]) -> np.ndarray:
        scores = np.zeros((len(queries), self.model.scores["num_docs"]), np.float32)
        for row, query in enumerate(queries):
            if words := stems(WORD.findall(query)):
                scores[row] = self.model.get_scores(words)
        return scores

    def save(self, folder: Path) -> None:
        self.model.save(folder, show_progress=False)

    @classmethod
    def load(cls, folder: Path) -> "WordIndex":
        import bm25s

        return cls(bm25s.BM25.load(folder, mmap=True, show_progress=False))
