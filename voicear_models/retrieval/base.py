"""The interface that every retrieval system shares."""

import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, ClassVar

import numpy as np

from voicear_models.runtime.checkpoint import CONFIG_FILE, write_config
from voicear_text.errors import VoicearError

MODEL_TYPE = "voicear-retriever"

Pairs = Sequence[tuple[str, str]]
Search = Callable[[Sequence[str]], np.ndarray]


class System(ABC):
    """Scores documents for queries: `system.fit(pairs, documents).index(documents)(queries)`."""

    system: ClassVar[str]
    fusion_weight: ClassVar[float] = 0.125  # Beside an encoder's 1; chosen on validation data.

    def fit(self, pairs: Pairs, documents: Sequence[str]) -> "System":
        """Learn from (query, document) pairs and the site's text. One that needs no training is returned as it is."""
        return self

    @abstractmethod
    def index(self, documents: Sequence[str]) -> Search:
        """A function that gives one row of scores for each query, with one column for each document."""

    def save_pretrained(self, folder: str | os.PathLike[str]) -> None:
        """Write into a folder that holds no model yet."""
        folder = Path(folder)
        if (folder / CONFIG_FILE).exists():
            raise VoicearError(f"{folder} holds a model already, and is left as it is")
        folder.mkdir(parents=True, exist_ok=True)
        self.write(folder)

    @abstractmethod
    def write(self, folder: Path) -> None: ...

    def write_config(self, folder: Path, **settings: Any) -> None:
        write_config(folder, MODEL_TYPE, system=self.system, settings=settings)
