"""Fit the matcher's probabilities on pairs that its judges did not learn from."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import brier_score_loss, roc_auc_score
from sklearn.preprocessing import StandardScaler
from tqdm import tqdm

from voicear_datasets.matching.pairs import YES, JudgedPair
from voicear_models.asking.matching.matcher import CALIBRATIONS, chances
from voicear_models.asking.matching.signs import Signs
from voicear_trainers.settings import require

# How much each kind of pair weighs in all. Users mostly ask questions of their own, and not rewordings of a title.
SHARES = {"retrieved": 10, "reworded": 2, "near miss": 2, "in passing": 0.5, "neighbour": 3, "faq": 3}

Calibration = dict[str, dict[str, float]]


def signs_of(signs: Signs, pairs: Sequence[JudgedPair]) -> np.ndarray:
    """Every sign of each pair. One without a passage has zeros for a passage's."""
    rows = np.zeros((len(pairs), len(CALIBRATIONS["right"])))
    numbers = tqdm(range(len(pairs)), desc="calibrating", mininterval=1, delay=1)
    for question, group in groupby(numbers, lambda number: pairs[number].question):
        own = list(group)
        of_titles = signs.of_titles(question, [pairs[number].title for number in own])
        rows[own, : of_titles.shape[1]] = of_titles
        if read := [place for place, number in enumerate(own) if pairs[number].passage]:
            texts = [(pairs[own[place]].title, pairs[own[place]].passage) for place in read]
            rows[np.take(own, read)] = signs.of_passages(question, texts, of_titles[read])
    return rows


def fit(pairs: Sequence[JudgedPair], signs: np.ndarray) -> Calibration:
    calibration = {}
    for name, names in CALIBRATIONS.items():
        rows, targets, weights = _judged(name, pairs, signs)
        require(len(set(targets)) == 2, f"the held-out pairs need both matches and misses to calibrate {name!r}")
        scaler = StandardScaler().fit(rows)
        model = LogisticRegression().fit(scaler.transform(rows), targets, weights)
        slopes = model.coef_[0] / scaler.scale_
        values = [*slopes, model.intercept_[0] - slopes @ scaler.mean_]
        calibration[name] = {sign: round(float(value), 4) for sign, value in zip([*names, "bias"], values, strict=True)}
    return calibration


def measure(calibration: Calibration, pairs: Sequence[JudgedPair], signs: np.ndarray) -> dict[str, float]:
    metrics = {}
    for name, names in CALIBRATIONS.items():
        rows, targets, weights = _judged(name, pairs, signs)
        if len(set(targets)) == 2:
            predicted = chances(calibration[name], names, rows)
            metrics[f"{name}_auc"] = float(roc_auc_score(targets, predicted, sample_weight=weights))
            metrics[f"{name}_brier"] = float(brier_score_loss(targets, predicted, sample_weight=weights))
    return metrics


def _target(name: str, pair: JudgedPair) -> bool | None:
    if name == "same":
        return None if pair.same is None else pair.same == YES
    if not pair.passage or pair.answers is None:
        return None
    return pair.answers == YES if name == "answers" else pair.is_right


def _judged(name: str, pairs: Sequence[JudgedPair], signs: np.ndarray) -> tuple[np.ndarray, list[bool], np.ndarray]:
    known = [(number, target) for number, pair in enumerate(pairs) if (target := _target(name, pair)) is not None]
    kinds = [pairs[number].kind for number, _ in known]
    counts = Counter(kinds)
    weights = np.array([SHARES[kind] / counts[kind] for kind in kinds])
    rows = signs[[number for number, _ in known], : len(CALIBRATIONS[name])]
    return rows, [target for _, target in known], weights * len(weights) / max(weights.sum(), 1e-9)
