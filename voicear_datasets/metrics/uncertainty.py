"""Bootstrap intervals and a paired significance test for means over answers.

`values` has one row an answer, and may have one column a metric. NaN marks an answer that a metric does not cover.
With `weights` the mean is weighted, which is how micro averages are tested. The draws are seeded: a table repeats.
"""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike

RESAMPLES = 10_000
BATCH = 100  # Resamples held at once, so that memory grows with the answers alone.


def mean(values: ArrayLike, weights: ArrayLike = 1.0) -> np.ndarray:
    totals, counts = _terms(values, weights)
    return _ratio(totals.sum(axis=0), counts.sum(axis=0))


def mean_of_each(answers: Sequence[Mapping[str, float]]) -> dict[str, float]:
    return {name: float(mean([answer[name] for answer in answers])) for name in answers[0]}


def bootstrap_interval(values: ArrayLike, weights: ArrayLike = 1.0, level: float = 0.95) -> np.ndarray:
    """The percentile interval of the mean, as (low, high)."""
    totals, counts = _terms(values, weights)
    size, generator = len(totals), np.random.default_rng(0)
    draws = (generator.multinomial(size, np.full(size, 1 / size), BATCH) for _ in range(0, RESAMPLES, BATCH))
    means = np.concatenate([_ratio(times @ totals, times @ counts) for times in draws])
    return np.nanquantile(means, [(1 - level) / 2, (1 + level) / 2], axis=0)


def paired_p_value(
    values: ArrayLike, baseline: ArrayLike, weights: ArrayLike = 1.0, baseline_weights: ArrayLike = 1.0
) -> np.ndarray:
    """Two-sided randomisation test: how often swapping the systems on random answers gives as large a difference."""
    ours, theirs = np.stack(_terms(values, weights), -1), np.stack(_terms(baseline, baseline_weights), -1)

    def gap(swapped: np.ndarray) -> np.ndarray:
        moved = np.tensordot(swapped, theirs - ours, 1)
        one, other = ours.sum(axis=0) + moved, theirs.sum(axis=0) - moved
        return np.abs(_ratio(one[..., 0], one[..., 1]) - _ratio(other[..., 0], other[..., 1]))

    observed, generator = gap(np.zeros(len(ours))), np.random.default_rng(0)
    swaps = (generator.integers(0, 2, (BATCH, len(ours))) for _ in range(0, RESAMPLES, BATCH))
    as_large = sum((gap(swapped) >= observed - 1e-12).sum(axis=0) for swapped in swaps)
    return np.where(np.isnan(observed), np.nan, (as_large + 1) / (RESAMPLES + 1))


def _terms(values: ArrayLike, weights: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    """Each answer's share of the mean's numerator and of its denominator."""
    array = np.asarray(values, dtype=float)
    counts = np.where(np.isnan(array), 0.0, np.asarray(weights, dtype=float))
    return np.nan_to_num(array) * counts, counts


def _ratio(totals: np.ndarray, counts: np.ndarray) -> np.ndarray:
    return totals / np.where(counts > 0, counts, np.nan)
