"""The sentence-level metrics of a selection, as an `evaluate` module that works offline."""

from collections.abc import Sequence

import numpy as np

from voicear_datasets.metrics.sentences import selection_metrics
from voicear_datasets.metrics.uncertainty import mean, mean_of_each
from voicear_text.errors import needs_extra

with needs_extra("train"):
    import datasets
    import evaluate

INPUTS = """
predictions: for each answer, 1 for each sentence that was selected and 0 for the others.
references: the same for the reference summary.
"""


class SentenceSelection(evaluate.Metric):
    def _info(self) -> evaluate.MetricInfo:
        flags = datasets.List(datasets.Value("float64"))  # An integer feature would turn a score of 0.9 into 0.
        return evaluate.MetricInfo(
            description="success, exact_match, precision, recall, f1 and accuracy as means over answers, and micro_f1.",
            citation="Filice, Cohen and Carmel 2020, section 5.1",
            inputs_description=INPUTS,
            features=datasets.Features({"predictions": flags, "references": flags}),
        )

    def _compute(self, predictions: Sequence[list[float]], references: Sequence[list[float]]) -> dict[str, float]:
        answers, weights = [], []
        for selected, wanted in zip(predictions, references, strict=True):
            if len(selected) != len(wanted) or not {*selected, *wanted} <= {0, 1}:
                raise ValueError("predictions and references need a 0 or a 1 for each sentence")
            chosen, reference = np.flatnonzero(selected).tolist(), np.flatnonzero(wanted).tolist()
            answers.append(selection_metrics(chosen, reference, len(wanted)))
            weights.append(len(chosen) + len(reference))
        return {**mean_of_each(answers), "micro_f1": float(mean([answer["f1"] for answer in answers], weights))}
