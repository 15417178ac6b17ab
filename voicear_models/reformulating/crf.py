"""Marginals of a linear-chain CRF, which pytorch-crf lacks. In numpy, so that torch and ONNX paths share them."""

import numpy as np


def marginals(emissions: np.ndarray, start: np.ndarray, transitions: np.ndarray, end: np.ndarray) -> np.ndarray:
    """P(tag at each step) by the forward-backward algorithm.

    `emissions` is (steps, ..., tags), `start` and `end` are (..., tags), and `transitions` is (..., from, to).
    The middle dimensions hold independent chains.
    """
    emissions = emissions.astype(np.float64)
    forward, backward = np.empty_like(emissions), np.empty_like(emissions)
    forward[0], backward[-1] = start + emissions[0], end
    for step in range(1, len(emissions)):
        forward[step] = emissions[step] + np.logaddexp.reduce(forward[step - 1][..., None] + transitions, axis=-2)
        ahead = emissions[-step] + backward[-step]
        backward[-step - 1] = np.logaddexp.reduce(transitions + ahead[..., None, :], axis=-1)
    joint = forward + backward
    return np.exp(joint - np.logaddexp.reduce(joint, axis=-1, keepdims=True))


def relevance(emissions: np.ndarray, crf: dict[str, np.ndarray]) -> np.ndarray:
    """P(relevant) as (units, tasks), from (units, tasks, 2) emissions and the arguments of `marginals`."""
    return marginals(emissions, **crf)[..., 1]
