"""The one Accelerate loop: two learning rates, early stopping and exact resuming, on any number of processes.

A step's examples depend only on the seed and the step, and the ranks share them out. So the number of processes and
the gradient accumulation change the speed of a run and not, dropout and rounding apart, its result.
"""

import math
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import torch
from accelerate import Accelerator
from accelerate.utils import gather_object
from tqdm import tqdm

from voicear_text.errors import VoicearError
from voicear_trainers.recipe import BaseRecipe
from voicear_trainers.state import TrainingState

MAX_GRADIENT_NORM = 1.0


@lru_cache(maxsize=1)
def epoch_order(seed: int, epoch: int, count: int) -> np.ndarray:
    return np.random.default_rng([seed, epoch]).permutation(count)


class Loop:
    """A subclass says what the `loss` of some examples is and, if it has an `objective`, how to `evaluate`."""

    objective: str | None = None

    def __init__(
        self,
        model: Any,
        recipe: BaseRecipe,
        train: Sequence[Any],
        accelerator: Accelerator,
        state_file: Path,
        head_lr: float | None = None,
    ) -> None:
        """With `head_lr`, the parameters outside `model.encoder` learn at that rate."""
        self.model, self.recipe, self.train, self.accelerator = model, recipe, train, accelerator
        self.steps_per_epoch = math.ceil(len(train) / recipe.batch_size)
        self.total_steps = self.steps_per_epoch * recipe.epochs
        parameters = {name: parameter for name, parameter in model.named_parameters() if parameter.requires_grad}
        groups = [
            {"params": [p for name, p in parameters.items() if name.startswith("encoder.") == in_encoder], "peak": peak}
            for in_encoder, peak in ((True, recipe.encoder_lr), (False, head_lr or recipe.encoder_lr))
        ]
        optimizer = torch.optim.AdamW(groups, weight_decay=recipe.weight_decay, fused=True)
        self.wrapped, self.optimizer = accelerator.prepare(model, optimizer)
        self.state = TrainingState(state_file, parameters, optimizer)

    def loss(self, examples: list[Any]) -> torch.Tensor:
        """The mean loss, computed through `self.wrapped`."""
        raise NotImplementedError

    def evaluate(self) -> dict[str, float]:
        raise NotImplementedError

    def set_training(self) -> None:
        self.wrapped.train()

    @torch.no_grad()
    def predict(self, work: Callable[[list[Any]], list[Any]], items: Sequence[Any]) -> list[Any]:
        """`work` on batches of the items, each item done by exactly one rank."""
        self.model.eval()
        size = self.recipe.batch_size
        with self.accelerator.split_between_processes(list(items)) as share:
            return gather_object([one for start in range(0, len(share), size) for one in work(share[start:][:size])])

    def fit(self, eval_steps: int | None = None, patience: float = math.inf) -> Any:
        """Train, or go on from the saved state, and return the model at its best validation."""
        state, accelerator = self.state, self.accelerator
        state.resume()
        progress = state.progress
        if accelerator.scaler and progress.scaler:
            accelerator.scaler.load_state_dict(progress.scaler)
        hidden = not accelerator.is_main_process
        with tqdm(desc="training", initial=progress.step, total=self.total_steps, disable=hidden, mininterval=1) as bar:
            while progress.step < self.total_steps and progress.validations_since_best < patience:
                logged = {"loss": self._update(progress.step)}
                progress.step += 1
                due = progress.step % (eval_steps or self.steps_per_epoch) == 0 or progress.step == self.total_steps
                if due and self.objective:
                    state.record(metrics := self.evaluate(), self.objective)
                    logged |= metrics
                    bar.set_postfix({self.objective: logged[self.objective]}, refresh=False)
                accelerator.log(logged, step=progress.step)
                if accelerator.is_main_process and (due or progress.step % self.recipe.save_steps == 0):
                    progress.scaler = accelerator.scaler.state_dict() if accelerator.scaler else {}
                    state.save()
                bar.update()
        if state.best:
            state.set_weights(state.best)
        model = accelerator.unwrap_model(self.wrapped, keep_fp32_wrapper=False)
        accelerator.free_memory()
        return model.eval()

    def _update(self, step: int) -> float:
        recipe, accelerator = self.recipe, self.accelerator
        rank, ranks = accelerator.process_index, accelerator.num_processes
        epoch, place = divmod(step, self.steps_per_epoch)
        batch = epoch_order(recipe.seed, epoch, len(self.train))[place * recipe.batch_size :][: recipe.batch_size]
        torch.manual_seed(int(np.random.SeedSequence([recipe.seed, step, rank]).generate_state(1)[0]))
        self.set_training()

        share = batch[rank::ranks]
        parts = np.array_split(share, max(1, min(recipe.gradient_accumulation, len(share))))
        total = torch.zeros((), device=accelerator.device)
        for part in parts:
            with nullcontext() if part is parts[-1] else accelerator.no_sync(self.wrapped):
                # A rank whose share of a short batch is empty must still join the exchange of gradients.
                examples = [self.train[index] for index in (part if len(part) else batch[:1])]
                loss = self.loss(examples) * len(part) / len(batch)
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
