"""Fitting LambdaMART with LightGBM."""

from collections.abc import Sequence

import lightgbm
import numpy as np

from voicear_models.reformulating.configuration import TASKS
from voicear_models.reformulating.inputs import InputBuilder
from voicear_models.reformulating.lambdamart import LambdaMart
from voicear_models.runtime.device import cores
from voicear_trainers.reformulation.data import Example
from voicear_trainers.reformulation.recipe import Recipe

PATIENCE_TREES = 20
ROWS_PER_THREAD = 50_000  # With fewer, threads only wait for each other.


def ranking_set(examples: Sequence[Example], task: str, inputs: InputBuilder) -> lightgbm.Dataset:
    return lightgbm.Dataset(
        np.vstack([example.inputs.features for example in examples]),
        np.concatenate([example.labels([task])[:, 0] for example in examples]),
        group=[len(example.inputs.features) for example in examples],
        feature_name=inputs.feature_names,
    )


def fit_lambdamart(
    recipe: Recipe, inputs: InputBuilder, train: Sequence[Example], validation: Sequence[Example]
) -> LambdaMart:
    rows = sum(len(example.inputs.features) for example in train)
    settings = {
        "objective": "lambdarank",
        "eval_at": [3],
        "num_leaves": recipe.leaves,
        "learning_rate": recipe.head_lr,
        "min_data_in_leaf": min(20, 1 + rows // 50),
        "early_stopping_round": PATIENCE_TREES,
        "seed": recipe.seed,
        "deterministic": True,
        "num_threads": min(cores(), 1 + rows // ROWS_PER_THREAD),
        "verbosity": -1,
    }
    rankers = {
        task: lightgbm.train(
            settings, ranking_set(train, task, inputs), recipe.trees, [ranking_set(validation, task, inputs)]
        )
        for task in TASKS[recipe.task]
    }
    return LambdaMart(rankers, inputs)
