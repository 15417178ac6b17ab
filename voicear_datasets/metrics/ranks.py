"""How well one query's candidates were ranked. Ties count against the system."""

from collections.abc import Collection, Sequence

import numpy as np

CUTOFFS = (1, 5, 10)


def retrieval_metrics(
    scores: Sequence[float] | np.ndarray, relevant: Collection[int], cutoffs: Sequence[int] = CUTOFFS
) -> dict[str, float]:
    """Average precision, which for one relevant candidate is 1 / rank, and whether one is among the first k."""
    values, wanted = np.asarray(scores), sorted(set(relevant))
    if np.isnan(values).any():
        raise ValueError("a score is NaN")
    if not wanted or wanted[0] < 0 or wanted[-1] >= len(values):
        raise ValueError("each query needs at least one relevant candidate, given by its position")
    others = np.delete(values, wanted)
    found = np.arange(1, len(wanted) + 1)
    ranks = found + np.array([np.count_nonzero(others >= score) for score in np.sort(values[wanted])[::-1]])
    return {"map": float(np.mean(found / ranks)), **{f"accuracy_at_{k}": float(ranks[0] <= k) for k in cutoffs}}
