"""Scoring with the torch model itself: on a GPU, and as the source of the CPU's fast path."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from safetensors.numpy import save_file

from voicear_models.reformulating.inputs import InputBuilder, ModelInputs
from voicear_models.reformulating.modeling import MODELS, ReformulationModel
from voicear_models.reformulating.onnx_scorer import CRF_FILE, ENCODER_FILE, HEAD_FILE
from voicear_models.reformulating.processing import ReformulationProcessor, collate
from voicear_models.reformulating.scores import Scores
from voicear_models.runtime.checkpoint import read_config
from voicear_text import Unit


@torch.no_grad()
def score_batch(model: ReformulationModel, answers: Sequence[ModelInputs]) -> list[Scores]:
    output = model(**collate(answers).to(model.device))
    scores = torch.cat([part for part in (output.scores, output.traits) if part is not None], dim=-1).cpu().numpy()
    return [Scores.from_tasks(values[: len(answer.features)]) for values, answer in zip(scores, answers, strict=True)]


@dataclass(frozen=True)
class TorchScorer:
    model: ReformulationModel
    inputs: InputBuilder

    @classmethod
    def load(cls, folder: Path, device: str = "cpu", **hub_options: Any) -> "TorchScorer":
        model = MODELS[read_config(folder)["model_type"]].load(folder, **hub_options)
        return cls(model.to(device), ReformulationProcessor.from_pretrained(folder, **hub_options).inputs)

    def score(self, question: str, units: Sequence[Unit]) -> Scores:
        return score_batch(self.model, [self.inputs(question, units)])[0]

    def export(self, folder: Path) -> None:
        """The CRF is left out: tracing would unroll its loop for one length."""
        model, inputs = self.model, self.inputs
        if model.encoder is not None:
            tokens = inputs.max_pair_tokens if inputs.reads == "pairs" else inputs.window_tokens
            model.export_encoder("encode", tokens, folder / ENCODER_FILE)
        widths = {"encoded": model.width - model.config.num_features, "features": model.config.num_features}
        model.export(
            "emit_encoded", {name: torch.zeros(1, 3, width) for name, width in widths.items()}, 1, folder / HEAD_FILE
        )
        save_file(model.crf_arrays(), folder / CRF_FILE)
        inputs.save(folder)
