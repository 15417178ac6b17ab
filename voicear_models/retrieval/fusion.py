"""Several retrievers as one: each query's scores are standardised, then added with weights."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from voicear_models.retrieval.base import Pairs, Search, System


def fuse(scores: Iterable[np.ndarray], weights: Sequence[float]) -> np.ndarray:
    """Each system's scores have the documents on their last axis."""
    total = np.zeros((), np.float32)
    for weight, part in zip(weights, scores, strict=True):
        spread = np.maximum(part.std(axis=-1, keepdims=True), 1e-9)
        total = total + weight * (part - part.mean(axis=-1, keepdims=True)) / spread
    return total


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
        return lambda queries: fuse((search(queries) for search in searches), self.weights)

    def write(self, folder: Path) -> None:
        for number, part in enumerate(self.parts):
            part.save_pretrained(folder / str(number))
        self.write_config(folder, weights=self.weights)
