"""The three tables of an evaluation: which metrics each holds, and under what heading."""

from dataclasses import dataclass

from voicear_text import MAX_WORDS

LEAD, UPPER_BOUND = "Lead", "Upper bound"
SIGNIFICANT = 0.05


@dataclass(frozen=True)
class Layout:
    title: str
    columns: dict[str, str]
    """The heading of each metric."""
    plotted: str


def _rouge(prefix: str) -> dict[str, str]:
    kinds = {"recall": "recall", "f": "F"}
    return {f"{prefix}rouge_{n}_{key}": f"ROUGE-{n.upper()} {kind}" for key, kind in kinds.items() for n in "12l"}


TABLES = {
    "single": Layout(
        "Single-sentence selection",
        {"p_at_1": "P@1", "ndcg_at_3": "NDCG@3", "ndcg_at_5": "NDCG@5", **_rouge("single_")},
        plotted="p_at_1",
    ),
    "multi": Layout(
        f"Multi-sentence selection, filling {MAX_WORDS} words",
        {
            "success": "Success",
            "exact_match": "Exact match",
            "precision": "Precision",
            "recall": "Recall",
            "f1": "F1",
            "micro_f1": "Micro F1",
            "accuracy": "Accuracy",
            **_rouge(""),
        },
        plotted="f1",
    ),
    "spoken": Layout(
        "What voicear speaks",
        {
            "best_spoken": "Best sentence spoken",
            "spoken_words": "Words",
            "spoken_reference_f1": "Best-reference F1",
            "best_reference_f1": "Best-reference F1, no word limit",
        },
        plotted="spoken_reference_f1",
    ),
}
LOWER_IS_BETTER = {"spoken_words"}
