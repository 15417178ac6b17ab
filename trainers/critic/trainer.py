"""What the training loop needs to know of a critic."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from accelerate import Accelerator
from torch.nn.utils.rnn import pad_sequence

from voicear_models.reformulating.critic.critic import chances, merit
from voicear_models.reformulating.critic.inputs import VERDICTS
from voicear_models.reformulating.critic.modeling import CriticModel
from voicear_models.reformulating.critic.torch_critic import collate
from voicear_trainers.critic.data import Example
from voicear_trainers.critic.recipe import CriticRecipe
from voicear_trainers.encoder_loop import EncoderLoop
from voicear_trainers.separation import auc

KEPT_GOOD = 0.95  # The threshold is where this share of validation's good replies is accepted.


class CriticTrainer(EncoderLoop):
    objective = "auc_good"

    def __init__(
        self,
        model: CriticModel,
        recipe: CriticRecipe,
        train: Sequence[Example],
        validation: Sequence[Example],
        accelerator: Accelerator,
        state_file: Path,
    ) -> None:
        self.validation = validation
        super().__init__(model, recipe, train, accelerator, state_file)

    def _batch(self, examples: Sequence[Example]) -> Any:
        batch = collate([example.features for example in examples], [example.sequences for example in examples])
        return batch.to(self.accelerator.device)

    def loss(self, examples: list[Example]) -> torch.Tensor:
        labels = pad_sequence([torch.from_numpy(one.labels) for one in examples], batch_first=True, padding_value=-100)
        return self.wrapped(**self._batch(examples), labels=labels.to(self.accelerator.device)).loss

    def _chances(self, examples: list[Example]) -> list[np.ndarray]:
        output = self.model(**self._batch(examples))
        values = chances(torch.stack([output.logits, output.glance_logits], dim=2).cpu().numpy())
        return [own[: len(example.labels)] for own, example in zip(values, examples, strict=True)]

    def evaluate(self) -> dict[str, float]:
        """`chosen` and `glanced` are of the reply that it picks among an answer's judged ones; `any` is their mean."""
        predicted, labels = self.predict(self._chances, self.validation), [one.labels for one in self.validation]
        heard, truth = np.concatenate(predicted)[:, 0], np.concatenate(labels)
        metrics = {f"auc_{name}": auc(heard[:, at], truth[:, at]) for at, name in enumerate(VERDICTS)}
        metrics["glanced_auc_good"] = auc(np.concatenate(predicted)[:, 1, 0], truth[:, 0])
        picks = [merit(values, self.model.config.caution).argmax(axis=0) for values in predicted]
        chosen, glanced = np.mean([own[pick] for own, pick in zip(labels, picks, strict=True)], axis=0)
        average = np.mean([own.mean(axis=0) for own in labels], axis=0)
        for name, rates in (("chosen", chosen), ("glanced", glanced), ("any", average)):
            metrics |= {f"{name}_{verdict}": float(rates[VERDICTS.index(verdict)]) for verdict in ("good", "misleads")}
        good = heard[truth[:, 0] == 1, 0]
        return metrics | {"threshold": float(np.quantile(good, 1 - KEPT_GOOD)) if len(good) else 0.0}
