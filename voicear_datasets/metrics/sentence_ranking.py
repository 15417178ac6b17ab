"""P@1 and NDCG of the best sentence, as an `evaluate` module that works offline."""

from collections.abc import Sequence

from voicear_datasets.metrics.sentences import ranking_metrics
from voicear_datasets.metrics.uncertainty import mean_of_each
from voicear_text.errors import needs_extra

with needs_extra("train"):
    import datasets
    import evaluate

INPUTS = """
predictions: for each answer, one score a sentence.
references: for each answer, the position of its best sentence, or None if the system cannot give that sentence.
"""


class SentenceRanking(evaluate.Metric):
    def _info(self) -> evaluate.MetricInfo:
        return evaluate.MetricInfo(
            description="p_at_1, ndcg_at_3 and ndcg_at_5. Ties count against the system.",
            citation="Filice, Cohen and Carmel 2020, section 5.1",
            inputs_description=INPUTS,
            features=datasets.Features(
                {"predictions": datasets.List(datasets.Value("float64")), "references": datasets.Value("int64")}
            ),
        )

    def _compute(self, predictions: Sequence[Sequence[float]], references: Sequence[int | None]) -> dict[str, float]:
        return mean_of_each([ranking_metrics(*pair) for pair in zip(predictions, references, strict=True)])
