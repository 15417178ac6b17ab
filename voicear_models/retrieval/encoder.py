"""Texts to unit vectors with a sentence-transformers model: on a GPU if there is one, else through an int8 export."""

import os
from collections.abc import Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import numpy as np

from voicear_models.retrieval.exported import ExportedEncoder, Role, opening
from voicear_models.retrieval.vector_cache import encode_cached
from voicear_models.runtime.cache import cached, digest
from voicear_models.runtime.device import choose_device
from voicear_models.runtime.source import MODEL_FILES, resolve

DEFAULT_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"


def model_files(folder: Path) -> list[Path]:
    """A sentence-transformers model lies in its folder and in one subfolder for each further module."""
    return [file for pattern in MODEL_FILES for depth in ("", "[0-9]*/") for file in folder.glob(depth + pattern)]


class Encoder:
    """A model by its Hub id or folder, for encoding whole sites. Every vector is cached on disk."""

    def __init__(self, name: str | os.PathLike[str] = DEFAULT_ENCODER, device: str | None = None) -> None:
        self.name = str(name)
        self.device = choose_device(device)
        self.source = resolve(name)
        self.fingerprint = digest(model_files(self.source))

    @classmethod
    def from_export(cls, folder: Path, name: str, fingerprint: str) -> "Encoder":
        """An index's own copy of a model whose source is gone. It runs on the CPU."""
        encoder = cls.__new__(cls)
        vars(encoder).update(name=name, device="cpu", fingerprint=fingerprint, exported=ExportedEncoder(folder))
        return encoder

    @cached_property
    def exported(self) -> ExportedEncoder:
        def build(folder: Path) -> None:
            from voicear_models.retrieval.encoder_export import export_encoder

            export_encoder(self.source, folder)

        return cached(f"sentence encoder 2 {self.fingerprint}", build, ExportedEncoder)

    def encode(self, texts: Sequence[str], role: Role) -> np.ndarray:
        """One half-precision row for each text."""
        on_cpu = self.device == "cpu"
        compute = partial(self.exported.encode if on_cpu else self._encode_with_torch, role=role)
        key = f"vectors 1 {self.fingerprint} {on_cpu} {self.exported.prompts[role]}"
        return encode_cached(cached(key, lambda _: None) / "vectors.sqlite", texts, compute, self.exported.dimension)

    @cached_property
    def _model(self) -> Any:
        from voicear_models.retrieval.encoder_export import load_model

        return load_model(self.source, self.device)

    def _encode_with_torch(self, texts: Sequence[str], role: Role) -> np.ndarray:
        starts, prompt = [opening(text) for text in texts], self.exported.prompts[role]
        return self._model.encode(starts, prompt=prompt, normalize_embeddings=True, show_progress_bar=False)
