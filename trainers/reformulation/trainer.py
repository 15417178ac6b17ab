"""The Accelerate loop: two learning rates, early stopping and exact resuming, on any number of processes.

A step's answers depend only on the seed and the step, and the ranks share them out. So the number of processes and
the gradient accumulation change the speed of a run and not, dropout and rounding apart, its result.
"""

import math
from collections.abc import Sequence
from contextlib import nullcontext
from functools import lru_cache
from pathlib import Path

import numpy as np
import torch
from accelerate import Accelerator
from accelerate.utils import gather_object
from torch.nn.utils.rnn import pad_sequence
from tqdm import tqdm

from voicear_models.modeling import ReformulationModel
from voicear_models.processing import collate
from voicear_models.scores import Scores
from voicear_models.torch_scorer import score_batch
from voicear_text.errors import VoicearError
from voicear_trainers.evaluation.reformulation import measure
from voicear_trainers.reformulation.data import Example, Row
from voicear_trainers.reformulation.recipe import Recipe
from voicear_trainers.state import TrainingState

LORA_ALPHA = 32
MAX_GRADIENT_NORM = 1.0


def mean_metrics(rows: Sequence[Row], scores: Sequence[Scores]) -> dict[str, float]:
    """Each metric's mean over the answers that have labels for it."""
    measured = measure(rows, scores, rouge=False)
    del measured["f1_weight"]
    return {name: float(np.nanmean(values)) for name, values in measured.items() if not np.isnan(values).all()}


@lru_cache(maxsize=1)
def epoch_order(seed: int, epoch: int, count: int) -> np.ndarray:
    return np.random.default_rng([seed, epoch]).permutation(count)


class Trainer:
    def __init__(
        self,
        model: ReformulationModel,
        recipe: Recipe,
        train: Sequence[Example],
        validation: Sequence[Example],
        accelerator: Accelerator,
        state_file: Path,
    ) -> None:
        self.model, self.recipe, self.accelerator = model, recipe, accelerator
        self.train, self.validation = train, validation
        self.steps_per_epoch = math.ceil(len(train) / recipe.batch_size)
        self.total_steps = self.steps_per_epoch * recipe.epochs

        self.lora = None
        if recipe.lora_rank and model.encoder is not None:
            from peft import LoraConfig, LoraModel

            lora = LoraConfig(r=recipe.lora_rank, lora_alpha=LORA_ALPHA, target_modules="all-linear")
            self.lora = LoraModel(model.encoder, lora, "default")
        parameters = {name: parameter for name, parameter in model.named_parameters() if parameter.requires_grad}
        groups = [
            {"params": [p for name, p in parameters.items() if name.startswith("encoder.") == in_encoder], "peak": peak}
            for in_encoder, peak in ((True, recipe.encoder_lr), (False, recipe.head_lr))
        ]
        optimizer = torch.optim.AdamW(groups, weight_decay=recipe.weight_decay)
        self.wrapped, self.optimizer = accelerator.prepare(model, optimizer)
        self.state = TrainingState(state_file, parameters, optimizer)

    def fit(self) -> ReformulationModel:
        """Train, or go on from the saved state, and return the model at its best validation."""
        recipe, state, accelerator = self.recipe, self.state, self.accelerator
        state.resume()
        progress = state.progress
        if accelerator.scaler and progress.scaler:
            accelerator.scaler.load_state_dict(progress.scaler)
        eval_steps = recipe.eval_steps or self.steps_per_epoch
        hidden = not accelerator.is_main_process
        with tqdm(desc="training", initial=progress.step, total=self.total_steps, disable=hidden, mininterval=1) as bar:
            while progress.step < self.total_steps and progress.validations_since_best < recipe.patience:
                logged = {"loss": self._update(progress.step)}
                progress.step += 1
                validating = progress.step % eval_steps == 0 or progress.step == self.total_steps
                if validating:
                    state.record(metrics := self.evaluate(), recipe.objective)
                    logged |= metrics
                    bar.set_postfix({recipe.objective: logged[recipe.objective]}, refresh=False)
                accelerator.log(logged, step=progress.step)
                if accelerator.is_main_process and (validating or progress.step % recipe.save_steps == 0):
                    progress.scaler = accelerator.scaler.state_dict() if accelerator.scaler else {}
                    state.save()
                bar.update()
        state.set_weights(state.best)
        if self.lora is not None:
            self.lora.merge_and_unload()
        model = accelerator.unwrap_model(self.wrapped, keep_fp32_wrapper=False)
        accelerator.free_memory()
        return model.eval()

    def _update(self, step: int) -> float:
        recipe, accelerator = self.recipe, self.accelerator
        rank, ranks = accelerator.process_index, accelerator.num_processes
        epoch, place = divmod(step, self.steps_per_epoch)
        batch = epoch_order(recipe.seed, epoch, len(self.train))[place * recipe.batch_size :][: recipe.batch_size]
        torch.manual_seed(int(np.random.SeedSequence([recipe.seed, step, rank]).generate_state(1)[0]))
        self.wrapped.train()
        if self.model.encoder is not None:
            self.model.encoder.train(recipe.encoder_dropout)

        share = batch[rank::ranks]
        parts = np.array_split(share, max(1, min(recipe.gradient_accumulation, len(share))))
        total = torch.zeros((), device=accelerator.device)
        for part in parts:
            with nullcontext() if part is parts[-1] else accelerator.no_sync(self.wrapped):
                # A rank whose share of a short batch is empty must still join the exchange of gradients.
                loss = self._loss(part if len(part) else batch[:1]) * len(part) / len(batch)
                accelerator.backward(loss * ranks)
            total += loss.detach()

        rising = max(1, round(recipe.warmup * self.total_steps))
        scale = min((step + 1) / rising, (self.total_steps - step) / max(1, self.total_steps - rising))
        for group in self.optimizer.param_groups:
            group["lr"] = group["peak"] * scale
        accelerator.clip_grad_norm_(self.state.parameters.values(), MAX_GRADIENT_NORM)
        self.optimizer.step()
        self.optimizer.zero_grad()
        if not math.isfinite(mean_loss := accelerator.reduce(total, "sum").item()):
            raise VoicearError(f"the loss is not finite at step {step + 1}: lower the learning rates")
        return mean_loss

    def _loss(self, indices: np.ndarray) -> torch.Tensor:
        examples = [self.train[index] for index in indices]
        batch = collate([example.inputs for example in examples])
        labels = [torch.from_numpy(example.labels(self.model.config.tasks)) for example in examples]
        batch["labels"] = pad_sequence(labels, batch_first=True)
        return self.wrapped(**batch.to(self.accelerator.device)).loss

    def predict(self) -> list[Scores]:
        """Scores for the validation answers, each computed by exactly one rank."""
        self.model.eval()
        size = self.recipe.batch_size
        with self.accelerator.split_between_processes([example.inputs for example in self.validation]) as share:
            batches = [share[start : start + size] for start in range(0, len(share), size)]
            return gather_object([scores for batch in batches for scores in score_batch(self.model, batch)])

    def evaluate(self) -> dict[str, float]:
        return mean_metrics([example.row for example in self.validation], self.predict())
