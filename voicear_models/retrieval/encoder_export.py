"""The torch side of an encoder: load a sentence-transformers model, and export it whole, pooling included."""

import json
from pathlib import Path
from typing import Any

import numpy as np
import torch

from voicear_models.retrieval.exported import GRAPH, SETTINGS, TOKENIZER, ExportedEncoder
from voicear_models.runtime.export import export, hushed
from voicear_text.errors import VoicearError

MAX_TOKENS = 256  # A post makes its point early, and attention's cost grows with the square of this.
MIN_AGREEMENT = 0.97  # The cosine between torch's vector of a text and the export's.
PROBES = ["Why?", "How long does tea keep once the packet is open?", "Keep the lid on, and store it in the dark. " * 20]


def load_model(folder: Path, device: str) -> Any:
    from sentence_transformers import SentenceTransformer

    try:
        with hushed():
            model = SentenceTransformer(str(folder), device=device, local_files_only=True)
    except (OSError, ValueError) as error:
        raise VoicearError(f"{folder} is not a sentence-transformers model: {error}") from error
    if model.transformers_model is None:
        raise VoicearError(f"{folder} is not built on a transformer, which voicear's export needs")
    model.max_seq_length = min(model.max_seq_length or MAX_TOKENS, MAX_TOKENS)
    return model.float().eval()


class _OneText(torch.nn.Module):
    def __init__(self, model: Any) -> None:
        super().__init__()
        self.model = model

    def forward(self, input_ids: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        features = self.model({"input_ids": input_ids})
        return features["sentence_embedding"], features["token_embeddings"]


def export_encoder(source: Path, target: Path) -> None:
    """Export with int8 weights, or without if they change this model's vectors too much."""
    model = load_model(source, "cpu")
    model.transformers_model.set_attn_implementation("eager")
    tokenizer = model.tokenizer.backend_tokenizer
    tokenizer.no_padding()
    tokenizer.enable_truncation(model.max_seq_length)
    tokenizer.save(str(target / TOKENIZER))
    example = {"input_ids": torch.tensor([tokenizer.encode(PROBES[-1]).ids])}

    prompts = {role: model.prompts.get(role) or "" for role in ("query", "document")}
    expected = model.encode(PROBES, prompt=prompts["query"], normalize_embeddings=True, show_progress_bar=False)
    (target / SETTINGS).write_text(json.dumps({"dimension": expected.shape[1], "prompts": prompts}))
    axes = {"input_ids": {1: "tokens"}, "states": {1: "tokens"}}
    for quantize in (True, False):
        export(_OneText(model), example, axes, ["vector", "states"], target / GRAPH, quantize)
        if np.vecdot(ExportedEncoder(target).encode(PROBES, "query"), expected).min() >= MIN_AGREEMENT:
            return
    raise VoicearError(f"{source} cannot be exported: its vectors differ from those of sentence-transformers")
