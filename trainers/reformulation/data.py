"""The labelled answers of a run, and their tensors."""

import hashlib
import json
import random
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from accelerate import Accelerator
from accelerate.utils import gather_object
from tqdm import tqdm

from voicear_datasets.ar import load_ar, units_of
from voicear_datasets.ar.rows import Row
from voicear_models.inputs import InputBuilder, ModelInputs
from voicear_text.errors import VoicearError
from voicear_trainers.reformulation.recipe import Recipe


@dataclass(frozen=True)
class Example:
    row: Row
    inputs: ModelInputs

    def labels(self, tasks: Sequence[str]) -> np.ndarray:
        """(units, tasks) of 0 and 1."""
        chosen = {"single": [] if self.row["best"] is None else [self.row["best"]], "multi": self.row["summary"]}
        return np.column_stack([np.isin(np.arange(len(self.row["units"])), chosen[task]) for task in tasks]).astype(int)


def read_split(recipe: Recipe, split: str) -> list[Row]:
    """The rows of all sources. An answer that two of them hold counts once."""
    rows: dict[tuple[str, str], Row] = {}
    for source in recipe.data:
        for row in load_ar(source, split, sites=recipe.sites or None).to_list():
            if row["units"] and row["site"] not in recipe.exclude_sites:
                rows.setdefault((row["question"], row["answer"]), row)
    kept = list(rows.values())
    if not kept:
        raise VoicearError(f"{', '.join(recipe.data)}: no labelled answers in the {split} split")
    if split == "train" and recipe.max_train and recipe.max_train < len(kept):
        return random.Random(0).sample(kept, recipe.max_train)
    return kept


def fingerprint(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True, default=str).encode()).hexdigest()[:16]


def prepare(rows: Sequence[Row], builder: InputBuilder, accelerator: Accelerator) -> list[Example]:
    """Make tokens and features, each rank its share, and give every rank all of them."""
    with accelerator.split_between_processes(list(rows)) as share:
        inputs = [
            builder(row["question"], units_of(row))
            for row in tqdm(share, "features", leave=False, disable=not accelerator.is_main_process, mininterval=1)
        ]
    return [Example(*pair) for pair in zip(rows, gather_object(inputs), strict=True)]
