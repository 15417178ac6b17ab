"""Run several systems on the same answers, and compare each with Lead."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from tqdm import tqdm

from voicear_datasets.ar.loading import load_ar
from voicear_datasets.ar.report import label_report
from voicear_datasets.metrics.uncertainty import bootstrap_interval, mean, paired_p_value
from voicear_models.reformulating.loading import Backend
from voicear_models.reformulating.reformulator import Reformulator
from voicear_text.errors import VoicearError
from voicear_trainers.cards import public_name
from voicear_trainers.evaluation.layout import LEAD, LOWER_IS_BETTER, SIGNIFICANT, TABLES, UPPER_BOUND
from voicear_trainers.evaluation.published import PUBLISHED
from voicear_trainers.evaluation.reformulation import measure, score_rows, upper_bound

FORMAT = 1
NAMES = {"lead": LEAD, "jaccard": "Jaccard", "textrank": "TextRank"}

Measured = Mapping[str, np.ndarray]


def evaluate_reformulation(
    data: str | os.PathLike[str],
    models: Sequence[str] = ("default",),
    *,
    split: str = "test",
    sites: Sequence[str] | None = None,
    labelled_by: Sequence[str] | None = None,
    enough_only: bool = False,
    published: bool = False,
    backend: Backend = "auto",
) -> dict[str, Any]:
    """The three tables as plain data. Lead and the upper bound are always in them.

    Args:
        models: what `Reformulator.from_pretrained` takes, or `LABEL=NAME` to choose the name of a system's row.
        labelled_by: only the labels of these makers, such as "people" or "model".
        enough_only: leave out of the single-sentence table, as the paper does, answers where one is insufficient.
        published: add the paper's own tables.
    """
    rows = load_ar(data, split, sites, labelled_by).to_list()
    systems = {label: Reformulator.from_pretrained(name, backend=backend) for label, name in _labels(models).items()}
    measured = {
        label: measure(
            rows, score_rows(system.scorer, tqdm(rows, label, leave=False, disable=None)), critic=system.critic
        )
        for label, system in systems.items()
    }
    measured[UPPER_BOUND] = measure(rows, [upper_bound(row) for row in rows])
    tables = {}
    for key, layout in TABLES.items():
        counted = np.array([not (enough_only and key == "single" and row["enough"] is False) for row in rows])
        counted &= ~np.isnan(measured[LEAD][layout.plotted])
        if counted.any():
            tables[key] = {"answers": int(counted.sum()), "systems": _compare(measured, list(layout.columns), counted)}
    return {
        "format": FORMAT,
        "data": public_name(os.fspath(data)),
        "split": split,
        "sites": sorted({row["site"] for row in rows}),
        "labels": label_report(rows),
        "enough_only": enough_only,
        "tables": tables,
        "published": PUBLISHED if published else None,
    }


def _labels(models: Sequence[str]) -> dict[str, str]:
    systems = {LEAD: "lead"}
    for model in models:
        label, named, name = model.partition("=")
        if not named or Path(model).exists():
            label, name = NAMES.get(model) or public_name(model), model
        if label == UPPER_BOUND or systems.setdefault(label, name) != name:
            raise VoicearError(f"two systems would be called {label}; name one as LABEL={name}")
    return systems


def _compare(measured: Mapping[str, Measured], metrics: Sequence[str], counted: np.ndarray) -> dict[str, Any]:
    metrics = [name for name in metrics if not np.isnan(_column(measured[LEAD], name)[0][counted]).all()]

    def columns(label: str) -> np.ndarray:
        """Values and weights, each of (answers, metrics)."""
        return np.stack([_column(measured[label], name) for name in metrics], axis=-1)[:, counted]

    lead, lead_weights = columns(LEAD)
    signs = [-1 if name in LOWER_IS_BETTER else 1 for name in metrics]
    systems = {}
    for label in measured:
        values, weights = columns(label)
        cells = {"mean": mean(values, weights)}
        cells["low"], cells["high"] = bootstrap_interval(values, weights)
        if label not in (LEAD, UPPER_BOUND):
            cells["p"] = paired_p_value(values, lead, weights, lead_weights)
            cells["beats_lead"] = (cells["p"] < SIGNIFICANT) & ((cells["mean"] - mean(lead, lead_weights)) * signs > 0)
        systems[label] = {name: {key: cells[key][at].item() for key in cells} for at, name in enumerate(metrics)}
    return systems


def _column(measured: Measured, name: str) -> np.ndarray:
    if name == "micro_f1":
        return np.stack([measured["f1"], measured["f1_weight"]])
    return np.stack([measured[name], np.ones_like(measured[name])])
