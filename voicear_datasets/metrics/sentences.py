"""How well one answer's sentences were ranked or selected. Ties count against the system."""

import math
from collections.abc import Collection, Sequence

import numpy as np


def worst_order(scores: Sequence[float] | np.ndarray, relevant: Collection[int]) -> list[int]:
    """Sentences from the highest score down. Among equals the relevant come last, so a constant score earns nothing."""
    values = np.asarray(scores, dtype=float)
    if np.isnan(values).any():
        raise ValueError("a score is NaN")
    return sorted(range(len(values)), key=lambda index: (-values[index], index in relevant))


def ranking_metrics(scores: Sequence[float] | np.ndarray, best: int | None) -> dict[str, float]:
    """With one relevant sentence, NDCG is the discount at its rank. `best=None` cannot be found, and scores 0."""
    rank = math.inf if best is None else worst_order(scores, {best}).index(best) + 1
    ndcg = {f"ndcg_at_{k}": 1 / math.log2(rank + 1) if rank <= k else 0.0 for k in (3, 5)}
    return {"p_at_1": float(rank == 1), **ndcg}


def f1(selected: Collection[int], reference: Collection[int]) -> float:
    hits = len(set(selected) & set(reference))
    return 2 * hits / (len(selected) + len(reference)) if hits else 0.0


def selection_metrics(selected: Collection[int], reference: Collection[int], count: int) -> dict[str, float]:
    """`success` asks that the reference is contained in the selection, `exact_match` that the two are equal.

    An empty reference is one that cannot be spoken, so it is never met.
    """
    selected, reference = set(selected), set(reference)
    hits = len(selected & reference)
    return {
        "success": float(hits > 0 and reference <= selected),
        "exact_match": float(hits > 0 and reference == selected),
        "precision": hits / len(selected) if hits else 0.0,
        "recall": hits / len(reference) if hits else 0.0,
        "f1": f1(selected, reference),
        "accuracy": 1 - len(selected ^ reference) / count if count else 0.0,
    }
