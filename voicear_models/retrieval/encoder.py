"""Texts to unit vectors with a sentence-transformers model: on a GPU if there is one, else through an int8 export."""

import json
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import compress
from pathlib import Path
from typing import Any, Literal

import numpy as np
from tokenizers import Encoding, Tokenizer

from voicear_models.retrieval.words import WORD
from voicear_models.runtime.cache import cached, digest
from voicear_models.runtime.device import default_device
from voicear_models.runtime.session import Session
from voicear_models.runtime.source import MODEL_FILES, resolve
from voicear_models.vectors import unit_length

DEFAULT_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
GRAPH, TOKENIZER, SETTINGS = "model.onnx", "tokenizer.json", "encoder.json"
MAX_CHARS = 4_000  # More than the encoder's tokens cover: the rest need not be tokenised.

Role = Literal["query", "document"]


def model_files(folder: Path) -> list[Path]:
    """A sentence-transformers model lies in its folder and in one subfolder for each further module."""
    return [file for pattern in MODEL_FILES for depth in ("", "[0-9]*/") for file in folder.glob(depth + pattern)]


def _start(text: str) -> str:
    """The part of a text that is encoded. A lone surrogate, which JSON allows, would stop the tokenizer."""
    return text[:MAX_CHARS].encode(errors="replace").decode()


@dataclass(frozen=True)
class Reading:
    """A text's vector and those of its words in context. A word is `known` if the tokenizer can spell it."""

    vector: np.ndarray
    words: list[str]
    word_vectors: np.ndarray
    known: list[bool]


class ExportedEncoder:
    """A folder that encodes on any machine, with no torch and no download. An index holds a copy of one."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        settings = json.loads((folder / SETTINGS).read_bytes())
        self.dimension: int = settings["dimension"]
        self.prompts: dict[Role, str] = settings["prompts"]
        self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
        self._session = Session(folder / GRAPH)

    def encode(self, texts: Sequence[str], role: Role) -> np.ndarray:
        vectors = [vector for _, vector, _ in self._run(texts, role)]
        return unit_length(np.array(vectors, np.float32).reshape(-1, self.dimension))

    def read(self, questions: Sequence[str]) -> list[Reading]:
        """Encode questions or titles, and keep a vector for each word as well."""
        unknown = getattr(self._tokenizer.model, "unk_token", None)
        readings = []
        for question, (tokens, vector, states) in zip(questions, self._run(questions, "query"), strict=True):
            starts, ends = np.array(tokens.offsets).reshape(-1, 2).T - len(self.prompts["query"])
            spans = ((word[0], word.span()) for word in WORD.finditer(_start(question)))
            pieces = [(word, (starts < end) & (ends > start)) for word, (start, end) in spans]
            pieces = [(word, inside) for word, inside in pieces if inside.any()]
            sums = np.array([states[inside].sum(axis=0) for _, inside in pieces]).reshape(-1, states.shape[1])
            known = [unknown not in set(compress(tokens.tokens, inside)) for _, inside in pieces]
            readings.append(Reading(unit_length(vector), [word for word, _ in pieces], unit_length(sums), known))
        return readings

    def _run(self, texts: Sequence[str], role: Role) -> Iterator[tuple[Encoding, np.ndarray, np.ndarray]]:
        tokens = [self._tokenizer.encode(self.prompts[role] + _start(text)) for text in texts]
        outputs = self._session.map([{"input_ids": np.array([one.ids], np.int64)} for one in tokens])
        return ((one, vector[0], states[0]) for one, (vector, states) in zip(tokens, outputs, strict=True))


class Encoder:
    """A model by its Hub id or folder, for encoding whole sites. Every vector is cached on disk."""

    def __init__(self, name: str | os.PathLike[str] = DEFAULT_ENCODER, device: str | None = None) -> None:
        self.name = str(name)
        self.device = device or default_device()
        self.source = resolve(name)
        self.fingerprint = digest(model_files(self.source))

    @cached_property
    def exported(self) -> ExportedEncoder:
        def build(folder: Path) -> None:
            from voicear_models.retrieval.encoder_export import export_encoder

            export_encoder(self.source, folder)

        return ExportedEncoder(cached(f"sentence encoder 2 {self.fingerprint}", build))

    def encode(self, texts: Sequence[str], role: Role) -> np.ndarray:
        """One half-precision row for each text."""
        from voicear_models.retrieval.vector_cache import encode_cached

        on_cpu = self.device == "cpu"
        compute = partial(self.exported.encode if on_cpu else self._encode_with_torch, role=role)
        key = f"vectors 1 {self.fingerprint} {on_cpu} {self.exported.prompts[role]}"
        return encode_cached(cached(key, lambda _: None) / "vectors.sqlite", texts, compute, self.exported.dimension)

    @cached_property
    def _model(self) -> Any:
        from voicear_models.retrieval.encoder_export import load_model

        return load_model(self.source, self.device)

    def _encode_with_torch(self, texts: Sequence[str], role: Role) -> np.ndarray:
        starts, prompt = [_start(text) for text in texts], self.exported.prompts[role]
        return self._model.encode(starts, prompt=prompt, normalize_embeddings=True, show_progress_bar=False)
