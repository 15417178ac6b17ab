"""A critic as the torch model itself: on a GPU, and as the source of the CPU's fast path."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch.nn.utils.rnn import pad_sequence
from transformers import BatchFeature

from voicear_models.reformulating.critic.inputs import REPLY_TOKENS, CriticInputs
from voicear_models.reformulating.critic.modeling import CriticModel
from voicear_models.reformulating.critic.onnx_critic import ENCODER_FILE, GLANCE_FILE, HEAR_FILE
from voicear_models.reformulating.tokens import Tokens, padded
from voicear_models.runtime import adapter
from voicear_models.runtime.encoders import load_tokenizer


def collate(features: Sequence[np.ndarray], sequences: Sequence[Sequence[Tokens]]) -> BatchFeature:
    """Pad the replies of several answers to (answers, replies, ...)."""
    rows = pad_sequence([torch.from_numpy(values) for values in features], batch_first=True)
    return BatchFeature({"features": rows, **padded(sequences)}, tensor_type="pt")


@dataclass
class TorchCritic:
    model: CriticModel
    inputs: CriticInputs

    @classmethod
    def load(cls, folder: Path, device: str = "cpu", **hub_options: Any) -> "TorchCritic":
        tokenizer = load_tokenizer(**adapter.base_of(folder, hub_options)) if adapter.is_adapter(folder) else None
        return cls(CriticModel.load(folder, **hub_options).to(device), CriticInputs.load(folder, tokenizer))

    @torch.no_grad()
    def logits(self, features: np.ndarray, sequences: Sequence[Tokens]) -> np.ndarray:
        return self.model(**collate([features], [sequences]).to(self.model.device)).logits[0].cpu().numpy()

    def export(self, folder: Path) -> None:
        model, features = self.model, {"features": torch.zeros(3, self.model.config.num_features)}
        model.export("glance", features, 0, folder / GLANCE_FILE)
        if model.encoder is not None:
            tokens = min(REPLY_TOKENS, getattr(model.encoder.config, "max_position_embeddings", REPLY_TOKENS) - 2)
            model.export_encoder("token_states", tokens, folder / ENCODER_FILE)
            model.export(
                "hear", {"means": torch.zeros(3, 2, model.encoder.config.hidden_size)} | features, 0, folder / HEAR_FILE
            )
        self.inputs.save(folder)
