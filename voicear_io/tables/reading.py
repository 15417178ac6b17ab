"""The one reader of users' files of rows."""

import csv
import json
import lzma
import os
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from voicear_io.tables.cells import from_spreadsheet
from voicear_io.tables.delimited import delimited_rows, find_header
from voicear_io.tables.formats import BOM, format_of, open_text
from voicear_io.tables.rows import NOT_UTF8, MissingColumnsError, TableRow, Wanted, is_unicode
from voicear_text.errors import VoicearError

if TYPE_CHECKING:
    import pyarrow as pa

MAX_RECORD_CHARS = 100_000_000
JSON_ROWS_SAMPLED = 100
PARQUET_BATCH_ROWS = 1000


@dataclass(frozen=True)
class Table:
    """A file of rows. Each iteration streams it afresh, and skips empty rows."""

    path: Path
    columns: list[str]
    """As the file spells them. For JSON, the keys of the first rows."""
    rows: Callable[[], Iterator[TableRow]]
    separator: str | None = None
    preamble: str = ""
    """What stands before the header of a CSV file: a byte-order mark, a title."""
    schema: "pa.Schema | None" = None

    def __iter__(self) -> Iterator[TableRow]:
        return self.rows()

    def unescaped(self, row: TableRow) -> dict[str, Any]:
        """The row's values, without the apostrophes that keep a spreadsheet from running them."""
        return {name: from_spreadsheet(value) for name, value in row.values.items()} if self.separator else row.values

    def checked(self) -> Iterator[TableRow]:
        """The rows, for a job that must stop at a bad one."""
        for row in self:
            if row.error:
                raise VoicearError(f"{self.path}: row {row.number} {row.error}")
            yield row


def read_rows(path: str | os.PathLike[str], required: Sequence[str], optional: Sequence[str] = ()) -> Table:
    """Open a CSV, TSV, JSON Lines, JSON or Parquet file, and check at once that it has the required columns.

    Names match whatever their case, spaces, hyphens and underscores. A bad row comes with its `error` set; a fault of
    the whole file raises VoicearError.
    """
    path, wanted = Path(path), Wanted(tuple(required), tuple(optional))
    if not path.is_file():
        raise VoicearError(f"{path} is not a file" if path.exists() else f"{path} does not exist")
    opener = {"parquet": _open_parquet, "json": _open_json, "jsonl": _open_json}.get(format_of(path), _open_delimited)
    table = opener(path, wanted)
    if not table.columns:
        raise VoicearError(f"{path} is empty")
    if missing := wanted.missing(table.columns):
        raise MissingColumnsError(path, missing, table.columns)
    return table


def _lines(path: Path) -> Iterator[str]:
    with open_text(path, "r", "utf-8-sig", "surrogateescape") as file:
        try:
            while line := file.readline(MAX_RECORD_CHARS):
                if len(line) == MAX_RECORD_CHARS:
                    raise VoicearError(f"{path} has a line of over {MAX_RECORD_CHARS:,} characters")
                yield line
        except (EOFError, OSError, lzma.LZMAError, zlib.error) as error:
            raise VoicearError(f"{path} is damaged or cut short: {error}") from error


def _open_delimited(path: Path, wanted: Wanted) -> Table:
    # The csv module's limit is one for the whole process, and its default is below the size of a long post.
    csv.field_size_limit(max(csv.field_size_limit(), MAX_RECORD_CHARS))
    header = find_header(path, _lines(path), wanted)
    if header is None:
        raise VoicearError(f"{path} is empty, or has no header")
    with open_text(path, "r", "utf-8", "surrogateescape") as file:
        *above, names = islice(file, header.line)
    preamble = "".join(above) or (BOM if names.startswith(BOM) else "")
    return Table(path, header.columns, lambda: delimited_rows(_lines(path), header, wanted), header.separator, preamble)


def _open_json(path: Path, wanted: Wanted) -> Table:
    sample = list(islice(_json_rows(path, wanted), JSON_ROWS_SAMPLED))
    if sample and not any(row.intact for row in sample):
        raise VoicearError(f"{path} should hold one JSON object a line, but row {sample[0].number} {sample[0].error}")
    columns = list(dict.fromkeys(key for row in sample for key in row.cells))
    return Table(path, columns, lambda: _json_rows(path, wanted))


def _json_rows(path: Path, wanted: Wanted) -> Iterator[TableRow]:
    lines = ((number, line) for number, line in enumerate(_lines(path), 1) if not line.isspace())
    first = list(islice(lines, 2))
    if first and _opens_array([line.strip() for _, line in first]):
        for number, value in enumerate(_json_array(path), 1):
            yield _json_row(number, value, wanted)
        return
    for number, line in chain(first, lines):
        try:
            yield _json_row(number, json.loads(line), wanted)
        except (ValueError, RecursionError) as error:
            reason = f"is not valid JSON ({getattr(error, 'msg', 'too deep or too large')})"
            yield TableRow(number, {}, {}, reason if is_unicode(line) else NOT_UTF8, intact=False)


def _opens_array(lines: list[str]) -> bool:
    """Tell a file that is one array from JSON Lines whose first row is, wrongly, an array."""
    return lines[0].startswith("[") and (len(lines) == 1 or not lines[0].endswith("]"))


def _json_array(path: Path) -> list[Any]:
    lines, size = [], 0
    for line in _lines(path):
        lines.append(line)
        if (size := size + len(line)) > MAX_RECORD_CHARS:
            raise VoicearError(f"{path} is one array of over {MAX_RECORD_CHARS:,} characters; save it as JSON Lines")
    try:
        return json.loads("".join(lines))
    except (ValueError, RecursionError) as error:
        raise VoicearError(f"{path} is not valid JSON: {error}") from error


def _json_row(number: int, value: Any, wanted: Wanted) -> TableRow:
    if not isinstance(value, dict):
        return TableRow(number, {}, {}, "is not a JSON object", intact=False)
    if not is_unicode(text := json.dumps(value, ensure_ascii=False)):
        return TableRow(number, {}, json.loads(text.encode(errors="replace")), NOT_UTF8, intact=False)
    return wanted.row(number, value)


def parquet_batches(path: Path) -> Iterator["pa.RecordBatch"]:
    """Read through a small buffer: a row group can be as large as the file."""
    import pyarrow.parquet as pq

    with pq.ParquetFile(path, buffer_size=1 << 20, pre_buffer=False) as file:
        yield from file.iter_batches(PARQUET_BATCH_ROWS, use_threads=False)


def _open_parquet(path: Path, wanted: Wanted) -> Table:
    import pyarrow as pa
    import pyarrow.parquet as pq

    def rows() -> Iterator[TableRow]:
        try:
            for number, cells in enumerate(chain.from_iterable(b.to_pylist() for b in parquet_batches(path)), 1):
                yield wanted.row(number, cells)
        except (pa.ArrowException, ValueError, OverflowError) as error:
            raise VoicearError(f"{path} cannot be read as Parquet: {error}") from error

    try:
        schema = pq.read_schema(path)
    except pa.ArrowException as error:
        raise VoicearError(f"{path} cannot be read as Parquet: {error}") from error
    return Table(path, schema.names, rows, schema=schema)
