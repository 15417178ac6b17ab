"""Write a table again with columns added to it, in any format. In its own format, its rows keep their very text."""

import csv
import io
import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import IO, Any

from voicear_io.atomic import check_writable, replacing
from voicear_io.tables.cells import to_json, to_spreadsheet
from voicear_io.tables.delimited import Header
from voicear_io.tables.formats import BOM, UTF8, format_of, open_text
from voicear_io.tables.reading import Table
from voicear_io.tables.rows import TableRow
from voicear_text.errors import VoicearError

Results = Iterable[tuple[TableRow, Mapping[str, Any]]]

JSON_STRING_OR_NAN = re.compile(r'("(?:[^"\\]++|\\.)*+")|NaN|-?Infinity')


class ExtendedTable:
    """A table, the columns to add to it, and where to write the two: a file, or else stdout as JSON Lines.

    `added` gives each new column's type: str, int, float, bool, a dict of types, or a list of one type.

    The table is read through once here, which takes a sliver of a model's time. So a damaged file fails before any
    work is done, and a column that only a late row has is neither lost nor overwritten.
    """

    def __init__(self, table: Table, added: Mapping[str, Any], target: Path | None) -> None:
        self.table, self.target = table, target
        self.origin, self.format = format_of(table.path), format_of(target) if target else "jsonl"
        if target and target.is_dir():
            raise VoicearError(f"{target} is a folder; name a file")
        if self.format == "workbook":
            raise VoicearError(f"spreadsheets are read but not written, so {target} is left alone; write a .csv")
        if target:
            check_writable(target)
        self.in_place = bool(target and target.exists() and target.samefile(table.path))
        self.columns, self.length = dict.fromkeys(table.columns), 0
        self.width = len(table.header.names) if table.header else 0
        for row in table:
            if self.in_place and not row.intact:
                raise VoicearError(
                    f"row {row.number} {row.error}. Writing over {target} would lose it: fix it, or write another file"
                )
            self.columns |= dict.fromkeys(row.cells)
            self.length += 1
            self.width = max(self.width, row.width)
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
        rows = ((row, {ours: new.get(name) for name, ours in self.names.items()}) for row, new in results)
        if self.target is None:
            self._write_text(sys.stdout, rows)
            return
        with replacing(self.target) as draft:
            if self.format == "parquet":
                from voicear_io.tables.parquet import write_parquet

                cells = ({**row.cells, **ours} for row, ours in rows)
                write_parquet(draft, self.table, list(self.columns), self.types, cells)
            else:
                encoding = self.table.encoding if self.in_place else UTF8
                with open_text(draft, "w", encoding, "backslashreplace") as file:
                    self._write_text(file, rows)

    def _write_text(self, file: IO[str], rows: Results) -> None:
        if self.format == "jsonl":
            file.writelines(f"{self._json(*row)}\n" for row in rows)
        elif self.format == "json":
            file.write("[")
            file.writelines(f"{',' if place else ''}\n{self._json(*row)}" for place, row in enumerate(rows))
            file.write("\n]\n")
        else:
            # Excel takes a file without the mark for Windows-1252.
            marked = self.table.preamble.startswith(BOM) or self.table.encoding != UTF8 or self.origin == "workbook"
            file.write(self.table.preamble if self.in_place else BOM * marked)
            header = self.table.header if self.origin == self.format else None
            file.writelines(self._extended(header, rows) if header else self._converted(rows))

    def _json(self, row: TableRow, ours: Mapping[str, Any]) -> str:
        if self.origin not in ("json", "jsonl") or not row.source or not row.cells:
            return to_json({**row.cells, **ours})
        text = row.source.strip()[:-1].rstrip()
        if self.format == "jsonl":
            text = re.sub(r"[\r\n]\s*", " ", text)
        if not self.in_place and ("NaN" in text or "Infinity" in text):  # They are not JSON, and stop most readers.
            text = JSON_STRING_OR_NAN.sub(lambda match: match[1] or "null", text)
        return f"{text}, {to_json(ours)[1:]}"

    def _extended(self, header: Header, rows: Results) -> Iterator[str]:
        """Our cells go after the text of each row. A row that was not read whole is written from its cells."""
        separator, end = header.separator, header.source[len(header.source.rstrip("\r\n")) :] or "\n"

        def extend(text: str, width: int, ours: Iterable[Any]) -> str:
            # Spaces after a closing quote would no longer be at the line's end, where they can be forgiven.
            text = re.sub(r'(?<=") +$', "", text.rstrip("\r\n"))
            return text + separator * (self.width - width + 1) + _line(ours, separator) + end

        yield extend(header.source, len(header.names), self.types)
        for row, ours in rows:
            cells = [row.cells.get(column) for column in header.columns]
            text, width = (row.source, row.width) if row.source else (_line(cells, separator), len(cells))
            yield row.gap * self.in_place + extend(text, width, ours.values())

    def _converted(self, rows: Results) -> Iterator[str]:
        separator = {"csv": ",", "tsv": "\t"}[self.format]
        yield _line([*self.columns, *self.types], separator) + "\r\n"
        for row, ours in rows:
            yield _line([*map(row.cells.get, self.columns), *ours.values()], separator) + "\r\n"


def _line(cells: Iterable[Any], separator: str) -> str:
    """Cells that we write are safe in a spreadsheet."""
    line = io.StringIO(newline="")
    csv.writer(line, delimiter=separator).writerow(map(to_spreadsheet, cells))
    return line.getvalue().removesuffix("\r\n")
