"""BM25 over stemmed words, without stop words."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np

from voicear_models.retrieval.base import Search, System
from voicear_models.retrieval.words import WORD, stems
from voicear_text.errors import needs_extra


@dataclass(frozen=True)
class BM25(System):
    system = "bm25"

    k1: float = 1.2
    b: float = 0.75

    def index(self, documents: Sequence[str]) -> Search:
        with needs_extra("retrieval"):
            import bm25s

        model = bm25s.BM25(k1=self.k1, b=self.b)
        # bm25s cannot index a corpus without a word, so an empty document gets one that no query has.
        model.index([stems(WORD.findall(document)) or [" "] for document in documents], show_progress=False)

        def search(queries: Sequence[str]) -> np.ndarray:
            scores = np.zeros((len(queries), len(documents)), np.float32)
            for row, query in enumerate(queries):
                if words := stems(WORD.findall(query)):
                    scores[row] = model.get_scores(words)
            return scores

        return search

    def write(self, folder: Path) -> None:
        self.write_config(folder, **asdict(self))
