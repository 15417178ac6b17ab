"""From a name to a retriever."""

import json
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from voicear_io.damage import naming_damage
from voicear_models.retrieval.base import MODEL_TYPE, Pairs, Search, System
from voicear_models.retrieval.bm25 import BM25
from voicear_models.retrieval.dense import Dense
from voicear_models.retrieval.fusion import Fusion
from voicear_models.retrieval.sentemb import MappSent, SentEmb
from voicear_models.runtime.checkpoint import CONFIG_FILE, read_config
from voicear_models.runtime.source import resolve
from voicear_text.errors import VoicearError

SYSTEMS: dict[str, Callable[[], System]] = {
    "sentemb": SentEmb,
    "mappsent": MappSent,
    "sentemb-cbow": partial(SentEmb, architecture="cbow"),
    "mappsent-cbow": partial(MappSent, architecture="cbow"),
    "bm25": BM25,
    "minilm": Dense,
    "granite": partial(Dense, "ibm-granite/granite-embedding-small-english-r2"),
}


@dataclass(frozen=True)
class Retriever:
    """Scores documents for queries: `retriever.fit(pairs, documents).index(documents)(queries)`."""

    system: System

    @classmethod
    def from_pretrained(cls, name: str | os.PathLike[str]) -> "Retriever":
        """A system by its name, a saved one or a sentence-transformers model by folder or Hub id, or several as A+B."""
        return cls(load_system(str(name)))

    def fit(self, pairs: Pairs, documents: Sequence[str]) -> "Retriever":
        return Retriever(self.system.fit(pairs, documents))

    def index(self, documents: Sequence[str]) -> Search:
        return self.system.index(documents)

    def save_pretrained(self, folder: str | os.PathLike[str]) -> None:
        self.system.save_pretrained(folder)


def load_system(name: str) -> System:
    if name in SYSTEMS:
        return SYSTEMS[name]()
    if not Path(name).is_dir():
        if "+" in name:
            return Fusion([load_system(part) for part in name.split("+")])
        if "/" not in name:
            raise VoicearError(f"no retriever is called {name!r}; give {', '.join(SYSTEMS)}, a folder or a Hub id")
    folder = resolve(name)
    with naming_damage(folder):
        return _saved(folder) if is_saved_retriever(folder) else Dense(folder)


def is_saved_retriever(folder: Path) -> bool:
    """A saved encoder is not one: it is an ordinary sentence-transformers model."""
    try:
        return json.loads((folder / CONFIG_FILE).read_bytes()).get("model_type") == MODEL_TYPE
    except (FileNotFoundError, ValueError):
        return False


def _saved(folder: Path) -> System:
    config = read_config(folder)
    system, settings = config["system"], config["settings"]
    if system == Fusion.system:
        return Fusion([load_system(str(folder / str(n))) for n in range(len(settings["weights"]))], **settings)
    if system == BM25.system:
        return BM25(**settings)
    return (MappSent if system == MappSent.system else SentEmb).load(folder, **settings)
