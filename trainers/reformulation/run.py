"""One recipe from start to finish: check the data, try each point of the grid, save the best with its card."""

import json
import shutil
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from accelerate import Accelerator
from accelerate.utils import set_seed

from voicear_io.atomic import replacing
from voicear_models.reformulating.baselines import BASELINES
from voicear_models.reformulating.processing import ReformulationProcessor
from voicear_models.runtime.checkpoint import RUN_FILE, read_config, write_config
from voicear_text.errors import VoicearError
from voicear_trainers.evaluation.reformulation import score_rows
from voicear_trainers.reformulation.assembly import (
    build_inputs,
    build_network,
    inherit,
    inherited_critic,
    inherited_data,
    starting_digest,
)
from voicear_trainers.reformulation.card import describe_run, write_model_card
from voicear_trainers.reformulation.data import Example, prepare, read_splits
from voicear_trainers.reformulation.recipe import Recipe
from voicear_trainers.reformulation.trainer import Trainer, mean_metrics
from voicear_trainers.runs import (
    announce,
    fingerprint,
    identity,
    is_done,
    save_network,
    scratch_folder,
    start,
)


@dataclass(frozen=True)
class Trial:
    recipe: Recipe
    metrics: dict[str, float]
    save: Callable[[Path], None]
    start: dict[str, float] | None = None
    """The metrics of the model that was fine-tuned, on the same answers."""


class Run:
    def __init__(self, recipe: Recipe, accelerator: Accelerator) -> None:
        self.recipe, self.accelerator = recipe, accelerator
        self.out = Path(recipe.out).resolve()
        self.train, self.validation = read_splits(recipe)
        self.fingerprint = fingerprint(identity(recipe), starting_digest(recipe), self.train, self.validation)
        self.scratch = scratch_folder(self.out, self.fingerprint)
        self.inherited = {trial.init_from: inherited_data(trial) for trial in recipe.trials()}
        self._prepared: dict[str, tuple[list[Example], list[Example]]] = {}
        self.lead = self.baseline_metrics("lead")
        if recipe.objective not in self.lead:
            raise VoicearError(f"these labels cannot give {recipe.objective}; --metric may be {', '.join(self.lead)}")

    def baseline_metrics(self, name: str) -> dict[str, float]:
        return mean_metrics(self.validation, score_rows(BASELINES[name], self.validation))

    def attempt(self, recipe: Recipe, number: int) -> Trial:
        if recipe.system in BASELINES:
            metrics = self.baseline_metrics(recipe.system)
            return Trial(recipe, metrics, lambda out: write_config(out, "voicear-baseline", baseline=recipe.system))

        inputs = build_inputs(recipe)
        if (key := inputs.digest()) not in self._prepared:
            train, validation = (prepare(rows, inputs, self.accelerator) for rows in (self.train, self.validation))
            self._prepared = {key: (train, validation)}
        train, validation = self._prepared[key]

        if recipe.system == "lambdamart":
            from voicear_trainers.reformulation.boosting import fit_lambdamart

            ranker = fit_lambdamart(recipe, inputs, train, validation)
            scores = [ranker.score_features(example.inputs.features) for example in validation]
            return Trial(recipe, mean_metrics(self.validation, scores), ranker.save)

        set_seed(recipe.seed)
        state_file = self.scratch / f"trial-{number}.safetensors"
        network = build_network(recipe, inputs, any(example.traits.max() >= 0 for example in train))
        trainer = Trainer(network, recipe, train, validation, self.accelerator, state_file)
        start = trainer.evaluate() if recipe.init_from else None
        model = trainer.run(f"{self.out.name}-trial-{number}")

        def save(out: Path) -> None:
            ReformulationProcessor(inputs, inherited_critic(recipe)).save_pretrained(out)
            save_network(model, out)

        return Trial(recipe, trainer.state.progress.best_metrics, save, start)

    def search(self) -> None:
        announce(self.accelerator, self.out.name)
        objective, best, searched = self.recipe.objective, None, []
        for number, recipe in enumerate(self.recipe.trials(), 1):
            trial = self.attempt(recipe, number)
            point = {name: getattr(recipe, name) for name in self.recipe.grid}
            searched.append({**point, objective: trial.metrics[objective]})
            self.say(f"{self.out.name}: validation {searched[-1]}")
            if best is None or trial.metrics[objective] > best.metrics[objective]:
                best = trial
        if best and self.accelerator.is_main_process:
            record = describe_run(best.recipe, self.train, self.validation, best.metrics, self.lead, searched)
            record |= {"start": best.start, "inherited": self.inherited[best.recipe.init_from]}
            if self.accelerator.mixed_precision != "no":  # The launcher may have chosen it.
                record["settings"]["mixed_precision"] = self.accelerator.mixed_precision
            with replacing(self.out) as draft:
                draft.mkdir()
                best.save(draft)
                (draft / RUN_FILE).write_text(json.dumps({"fingerprint": self.fingerprint, **record}, indent=2) + "\n")
                write_model_card(draft, self.out.name, None if best.recipe.init_from else best.recipe.pair_encoder)
            shutil.rmtree(self.scratch, ignore_errors=True)

    def say(self, message: str) -> None:
        if self.accelerator.is_main_process:
            print(message, file=sys.stderr)


def train_reformulator(recipe: Recipe) -> Path:
    """Train, or resume a broken run of the same recipe and data, and return the checkpoint's folder."""
    accelerator = start(recipe)
    run = Run(inherit(recipe), accelerator)
    done = is_done(Path(recipe.out, RUN_FILE), run.fingerprint, recipe.overwrite, read_config)
    accelerator.wait_for_everyone()
    if done:
        run.say(f"{recipe.out} already holds this run")
    else:
        run.search()
    accelerator.wait_for_everyone()
    return Path(recipe.out)
