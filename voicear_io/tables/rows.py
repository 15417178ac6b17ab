"""A row of a user's file, and how the columns that a caller asks for are found in it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from voicear_text.errors import VoicearError

NOT_UTF8 = "is not UTF-8 text; save the file as UTF-8 (in a spreadsheet: CSV UTF-8)"


class TableRow(NamedTuple):
    number: int
    """The number that the user's own tool shows: a spreadsheet's row, a JSON Lines file's line, or else from 1."""
    values: dict[str, Any]
    """The columns that were asked for, under the names that they were asked by."""
    cells: dict[str, Any]
    """The whole row, under the file's own names."""
    error: str | None = None
    """Why the row is unusable, worded to follow "row 7 "."""
    intact: bool = True
    """Whether `cells` holds all that the file had for this row."""
    source: str = ""
    """An intact row's own text in a text file, so that it can be written again to the letter."""
    width: int = 0
    """The number of cells in `source`, for CSV."""
    gap: str = ""
    """The empty CSV rows that stand before it."""


class MissingColumnsError(VoicearError):
    def __init__(self, path: object, missing: Sequence[str], found: Sequence[str]) -> None:
        self.missing, self.found = list(missing), list(found)
        listed = ", ".join(repr(name[:40]) for name in found[:30])
        super().__init__(f"{path} has no column {' or '.join(map(repr, missing))}; its columns are {listed}")


def fold(name: str) -> str:
    """`AnswerId`, `answer_id` and `Answer ID ` are one name."""
    return re.sub(r"[\s_-]+", "", name).casefold()


@dataclass(frozen=True)
class Wanted:
    required: tuple[str, ...]
    optional: tuple[str, ...]

    def find(self, columns: Iterable[str]) -> dict[str, str]:
        """Map each wanted name that is there to the file's spelling of it. An exact match wins."""
        return _find(self.required + self.optional, tuple(columns))

    def missing(self, columns: Iterable[str]) -> list[str]:
        found = self.find(columns)
        return [name for name in self.required if name not in found]

    def row(self, number: int, cells: dict[str, Any]) -> TableRow:
        values = {name: cells[column] for name, column in self.find(cells).items()}
        missing = [name for name in self.required if name not in values]
        return TableRow(number, values, cells, f"has no {' or '.join(map(repr, missing))}" if missing else None)


@lru_cache(maxsize=64)
def _find(names: tuple[str, ...], columns: tuple[str, ...]) -> dict[str, str]:
    folded = {fold(column): column for column in reversed(columns)}
    return {name: name if name in columns else folded[fold(name)] for name in names if fold(name) in folded}


def is_unicode(text: str) -> bool:
    try:
        return text.isascii() or bool(text.encode())
    except UnicodeEncodeError:
        return False
