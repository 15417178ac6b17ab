"""Turn an answer's units and its label into an AR row, and back."""

from collections.abc import Mapping, Sequence
from typing import Any

from voicear_datasets.ar.votes import Label
from voicear_datasets.row import Row
from voicear_text import Unit

UNLABELLED = "unlabelled"
OPTIONAL = ("question_id", "answer_id", "score", "accepted", "labelled_by", "label_set", "url", "author", "license")


def make_row(units: Sequence[Unit], label: Label | None, **post: Any) -> Row:
    """`post` holds `id`, `site`, `question` and `answer`, and those of `OPTIONAL` that are known."""
    return {
        **dict.fromkeys(OPTIONAL),
        **post,
        "units": [unit.text for unit in units],
        "marks": [sorted(unit.marks) for unit in units],
        "best": label and label.best,
        "enough": label and label.enough,
        "summary": label.summary if label else [],
        "references": label.references if label else [],
        "clear": label and label.clear,
        "agreement": label and label.agreement,
    }


def units_of(row: Mapping[str, Any]) -> list[Unit]:
    """The units of a row, as a scorer takes them."""
    return [Unit(text, frozenset(marks)) for text, marks in zip(row["units"], row["marks"], strict=True)]


def names_best(row: Mapping[str, Any]) -> bool:
    """Whether a labeller picked a best sentence. `best` alone cannot tell: it is also null if that is not speakable."""
    return row["best"] is not None or row["enough"] is not None
