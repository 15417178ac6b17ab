"""LambdaMART over the features: one LightGBM ranker for each task."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from voicear_models.reformulating.inputs import InputBuilder
from voicear_models.reformulating.scores import Scores
from voicear_models.runtime.checkpoint import write_config
from voicear_text import Unit
from voicear_text.errors import needs_extra

with needs_extra("train"):
    from lightgbm import Booster

TREES_FILE = "trees.json"


@dataclass(frozen=True)
class LambdaMart:
    rankers: dict[str, Booster]
    inputs: InputBuilder

    def score_features(self, features: np.ndarray) -> Scores:
        values = np.column_stack([ranker.predict(features, num_threads=1) for ranker in self.rankers.values()])
        return Scores.from_tasks(values, probabilities=False)

    def score(self, question: str, units: Sequence[Unit]) -> Scores:
        return self.score_features(self.inputs(question, units).features)

    def save(self, folder: Path) -> None:
        write_config(folder, "voicear-lambdamart", tasks=list(self.rankers))
        trees = {task: ranker.model_to_string() for task, ranker in self.rankers.items()}
        (folder / TREES_FILE).write_text(json.dumps(trees))
        self.inputs.save(folder)

    @classmethod
    def load(cls, folder: Path, **hub_options: Any) -> "LambdaMart":
        trees = json.loads((folder / TREES_FILE).read_text())
        rankers = {task: Booster(model_str=text) for task, text in trees.items()}
        return cls(rankers, InputBuilder.load(folder, **hub_options))
