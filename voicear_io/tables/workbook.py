"""The sheets of a spreadsheet, as the CSV that it would save."""

import csv
import io
from collections.abc import Iterator
from pathlib import Path

from python_calamine import CalamineError, CalamineWorkbook

from voicear_text.errors import VoicearError


def sheets(path: Path) -> Iterator[list[str]]:
    """The lines of each sheet. A formula gives its last result."""
    try:
        with CalamineWorkbook.from_path(path) as book:
            for name in book.sheet_names:
                rows = book.get_sheet_by_name(name, load_merged_cells=False).to_python(skip_empty_area=False)
                file = io.StringIO(newline="")
                csv.writer(file).writerows(map(_text, row) for row in rows)
                file.seek(0)
                yield file.readlines()
    except CalamineError as error:
        raise VoicearError(f"{path} cannot be read as a spreadsheet: {error}") from error


def _text(cell: object) -> str:
    return str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)
