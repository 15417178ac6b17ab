"""Cosine similarity under a sentence-transformers model."""

import shutil
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from voicear_models.retrieval.base import Search, System
from voicear_models.retrieval.encoder import DEFAULT_ENCODER, Encoder, model_files


class Dense(System):
    system = "encoder"
    fusion_weight = 1.0

    def __init__(self, name: str | Path = DEFAULT_ENCODER) -> None:
        self.encoder = Encoder(name)

    def index(self, documents: Sequence[str]) -> Search:
        vectors = self.encoder.encode(documents, "document").astype(np.float32)
        return lambda queries: self.encoder.encode(queries, "query").astype(np.float32) @ vectors.T

    def write(self, folder: Path) -> None:
        """The folder is an ordinary sentence-transformers model."""
        for file in model_files(self.encoder.source):
            target = folder / file.relative_to(self.encoder.source)
            target.parent.mkdir(exist_ok=True)
            shutil.copyfile(file, target)
