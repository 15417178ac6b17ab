"""The labelled answers of a run, and their tensors."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from accelerate import Accelerator
from accelerate.utils import gather_object
from tqdm import tqdm

from voicear_datasets.ar import load_ar, units_of
from voicear_datasets.row import Row
from voicear_datasets.traits.sheets import LETTERS
from voicear_datasets.traits.shipped import is_labelled, letters_of
from voicear_datasets.verdicts.files import answer_key
from voicear_models.reformulating.inputs import InputBuilder, ModelInputs
from voicear_models.reformulating.scores import TRAITS
from voicear_text import split_units
from voicear_trainers.reformulation.recipe import Recipe
from voicear_trainers.settings import require


@dataclass(frozen=True)
class Example:
    row: Row
    inputs: ModelInputs

    @cached_property
    def traits(self) -> np.ndarray:
        """(units, `TRAITS`) of 0 and 1, or -100 for a unit that has no shipped marks."""
        key = answer_key(self.row["question"], self.row["answer"])
        marks = np.full((len(self.row["units"]), len(TRAITS)), -100)
        if is_labelled(key) and len(units := split_units(self.row["answer"])) == len(marks):
            for at, letters in enumerate(letters_of(key, [unit.source for unit in units])):
                if letters is not None:
                    marks[at] = [LETTERS[name] in letters for name in TRAITS]
        return marks

    def labels(self, tasks: Sequence[str]) -> np.ndarray:
        """(units, tasks) of 0 and 1."""
        chosen = {"single": [] if self.row["best"] is None else [self.row["best"]], "multi": self.row["summary"]}
        return np.column_stack([np.isin(np.arange(len(self.row["units"])), chosen[task]) for task in tasks]).astype(int)


def read_splits(recipe: Recipe) -> tuple[list[Row], list[Row]]:
    """The training and validation rows of all sources. An answer that stands twice counts once, and for validation."""
    splits: dict[str, list[Row]] = {"validation": [], "train": []}
    seen, sites = set(), set()
    for split, kept in splits.items():
        for row in load_ar(recipe.data, split, recipe.sites or None, recipe.labelled_by or None).to_list():
            key = (row["question"], row["answer"])
            if row["units"] and row["site"] not in recipe.exclude_sites and key not in seen:
                kept.append(without_brackets(row) if recipe.remove_brackets else row)
            seen.add(key)
            sites.add(row["site"])
    for site in recipe.exclude_sites:
        require(site in sites, f"the data has no answer from {site} to exclude; it has {', '.join(sorted(sites))}")
    for split, kept in splits.items():
        require(kept, f"{', '.join(recipe.data)}: no labelled answers are left in the {split} split")
    train = splits["train"]
    if recipe.task != "multi":
        require(any(row["best"] is not None for row in train), "the data marks no best sentences: use --task multi")
    if recipe.max_train and recipe.max_train < len(train):
        train = random.Random(0).sample(train, recipe.max_train)
    return train, splits["validation"]


def without_brackets(row: Row) -> Row:
    """The row as the paper would have cleaned it. One that then splits otherwise keeps the units that were labelled."""
    units = split_units(row["answer"], remove_brackets=True) if "(" in row["answer"] else []
    if len(units) != len(row["units"]):
        return row
    return row | {"units": [unit.text for unit in units]}


def prepare(rows: Sequence[Row], builder: InputBuilder, accelerator: Accelerator) -> list[Example]:
    """Make tokens and features, each rank its share, and give every rank all of them."""
    with accelerator.split_between_processes(list(rows)) as share:
        inputs = [
            builder(row["question"], units_of(row))
            for row in tqdm(share, "features", leave=False, disable=not accelerator.is_main_process, mininterval=1)
        ]
    return [Example(*pair) for pair in zip(rows, gather_object(inputs), strict=True)]
