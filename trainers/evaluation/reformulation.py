"""The one evaluator of reformulation, for early stopping, cards and tables."""

from collections.abc import Iterable, Sequence

import numpy as np

from voicear_datasets.ar.rows import names_best, units_of
from voicear_datasets.metrics.rouge import rouge_metrics
from voicear_datasets.metrics.sentences import f1, ranking_metrics, selection_metrics, worst_order
from voicear_datasets.row import Row
from voicear_models.reformulating.critic.critic import Critic
from voicear_models.reformulating.reformulator import best_reply
from voicear_models.reformulating.scores import Scorer, Scores, ranking
from voicear_models.reformulating.selection import SUMMARY_FLOOR, fill
from voicear_text import MAX_WORDS, Unit, count_words

RANKED_UNITS = 2  # The published Lead baseline of lfqa_summary takes two sentences.


def score_rows(scorer: Scorer, rows: Iterable[Row]) -> list[Scores]:
    """A scorer needs at least one unit, and a held-out answer may have none."""
    nothing = Scores(np.zeros(0), np.zeros(0))
    return [scorer.score(row["question"], units_of(row)) if row["units"] else nothing for row in rows]


def upper_bound(row: Row) -> Scores:
    """The scores of a perfect ranker: the labels themselves."""
    positions = np.arange(len(row["units"]))
    summary = np.isin(positions, row["summary"]).astype(float)
    return Scores(summary if row["best"] is None else (positions == row["best"]).astype(float), summary)


def measure(
    rows: Iterable[Row], scores: Sequence[Scores], rouge: bool = True, critic: Critic | None = None
) -> dict[str, np.ndarray]:
    """Each metric's value on each answer; docs/evaluation.md defines them.

    A metric of the best sentence is NaN where nobody was asked to pick one, as in SOSum. The mean of `f1` weighted by
    `f1_weight` is micro F1.
    """
    answers = [_measure_answer(row, scored, rouge, critic) for row, scored in zip(rows, scores, strict=True)]
    return {name: np.array([answer[name] for answer in answers], dtype=float) for name in next(iter(answers), ())}


def _measure_answer(row: Row, scores: Scores, rouge: bool, critic: Critic | None) -> dict[str, float]:
    units = units_of(row)
    if not len(scores.best) == len(scores.summary) == len(units):
        raise ValueError(f"{len(scores.best)} scores for the {len(units)} units of {row['id']}")
    spoken, _ = best_reply(row["question"], units, scores, critic, MAX_WORDS)
    unlimited = _unlimited(scores)
    references = row["references"] or [row["summary"]]
    single = {**_single(units, scores.best, row["best"], rouge), "best_spoken": float(row["best"] in spoken.indices)}
    return {
        **(single if names_best(row) else dict.fromkeys(single, np.nan)),
        **_multiple(units, scores.summary, row["summary"], rouge),
        "spoken_words": count_words(spoken.text),
        "spoken_reference_f1": max(f1(spoken.indices, reference) for reference in references),
        "best_reference_f1": max(f1(unlimited, reference) for reference in references),
    }


def _unlimited(scores: Scores) -> list[int]:
    """What a system picks when only its own scores stop it. One that merely ranks gets a fixed number of units."""
    if not scores.probabilities:
        return ranking(scores.summary)[:RANKED_UNITS]
    return np.flatnonzero(scores.summary >= SUMMARY_FLOOR).tolist() or ranking(scores.summary)[:1]


def _single(units: Sequence[Unit], scores: np.ndarray, best: int | None, rouge: bool) -> dict[str, float]:
    values = ranking_metrics(scores, best)
    if rouge:
        reference = [] if best is None else [best]
        overlap = rouge_metrics(_text(units, worst_order(scores, reference)[:1]), _text(units, reference))
        values |= {f"single_{name}": value for name, value in overlap.items()}
    return values


def _multiple(units: Sequence[Unit], scores: np.ndarray, summary: Sequence[int], rouge: bool) -> dict[str, float]:
    untied = -np.argsort(worst_order(scores, set(summary)))
    chosen = fill([unit.words for unit in units], untied, MAX_WORDS)
    values = {**selection_metrics(chosen, summary, len(units)), "f1_weight": len(chosen) + len(summary)}
    return values | rouge_metrics(_text(units, chosen), _text(units, summary)) if rouge else values


def _text(units: Sequence[Unit], indices: Iterable[int]) -> str:
    return " ".join(units[index].text for index in sorted(indices))
