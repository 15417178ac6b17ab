"""Write a table again with columns added to it, in any format."""

import csv
import shutil
import sys
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import IO, Any

from voicear_io.atomic import replacing
from voicear_io.tables.cells import to_json, to_spreadsheet
from voicear_io.tables.formats import BOM, format_of, open_text
from voicear_io.tables.reading import Table
from voicear_io.tables.rows import TableRow
from voicear_text.errors import VoicearError

Results = Iterable[tuple[TableRow, Mapping[str, Any]]]


class ExtendedTable:
    """A table, the columns to add to it, and where to write the two: a file, or else stdout as JSON Lines.

    `added` gives each new column's type: str, int, float, bool, or a list that holds one dict of such types.

    The table is read through once here, which takes a sliver of a model's time. So a damaged file fails before any
    work is done, and a column that only a late row has is neither lost nor overwritten.
    """

    def __init__(self, table: Table, added: Mapping[str, Any], target: Path | None) -> None:
        self.table, self.target = table, target
        self.format = format_of(target) if target else "jsonl"
        if target and target.is_dir():
            raise VoicearError(f"{target} is a folder; name a file")
        self.in_place = bool(target and target.exists() and target.samefile(table.path))
        self.columns, self.length = dict.fromkeys(table.columns), 0
        for row in table:
            if self.in_place and not row.intact:
                raise VoicearError(
                    f"row {row.number} {row.error}. Writing over {target} would lose it: fix it, or write another file"
                )
            self.columns |= dict.fromkeys(row.cells)
            self.length += 1
        self.names = {name: self._unused(name) for name in added}
        self.types = {self.names[name]: kind for name, kind in added.items()}

    def _unused(self, name: str) -> str:
        candidate, attempt = name, 0
        while candidate in self.columns:
            attempt += 1
            candidate = f"voicear_{name}" if attempt == 1 else f"voicear_{name}_{attempt}"
        return candidate

    def write(self, results: Results) -> None:
        """Take each of the table's rows, in order, with its new values. The target changes only once all are in."""
        rows = (row.cells | {ours: new.get(name) for name, ours in self.names.items()} for row, new in results)
        if self.target is None:
            self._write_text(sys.stdout, rows)
            return
        with replacing(self.target) as draft:
            if self.format == "parquet":
                from voicear_io.tables.parquet import write_parquet

                write_parquet(draft, self.table, list(self.columns), self.types, rows)
            else:
                with open_text(draft, "w", "utf-8", "surrogateescape") as file:
                    self._write_text(file, rows)
            if self.target.exists():
                shutil.copymode(self.target, draft)

    def _write_text(self, file: IO[str], rows: Iterator[dict[str, Any]]) -> None:
        if self.format == "jsonl":
            file.writelines(f"{to_json(row)}\n" for row in rows)
        elif self.format == "json":
            file.write("[")
            file.writelines(f"{',' if place else ''}\n{to_json(row)}" for place, row in enumerate(rows))
            file.write("\n]\n")
        else:
            self._write_delimited(file, rows)

    def _write_delimited(self, file: IO[str], rows: Iterator[dict[str, Any]]) -> None:
        """Keep the separator and byte-order mark of a CSV input: its owner's spreadsheet expects them."""
        table, columns = self.table, [*self.columns, *self.types]
        separator = table.separator if format_of(table.path) == self.format else None
        file.write(table.preamble if self.in_place else BOM * table.preamble.startswith(BOM))
        writer = csv.writer(file, delimiter=separator or {"csv": ",", "tsv": "\t"}[self.format])
        writer.writerow(map(to_spreadsheet, columns))
        writer.writerows([to_spreadsheet(row.get(column)) for column in columns] for row in rows)
