"""Scoring with the torch model itself: on a GPU, and as the source of the CPU's fast path."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from safetensors import SafetensorError

from voicear_models.reformulating.inputs import InputBuilder, ModelInputs
from voicear_models.reformulating.modeling import MODELS, ReformulationModel
from voicear_models.reformulating.processing import ReformulationProcessor, collate
from voicear_models.reformulating.scores import Scores
from voicear_models.runtime.checkpoint import read_config
from voicear_models.runtime.export import export, hushed
from voicear_text import Unit
from voicear_text.errors import VoicearError


@torch.no_grad()
def score_batch(model: ReformulationModel, answers: Sequence[ModelInputs]) -> list[Scores]:
    scores = model(**collate(answers).to(model.device)).scores.cpu().numpy()
    return [Scores.from_tasks(values[: len(answer.features)]) for values, answer in zip(scores, answers, strict=True)]


class Method(torch.nn.Module):
    """One method of a model as a module of its own, for tracing."""

    def __init__(self, model: ReformulationModel, name: str) -> None:
        super().__init__()
        self.model, self.name = model, name

    def forward(self, *inputs: torch.Tensor) -> torch.Tensor:
        return getattr(self.model, self.name)(*inputs)


@dataclass(frozen=True)
class TorchScorer:
    model: ReformulationModel
    inputs: InputBuilder

    @classmethod
    def load(cls, folder: Path, device: str = "cpu") -> "TorchScorer":
        model_class = MODELS[read_config(folder)["model_type"]]
        try:
            with hushed():
                model, report = model_class.from_pretrained(folder, dtype=torch.float32, output_loading_info=True)
        except SafetensorError as error:
            raise VoicearError(f"the weights in {folder} are damaged: {error}") from error
        if report["missing_keys"]:
            raise VoicearError(f"the checkpoint in {folder} lacks weights, such as {min(report['missing_keys'])}")
        return cls(model.to(device), ReformulationProcessor.from_pretrained(folder).inputs)

    def score(self, question: str, units: Sequence[Unit]) -> Scores:
        return score_batch(self.model, [self.inputs(question, units)])[0]

    def export_encoder(self, path: Path) -> None:
        # Traced at full length: on a short pair, a model with local attention would skip its window's mask.
        pair = {
            name: torch.ones(1, self.inputs.max_pair_tokens, dtype=torch.long)
            for name in ("input_ids", "token_type_ids")
        }
        axes = {name: {1: "tokens"} for name in pair}
        export(Method(self.model, "encode"), pair, axes, ["state"], path, quantize=True)

    def export_head(self, path: Path) -> None:
        """Emissions only: tracing would unroll the CRF's loop for one length."""
        axes = {"vectors": {1: "units"}, "emissions": {1: "units"}}
        vectors = {"vectors": torch.zeros(1, 3, self.model.width)}
        export(Method(self.model, "emit"), vectors, axes, ["emissions"], path, quantize=False)
