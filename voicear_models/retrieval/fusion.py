"""Several retrievers as one: each query's scores are standardised, then added with weights."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from voicear_models.retrieval.base import Pairs, Search, System


class Fusion(System):
    system = "fusion"

    def __init__(self, parts: Sequence[System], weights: Sequence[float] | None = None) -> None:
        """By default the encoders share a weight of 1, and a system that matches words adds a little to them."""
        self.parts = list(parts)
        kinds = [part.system for part in parts]
        self.weights = list(weights or (part.fusion_weight / kinds.count(part.system) for part in parts))

    def fit(self, pairs: Pairs, documents: Sequence[str]) -> "Fusion":
        return Fusion([part.fit(pairs, documents) for part in self.parts], self.weights)

    def index(self, documents: Sequence[str]) -> Search:
        searches = [part.index(documents) for part in self.parts]

        def search(queries: Sequence[str]) -> np.ndarray:
            total = np.zeros((len(queries), len(documents)), np.float32)
            for weight, part in zip(self.weights, searches, strict=True):
                scores = part(queries)
                scores -= scores.mean(axis=1, keepdims=True)
                total += weight * scores / np.maximum(scores.std(axis=1, keepdims=True), 1e-9)
            return total

        return search

    def write(self, folder: Path) -> None:
        for number, part in enumerate(self.parts):
            part.save_pretrained(folder / str(number))
        self.write_config(folder, weights=self.weights)
