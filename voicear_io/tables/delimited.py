"""CSV and TSV as spreadsheets and people save them."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from voicear_io.tables.rows import NOT_UTF8, TableRow, Wanted, fold, is_unicode
from voicear_text.errors import VoicearError

SEPARATORS = ",;\t|"
HEADER_WITHIN_LINES = 30
MAX_HEADER_CHARS = 100_000
LINE = re.compile(r"[^\r\n]+")


@dataclass(frozen=True)
class Header:
    line: int
    separator: str
    names: list[str]
    spaced: bool
    """A space follows each separator, as people type it."""
    source: str

    @property
    def columns(self) -> list[str]:
        """A name of its own for each column, without the empty ones that spreadsheets leave on the right."""
        last = max((place for place, name in enumerate(self.names, 1) if name), default=0)
        columns: dict[str, None] = {}
        for place, name in enumerate(self.names[:last], 1):
            columns[f"{name} (column {place})".strip() if name in columns else name] = None
        return list(columns)


def find_header(path: Path, lines: Iterable[str], wanted: Wanted, separators: str = SEPARATORS) -> Header | None:
    """Take the line and separator that give most of the wanted names, which passes over titles and export notes."""
    candidates = [
        Header(number, separator, [name.strip() for name in names], separator + " " in line, line)
        for number, line in enumerate(islice(lines, HEADER_WITHIN_LINES), 1)
        if line.strip() and len(line) < MAX_HEADER_CHARS
        for separator in separators
        for names in csv.reader([line], delimiter=separator, skipinitialspace=True)
    ]

    def likelihood(header: Header) -> tuple[int, bool, int, int]:
        named = sum(map(bool, header.names))
        return len(wanted.find(header.names)), named > 1, -header.line, named

    if not candidates:
        return None
    header = max(candidates, key=likelihood)
    if not is_unicode(text := "".join(header.names)) or "\0" in text:
        raise VoicearError(f"{path} {NOT_UTF8}")
    counts = Counter(header.names)
    for name, column in wanted.find(header.names).items():
        if counts[column] > 1 or (column != name and sum(fold(other) == fold(name) for other in header.names) > 1):
            raise VoicearError(f"{path} has more than one column named {name!r}; rename the others")
    return header


def delimited_rows(
    lines: Iterable[str], header: Header, wanted: Wanted, doubt: Callable[[int, int], None] | None = None
) -> Iterator[TableRow]:
    """`doubt` is told the number and the lines of a row that is valid, but may be several that stray quotes joined."""
    columns, gap = header.columns, ""
    places = [(name, columns.index(column)) for name, column in wanted.find(columns).items()]
    for number, (cells, text, error) in enumerate(_records(lines, header), header.line + 1):
        if not error and not any(map(str.strip, cells)):
            gap += text
            continue
        if not error and not is_unicode(text):
            cells, error = [cell.encode(errors="surrogateescape").decode(errors="replace") for cell in cells], NOT_UTF8
        if doubt and not error and (joined := _rows_in(text, header)) > 1:
            doubt(number, joined)
        named, kept, gap = dict(zip(columns, cells, strict=False)), (text, len(cells), gap), ""
        if not error and len(cells) == len(columns):
            yield TableRow(number, {name: cells[place] for name, place in places}, named, None, True, *kept)
            continue
        unnamed = enumerate(cells[len(columns) : len(header.names)], len(columns) + 1)
        named |= {f"(column {place})": cell for place, cell in unnamed if cell.strip()}
        if not error and any(map(str.strip, cells[len(header.names) :])):
            error = f"has {len(cells)} cells for {len(columns)} columns; quote text that holds {header.separator!r}"
        if not error and len(cells) < len(columns) and not text.endswith(("\n", "\r")):
            error = "is cut short: the file ends in mid-row"
        yield TableRow(number, {}, named, error, False) if error else TableRow(*wanted.row(number, named)[:5], *kept)


def _rows_in(text: str, header: Header) -> int:
    """How many rows a record is if its quotes are plain text. In prose, a comma has a space after it, and no "?"."""
    count, separator = 0, header.separator
    for line in LINE.finditer(text):
        cells = line[0].split(separator)
        in_prose = separator != "\t" and not header.spaced and "?" + separator not in line[0]
        if len(cells) != len(header.names) or (count and in_prose and any(cell[:1] == " " for cell in cells[1:])):
            return 1
        count += 1
    return count if len(header.names) > 1 else 1


def _records(lines: Iterable[str], header: Header) -> Iterator[tuple[list[str], str, str | None]]:
    """Yield the cells, source text and fault of each record.

    Parsing is strict because a lenient parser lets one stray quote swallow the following rows in silence.
    """
    taken: list[str] = []

    def remembered() -> Iterator[str]:
        for line in islice(lines, header.line, None):
            taken.append(line)
            yield line

    reader = csv.reader(remembered(), delimiter=header.separator, skipinitialspace=header.spaced, strict=True)
    while True:
        taken.clear()
        try:
            yield next(reader), "".join(taken), None
        except StopIteration:
            return
        except csv.Error:
            yield from _salvage(taken, header, last_line=header.line + reader.line_num)


def _salvage(lines: list[str], header: Header, last_line: int) -> Iterator[tuple[list[str], str, str | None]]:
    """Save what can be read with certainty from lines whose quotes do not pair up."""

    def parse(record: list[str], quoted: bool = True) -> list[str] | None:
        reader = csv.reader(
            [*record[:-1], record[-1].rstrip(" \r\n")],
            delimiter=header.separator,
            skipinitialspace=header.spaced,
            quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
            strict=True,
        )
        try:
            cells = next(reader)
        except csv.Error:
            # Many programs that write TSV never quote, so that a quote there is just text.
            return parse(record, quoted=False) if quoted and header.separator == "\t" and len(record) == 1 else None
        return cells if len(cells) == len(header.names) else None

    fault = "has a quote that is not closed, or not doubled inside a cell"
    if cells := parse(lines):
        yield cells, "".join(lines), None
    elif all(parse([line]) or not line.strip() for line in lines[1:]):
        for line in lines:
            cells = parse([line])
            yield cells or [], line, None if cells or not line.strip() else fault
    else:
        yield [], "", f"{fault}, or the file ends in mid-row (lines {last_line - len(lines) + 1} to {last_line})"
