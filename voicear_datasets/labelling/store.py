"""The file of votes: a labelled CSV file with one row for each annotator of each answer."""

import csv
import io
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from voicear_datasets.ar.ballots import read_ballot
from voicear_datasets.ar.votes import Vote
from voicear_datasets.labelling.items import Item
from voicear_io.atomic import locked, replacing
from voicear_io.tables import read_rows
from voicear_io.tables.cells import from_spreadsheet, to_spreadsheet
from voicear_io.tables.formats import BOM
from voicear_text.errors import VoicearError

NEEDED = ("annotator", "question", "answer", "best", "enough", "summary", "clear", "sentences")
ORIGIN = {"labelled_by": "people", "label_set": "votes"}


def person(annotator: str) -> str:
    """Ann and ann are one annotator."""
    return " ".join(annotator.split()).casefold()


@dataclass(frozen=True, eq=False)
class Record:
    """One row. `cells` has the user's own columns too."""

    item: Item
    cells: Mapping[str, str]
    annotator: str
    vote: Vote | None
    """On today's units. None if its cells were emptied."""

    @classmethod
    def of(cls, item: Item, cells: Mapping[str, str]) -> "Record":
        ballot = read_ballot(cells)
        return cls(item, cells, from_spreadsheet(cells["annotator"]), ballot.on(item.units) if ballot else None)


class VoteFile:
    """The file is the only state, so a restart resumes, and processes that share it see each other's votes.

    Each vote rewrites it under a lock and renames it into place: neither a crash nor a reader meets half a row.
    """

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path)
        if self.path.suffix.lower() != ".csv" or self.path.is_dir():
            raise VoicearError(f"the votes go to a .csv file, which {path} is not")
        self._content, self._separator = b"", ","
        self._records: list[Record] = []
        self._lines: dict[Record, bytes] = {}  # As last written, under `_header`: a vote encodes only its own row.
        self._header = b""
        with locked(self.path):
            self.records()

    def records(self) -> list[Record]:
        """The rows as they are now. Bytes are compared, because a file's time and size can miss a change."""
        content = self.path.read_bytes() if self.path.exists() else b""
        if content != self._content:
            self._records = self._read() if content else []
            self._content = content
        return self._records

    def add(self, item: Item, annotator: str, vote: Vote) -> None:
        """Put a vote on the disk. It replaces the annotator's earlier one on that answer."""
        if not person(annotator):
            raise VoicearError("a vote needs its annotator's name")
        now = datetime.now(UTC).isoformat(timespec="seconds")
        values = {"annotator": annotator.strip(), **item.cells(vote), **ORIGIN, "voted_at": now}
        cells = {column: to_spreadsheet(values[column]) for column in (*NEEDED, *values)}
        with locked(self.path):
            records = list(self.records())
            voted = [record for record in records if record.item.id == item.id]
            if any(record.item.version != item.version for record in voted):
                raise VoicearError(f"{self.path} now holds another version of this answer; reload the page")
            if earlier := [record for record in voted if person(record.annotator) == person(annotator)]:
                records[records.index(earlier[-1])] = Record.of(item, {**earlier[-1].cells, **cells})
            else:
                records.append(Record.of(item, cells))
            self._write(records)

    def _read(self) -> list[Record]:
        table = read_rows(self.path, required=())
        if missing := [column for column in NEEDED if column not in table.columns]:
            raise VoicearError(f"{self.path} is not a file of votes, and is left as it is: it lacks {missing[0]!r}")
        known = {frozenset(record.cells.items()): record for record in self._records}
        items: dict[object, Item] = {}  # Rows of one answer share its units.
        records = []
        for row in table.checked():
            cells = dict.fromkeys(table.columns, "") | row.cells
            if (record := known.get(frozenset(cells.items()))) is None:
                try:
                    item = Item.of(cells)
                    record = Record.of(items.setdefault(item.version, item), cells)
                except VoicearError as error:
                    raise VoicearError(f"{self.path}: row {row.number} {error}") from error
            records.append(record)
        self._separator = table.separator or ","
        return records

    def _write(self, records: list[Record]) -> None:
        columns = dict.fromkeys(column for record in records for column in record.cells)
        header = BOM.encode() + self._line(columns)  # Without the mark, Excel misreads UTF-8.
        known = self._lines if header == self._header else {}
        lines = [known.get(record) or self._line(map(record.cells.get, columns)) for record in records]
        self._header, self._lines = header, dict(zip(records, lines, strict=True))
        content = b"".join([header, *lines])
        with replacing(self.path) as draft, draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        self._content, self._records = content, records

    def _line(self, cells: Iterable[str | None]) -> bytes:
        text = io.StringIO()
        csv.writer(text, delimiter=self._separator).writerow(cells)
        return text.getvalue().encode()
