"""MAP and accuracy at k, as an `evaluate` module that works offline."""

from collections.abc import Sequence

from voicear_datasets.metrics.ranks import CUTOFFS, retrieval_metrics
from voicear_datasets.metrics.uncertainty import mean_of_each
from voicear_text.errors import needs_extra

with needs_extra("train"):
    import datasets
    import evaluate

INPUTS = """
predictions: for each query, one score a candidate.
references: for each query, the positions of its relevant candidates.
cutoffs: the values of k (default: 1, 5 and 10).
"""


class RetrievalRanking(evaluate.Metric):
    def _info(self) -> evaluate.MetricInfo:
        return evaluate.MetricInfo(
            description="map and accuracy_at_k. Ties count against the system.",
            citation="Hazem, Boussaha and Hernandez 2018, section 4",
            inputs_description=INPUTS,
            features=datasets.Features(
                {
                    "predictions": datasets.List(datasets.Value("float64")),
                    "references": datasets.List(datasets.Value("int64")),
                }
            ),
        )

    def _compute(
        self, predictions: Sequence[list[float]], references: Sequence[list[int]], cutoffs: Sequence[int] = CUTOFFS
    ) -> dict[str, float]:
        return mean_of_each([retrieval_metrics(*pair, cutoffs) for pair in zip(predictions, references, strict=True)])
