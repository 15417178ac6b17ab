"""The stretches of an answer that are searched and judged: whole units, about as much as one reply holds."""

from collections.abc import Sequence

from voicear_text import MAX_WORDS, Unit, split_units
from voicear_text.errors import VoicearError


def readable_units(body: str, original: str | None = None) -> list[Unit]:
    """There are none if the answer is over the limit of size, or only points at its code, formulas or pictures."""
    try:
        units = split_units(body, original)
    except VoicearError:
        return []
    return units if any(not unit.marks & {"incomplete", "lead_in"} for unit in units) else []


def passages_of(units: Sequence[Unit]) -> list[str]:
    runs: list[list[Unit]] = []
    for unit in units:
        if runs and sum(one.words for one in runs[-1]) + unit.words <= MAX_WORDS:
            runs[-1].append(unit)
        else:
            runs.append([unit])
    return [" ".join(unit.text for unit in run) for run in runs]
