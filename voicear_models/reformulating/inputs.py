"""From a question and units to what a model reads: token pairs and features. Training and inference both use this."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from tokenizers import Tokenizer

from voicear_models.reformulating.features import cues, embeddings, layout, overlap
from voicear_models.reformulating.features.exchange import Columns, Exchange
from voicear_models.reformulating.features.word_vectors import WordVectors
from voicear_models.reformulating.tokens import Tokens, pairs, windows
from voicear_models.runtime.cache import digest
from voicear_models.runtime.checkpoint import PROCESSOR_FILE
from voicear_text import Unit, speak
from voicear_text.errors import VoicearError

TOKENIZER_FILE = "tokenizer.json"
MAX_QUESTION_WORDS = 48  # More would crowd the unit out of its pair.


def spoken_question(question: str) -> str:
    return " ".join((speak(question) or question).split()[:MAX_QUESTION_WORDS])


@dataclass(frozen=True)
class ModelInputs:
    """One answer: its pairs or windows, and a (units, features) array."""

    sequences: list[Tokens]
    features: np.ndarray


@dataclass
class InputBuilder:
    feature_groups: list[str]
    tokenizer: Tokenizer | None = None
    max_pair_tokens: int = 128
    reads: str = "pairs"
    window_tokens: int = 512
    prompt: str = "{question}"
    remove_brackets: bool = False
    word_vectors: WordVectors | None = None
    sentence_encoder: str | None = None
    # Stored with a checkpoint, which so keeps its columns when a later release adds a feature to a group.
    feature_names: list[str] = field(default_factory=list)
    # For the sentence encoder, which a checkpoint only names. They may hold a token, and are never stored.
    hub_options: dict[str, Any] = field(default_factory=dict, repr=False)

    def __post_init__(self) -> None:
        self._groups = [self._group(name) for name in self.feature_groups]
        self.feature_names = self.feature_names or list(self._columns(Exchange("Why?", [Unit("Because.")])))
        if self.tokenizer:
            self.tokenizer.no_padding()
            self.tokenizer.no_truncation()
            if self.reads == "pairs":
                self.tokenizer.enable_truncation(self.max_pair_tokens)

    def _group(self, name: str) -> Callable[[Exchange], Columns]:
        match name:
            case "positional":
                return layout.positional
            case "lexical_similarity":
                return overlap.lexical_similarity
            case "word_embedding" if self.word_vectors:
                return partial(embeddings.word_embedding, vectors=self.word_vectors)
            case "sentence_embedding" if self.sentence_encoder:
                return partial(
                    embeddings.sentence_embedding, encoder=self.sentence_encoder, hub_options=self.hub_options
                )
            case "lexical":
                return cues.lexical
            case "structural":
                return layout.structural
        raise VoicearError(f"feature group {name!r} is unknown, or lacks its word_vectors or sentence_encoder")

    def _columns(self, answer: Exchange) -> Columns:
        return {name: column for group in self._groups for name, column in group(answer).items()}

    def __call__(self, question: str, units: Sequence[Unit]) -> ModelInputs:
        question = spoken_question(question)
        columns = self._columns(Exchange(question, units))
        features = np.array([columns[name] for name in self.feature_names], np.float32).reshape(-1, len(units)).T
        return ModelInputs(self._tokens(question, [unit.text for unit in units]), features)

    def _tokens(self, question: str, texts: list[str]) -> list[Tokens]:
        if self.tokenizer is None:
            return []
        question = self.prompt.replace("{question}", question)
        if self.reads == "pairs":
            return pairs(self.tokenizer, question, texts)
        return windows(self.tokenizer, question, texts, self.window_tokens)

    def settings(self) -> dict[str, object]:
        names: tuple[str, ...] = ("feature_groups", "feature_names", "max_pair_tokens", "sentence_encoder")
        names += ("reads", "window_tokens", "prompt", "remove_brackets")
        return {
            "processor_class": "ReformulationProcessor",
            "has_tokenizer": self.tokenizer is not None,
            **{name: getattr(self, name) for name in names},
        }

    def digest(self) -> str:
        """A hash of everything that `save` writes."""
        with TemporaryDirectory() as scratch:
            self.save(Path(scratch))
            return digest(Path(scratch).iterdir())

    def save(self, folder: Path) -> None:
        (folder / PROCESSOR_FILE).write_text(json.dumps(self.settings(), indent=2) + "\n")
        if self.tokenizer:
            self.tokenizer.save(str(folder / TOKENIZER_FILE), pretty=False)
        if self.word_vectors:
            self.word_vectors.save(folder)

    @classmethod
    def load(cls, folder: Path, tokenizer: Tokenizer | None = None, **hub_options: Any) -> "InputBuilder":
        settings = json.loads((folder / PROCESSOR_FILE).read_text())
        del settings["processor_class"]
        settings.pop("auto_map", None)
        if settings.pop("has_tokenizer") and tokenizer is None:
            tokenizer = Tokenizer.from_str((folder / TOKENIZER_FILE).read_text(encoding="utf-8"))
        vectors = WordVectors.load(folder) if "word_embedding" in settings["feature_groups"] else None
        return cls(tokenizer=tokenizer, word_vectors=vectors, hub_options=hub_options, **settings)
