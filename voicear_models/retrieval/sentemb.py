"""SentEmb and MappSent (Hazem et al. 2018, section 3)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

import numpy as np
from safetensors.numpy import load_file, save_file

from voicear_models.retrieval.base import Pairs, Search, System
from voicear_models.retrieval.word2vec import Architecture, Word2Vec
from voicear_models.runtime.vectors import unit_length
from voicear_text.errors import VoicearError

MAPPING_FILE = "mapping.safetensors"


@dataclass(frozen=True)
class SentEmb(System):
    """The cosine between sums of word vectors."""

    system = "sentemb"

    dimension: int = 100
    architecture: Architecture = "skipgram"
    words: Word2Vec | None = None

    @classmethod
    def load(cls, folder: Path, **settings: Any) -> Self:
        return cls(**settings, words=Word2Vec.load(folder))

    def fit(self, pairs: Pairs, documents: Sequence[str]) -> Self:
        if self.words:
            return self
        texts = [*(query for query, _ in pairs), *documents]
        return replace(self, words=Word2Vec.train(texts, self.dimension, self.architecture))

    def embed(self, texts: Sequence[str]) -> np.ndarray:
        return unit_length(self._trained().sums(texts))

    def index(self, documents: Sequence[str]) -> Search:
        vectors = self.embed(documents)
        return lambda queries: self.embed(queries) @ vectors.T

    def write(self, folder: Path) -> None:
        self._trained().save(folder)
        self.write_config(folder, dimension=self.dimension, architecture=self.architecture)

    def _trained(self) -> Word2Vec:
        if self.words is None:
            raise VoicearError(f"{self.system} has no word vectors yet; call fit first")
        return self.words


@dataclass(frozen=True)
class Mapping:
    """Centres each side, and turns the queries towards their documents."""

    query_mean: np.ndarray
    document_mean: np.ndarray
    rotation: np.ndarray

    @classmethod
    def learn(cls, queries: np.ndarray, documents: np.ndarray) -> "Mapping":
        """The orthogonal matrix with the least squared distance between the pairs (Artetxe et al. 2016)."""
        query_mean, document_mean = queries.mean(axis=0), documents.mean(axis=0)
        left, _, right = np.linalg.svd(centred(queries, query_mean).T @ centred(documents, document_mean))
        return cls(query_mean, document_mean, left @ right)


def centred(vectors: np.ndarray, mean: np.ndarray) -> np.ndarray:
    """A text with no known word stays zero, so that it resembles nothing."""
    return unit_length(vectors - mean) * vectors.any(axis=1, keepdims=True)


@dataclass(frozen=True)
class MappSent(SentEmb):
    """SentEmb with a mapping learnt from pairs. Only queries are mapped: turning both sides would change no cosine."""

    system = "mappsent"

    mapping: Mapping | None = None

    @classmethod
    def load(cls, folder: Path, **settings: Any) -> Self:
        return replace(super().load(folder, **settings), mapping=Mapping(**load_file(folder / MAPPING_FILE)))

    def fit(self, pairs: Pairs, documents: Sequence[str]) -> Self:
        if self.mapping:
            return self
        if not pairs:
            raise VoicearError("mappsent needs training pairs")
        plain = super().fit(pairs, documents)
        return replace(plain, mapping=Mapping.learn(*map(plain.embed, zip(*pairs, strict=True))))

    def index(self, documents: Sequence[str]) -> Search:
        mapping = self._mapping()
        vectors = centred(self.embed(documents), mapping.document_mean)
        return lambda queries: centred(self.embed(queries), mapping.query_mean) @ mapping.rotation @ vectors.T

    def write(self, folder: Path) -> None:
        save_file(vars(self._mapping()), folder / MAPPING_FILE)
        super().write(folder)

    def _mapping(self) -> Mapping:
        if self.mapping is None:
            raise VoicearError("mappsent has no mapping yet; call fit first")
        return self.mapping
