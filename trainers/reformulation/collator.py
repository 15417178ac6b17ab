"""From rows of the AR corpus to a batch, for `transformers.Trainer` or any `DataLoader`."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch.nn.utils.rnn import pad_sequence
from transformers import BatchFeature

from voicear_datasets.ar.rows import units_of
from voicear_datasets.row import Row
from voicear_models.reformulating.configuration import TASKS
from voicear_models.reformulating.processing import ReformulationProcessor, collate
from voicear_trainers.reformulation.data import Example, without_brackets
from voicear_trainers.settings import require

COLUMNS = ("question", "answer", "units", "marks", "best", "summary")
IGNORED = -100
NO_UNITS = {"units": [""], "marks": [[]], "best": None, "summary": []}


@dataclass(frozen=True)
class ReformulationCollator:
    """Gives the model's inputs and `labels` of (answers, units, 2): is it the best unit, and is it in the summary."""

    processor: ReformulationProcessor

    def __call__(self, rows: Sequence[Row]) -> BatchFeature:
        examples = list(map(self._example, rows))
        batch = collate([example.inputs for example in examples])
        labels = [torch.from_numpy(example.labels(TASKS["both"])) for example in examples]
        marked = [tags.where(tags.any(dim=0), IGNORED) for tags in labels]
        batch["labels"] = pad_sequence(marked, batch_first=True, padding_value=IGNORED)
        return batch

    def _example(self, row: Row) -> Example:
        missing = ", ".join(name for name in COLUMNS if name not in row)
        require(not missing, f"the rows lack {missing}: read labels with voicear_datasets.ar.load_ar")
        inputs = self.processor.inputs
        if not row["units"]:  # It keeps its place, so that predictions line up with the rows.
            row = row | NO_UNITS
        elif inputs.remove_brackets:
            row = without_brackets(row)
        return Example(row, inputs(row["question"], units_of(row)))
