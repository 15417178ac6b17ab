"""A sentence encoder as an ONNX export."""

import json
import shutil
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import compress
from pathlib import Path
from typing import Literal

import numpy as np
from tokenizers import Encoding, Tokenizer

from voicear_models.retrieval.words import WORD
from voicear_models.runtime.session import Session
from voicear_models.runtime.vectors import unit_length

GRAPH, TOKENIZER, SETTINGS = "model.onnx", "tokenizer.json", "encoder.json"
MAX_CHARS = 4_000  # More than the encoder's tokens cover: the rest need not be tokenised.

Role = Literal["query", "document"]


def opening(text: str) -> str:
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

    def copy_to(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        for name in (GRAPH, TOKENIZER, SETTINGS):
            shutil.copyfile(self.folder / name, folder / name)

    def encode(self, texts: Sequence[str], role: Role) -> np.ndarray:
        vectors = [vector for _, vector, _ in self._run(texts, role)]
        return unit_length(np.array(vectors, np.float32).reshape(-1, self.dimension))

    def read(self, questions: Sequence[str]) -> list[Reading]:
        """Encode questions or titles, and keep a vector for each word as well."""
        unknown = getattr(self._tokenizer.model, "unk_token", None)
        readings = []
        for question, (tokens, vector, states) in zip(questions, self._run(questions, "query"), strict=True):
            starts, ends = np.array(tokens.offsets).reshape(-1, 2).T - len(self.prompts["query"])
            spans = ((word[0], word.span()) for word in WORD.finditer(opening(question)))
            pieces = [(word, (starts < end) & (ends > start)) for word, (start, end) in spans]
            pieces = [(word, inside) for word, inside in pieces if inside.any()]
            sums = np.array([states[inside].sum(axis=0) for _, inside in pieces]).reshape(-1, states.shape[1])
            known = [unknown not in set(compress(tokens.tokens, inside)) for _, inside in pieces]
            readings.append(Reading(unit_length(vector), [word for word, _ in pieces], unit_length(sums), known))
        return readings

    def _run(self, texts: Sequence[str], role: Role) -> Iterator[tuple[Encoding, np.ndarray, np.ndarray]]:
        tokens = [self._tokenizer.encode(self.prompts[role] + opening(text)) for text in texts]
        outputs = self._session.map([{"input_ids": np.array([one.ids], np.int64)} for one in tokens])
        return ((one, vector[0], states[0]) for one, (vector, states) in zip(tokens, outputs, strict=True))
