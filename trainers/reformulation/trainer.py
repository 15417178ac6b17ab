"""What the training loop needs to know of a scorer."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np
import torch
from accelerate import Accelerator
from torch.nn.utils.rnn import pad_sequence

from voicear_datasets.row import Row
from voicear_models.reformulating.modeling import ReformulationModel
from voicear_models.reformulating.processing import collate
from voicear_models.reformulating.scores import TRAITS, Scores
from voicear_models.reformulating.torch_scorer import score_batch
from voicear_trainers.encoder_loop import EncoderLoop
from voicear_trainers.evaluation.reformulation import measure
from voicear_trainers.reformulation.data import Example
from voicear_trainers.reformulation.recipe import Recipe
from voicear_trainers.separation import auc


def mean_metrics(rows: Sequence[Row], scores: Sequence[Scores]) -> dict[str, float]:
    """Each metric's mean over the answers that have labels for it."""
    measured = measure(rows, scores, rouge=False)
    del measured["f1_weight"]
    return {name: float(np.nanmean(values)) for name, values in measured.items() if not np.isnan(values).all()}


class Trainer(EncoderLoop):
    def __init__(
        self,
        model: ReformulationModel,
        recipe: Recipe,
        train: Sequence[Example],
        validation: Sequence[Example],
        accelerator: Accelerator,
        state_file: Path,
    ) -> None:
        self.validation, self.objective = validation, recipe.objective
        super().__init__(model, recipe, train, accelerator, state_file)

    def loss(self, examples: list[Example]) -> torch.Tensor:
        batch = collate([example.inputs for example in examples])
        labels = [torch.from_numpy(example.labels(self.model.config.tasks)) for example in examples]
        batch["labels"] = pad_sequence(labels, batch_first=True)
        if self.model.config.trait_weight:
            marks = [torch.from_numpy(example.traits) for example in examples]
            batch["trait_marks"] = pad_sequence(marks, batch_first=True, padding_value=-100)
        return self.wrapped(**batch.to(self.accelerator.device)).loss

    def evaluate(self) -> dict[str, float]:
        scores = self.predict(partial(score_batch, self.model), [example.inputs for example in self.validation])
        metrics = mean_metrics([example.row for example in self.validation], scores)
        truth = np.concatenate([example.traits for example in self.validation])
        if self.model.config.trait_weight and truth.max() >= 0:
            values = np.concatenate([one.traits for one in scores if one.traits is not None])
            metrics |= {f"auc_{name}": auc(values[:, at], truth[:, at]) for at, name in enumerate(TRAITS)}
        return metrics
