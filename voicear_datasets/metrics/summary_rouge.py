"""ROUGE-1, ROUGE-2 and ROUGE-L as an `evaluate` module that works offline."""

from collections.abc import Sequence

from voicear_datasets.metrics.rouge import rouge_metrics
from voicear_datasets.metrics.uncertainty import mean_of_each
from voicear_text.errors import needs_extra

with needs_extra("train"):
    import datasets
    import evaluate


class SummaryRouge(evaluate.Metric):
    def _info(self) -> evaluate.MetricInfo:
        return evaluate.MetricInfo(
            description="rouge_1_recall, rouge_1_f and the same for 2 and l, without stemming, as means over answers.",
            citation="Lin 2004",
            inputs_description="predictions, references: one text for each answer.",
            features=datasets.Features(dict.fromkeys(("predictions", "references"), datasets.Value("string"))),
        )

    def _compute(self, predictions: Sequence[str], references: Sequence[str]) -> dict[str, float]:
        return mean_of_each([rouge_metrics(*pair) for pair in zip(predictions, references, strict=True)])
