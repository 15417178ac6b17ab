"""The one reader of users' files of rows."""

import csv
import logging
import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from voicear_io.tables.cells import from_spreadsheet
from voicear_io.tables.delimited import Header, delimited_rows, find_header
from voicear_io.tables.formats import BOM, MAX_RECORD_CHARS, UTF8, WINDOWS, encoding_of, format_of, lines
from voicear_io.tables.json_rows import json_rows
from voicear_io.tables.rows import MissingColumnsError, TableRow, Wanted
from voicear_text.errors import VoicearError

if TYPE_CHECKING:
    import pyarrow as pa

DOUBTS_NAMED = 5
JSON_ROWS_SAMPLED = 100
PARQUET_BATCH_ROWS = 1000
STRAY_QUOTE = (
    "%s: row %d may have a stray quote, which joins %d lines that each look like a row. They are read as one; "
    "if they are several, remove the quote at the start of its cell."
)

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Table:
    """A file of rows. Each iteration streams it afresh, and skips empty rows."""

    path: Path
    columns: list[str]
    """As the file spells them. For JSON, the keys of the first rows."""
    rows: Callable[[], Iterator[TableRow]]
    header: Header | None = None
    """Of a CSV or TSV file."""
    preamble: str = ""
    """What stands before the header of a CSV file: a byte-order mark, a title."""
    encoding: str = UTF8
    schema: "pa.Schema | None" = None

    @property
    def separator(self) -> str | None:
        return self.header.separator if self.header else None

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
    """Open a CSV, TSV, JSON Lines, JSON, Parquet or Excel file, and check at once that it has the required columns.

    Names match whatever their case, spaces, hyphens and underscores. A bad row comes with its `error` set; a fault of
    the whole file raises VoicearError.
    """
    path, wanted = Path(path), Wanted(tuple(required), tuple(optional))
    if not path.is_file():
        raise VoicearError(f"{path} is not a file" if path.exists() else f"{path} does not exist")
    # The csv module's limit is one for the whole process, and its default is below the size of a long post.
    csv.field_size_limit(max(csv.field_size_limit(), MAX_RECORD_CHARS))
    openers = {"parquet": _open_parquet, "json": _open_json, "jsonl": _open_json, "workbook": _open_workbook}
    table = openers.get(format_of(path), _open_delimited)(path, wanted)
    if not table.columns:
        raise VoicearError(f"{path} is empty")
    if missing := wanted.missing(table.columns):
        raise MissingColumnsError(path, missing, table.columns)
    return table


def _open_delimited(path: Path, wanted: Wanted) -> Table:
    encoding = encoding_of(path)
    header = find_header(path, lines(path, encoding), wanted)
    if header is None:
        raise VoicearError(f"{path} is empty, or has no header")
    if encoding == WINDOWS:
        logger.warning("%s is not UTF-8, and is read as Windows-1252, as Excel saves it.", path)
    *above, names = islice(lines(path, encoding, keep_mark=True), header.line)
    preamble = "".join(above) or (BOM if names.startswith(BOM) else "")
    doubted: set[int] = set()

    def doubt(row: int, length: int) -> None:
        if row not in doubted and len(doubted) < DOUBTS_NAMED:
            doubted.add(row)
            logger.warning(STRAY_QUOTE, path, row, length)

    def rows() -> Iterator[TableRow]:
        return delimited_rows(lines(path, encoding), header, wanted, doubt)

    return Table(path, header.columns, rows, header, preamble, encoding)


def _open_workbook(path: Path, wanted: Wanted) -> Table:
    """The first sheet that has the required columns, or else the first that has any."""
    from voicear_io.tables.workbook import sheets

    tables = []
    for sheet in sheets(path):
        if header := find_header(path, sheet, wanted, separators=","):
            header = replace(header, spaced=False)
            tables.append(Table(path, header.columns, partial(delimited_rows, sheet, header, wanted)))
            if not wanted.missing(header.columns):
                return tables[-1]
    if not tables:
        raise VoicearError(f"{path} is empty")
    return tables[0]


def _open_json(path: Path, wanted: Wanted) -> Table:
    sample = list(islice(json_rows(path, wanted), JSON_ROWS_SAMPLED))
    if sample and not any(row.intact for row in sample):
        raise VoicearError(f"{path} should hold one JSON object a line, but row {sample[0].number} {sample[0].error}")
    columns = list(dict.fromkeys(key for row in sample for key in row.cells))
    return Table(path, columns, partial(json_rows, path, wanted))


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
