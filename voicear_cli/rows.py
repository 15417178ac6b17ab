"""The batch loop of `reformulate` and `ask`: a file of rows in, the same rows with their results out."""

import argparse
import shutil
import sys
import tempfile
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from voicear_cli.output import tell, use_utf8_stdout
from voicear_io.atomic import scratch
from voicear_io.ranks import launched_ranks, map_over_ranks
from voicear_io.tables import MissingColumnsError, Table, TableRow, read_rows
from voicear_io.tables.cells import to_json
from voicear_io.tables.writing import ExtendedTable
from voicear_models.runtime.device import cores
from voicear_text.errors import VoicearError

RESULT_COLUMNS: dict[str, Any] = {
    "text": str,
    "words": int,
    "truncated": bool,
    "units": [{"text": str, "score": float, "selected": bool, "spoken": [[int]]}],
    "verdict": {"good": float, "answers": float, "clean": float, "misleads": float, "accepted": bool},
    "reason": str,
}
SILENT_ROWS_NAMED = 10
Outcome = tuple[TableRow, dict[str, Any]]


def add_row_arguments(parser: argparse.ArgumentParser, fields: Sequence[str]) -> None:
    group = parser.add_argument_group("a file of rows")
    group.add_argument("--input", metavar="ROWS", help="CSV, TSV, Excel, JSON Lines or Parquet; - for stdin")
    group.add_argument(
        "--output", metavar="ROWS", help="any of those but Excel; may be the input (default: JSON Lines on stdout)"
    )
    for field in fields:
        group.add_argument(f"--{field}-column", default=field, metavar="NAME", help=f"(default: {field})")


def run_rows(
    args: argparse.Namespace,
    fields: Sequence[str],
    load: Callable[[], Callable[..., Any]],
    added: Mapping[str, Any],
    silence: str,
) -> int:
    """Call a model with the `fields` of each row, write what it `added`, and return the exit status.

    `load` gives the model, and is called only when the files are known to be good. `silence` says what an empty
    result means.
    """
    if args.audio:
        raise VoicearError("--audio writes one answer, so it cannot be used with --input")
    with _as_file(args.input) as path:
        columns = {field: getattr(args, f"{field}_column") for field in fields}
        table = _open(path, columns)
        target = None if args.output in (None, "-") else Path(args.output)
        output = ExtendedTable(table, {**added, "error": str}, target)
        model = load()

        def work(row: TableRow) -> dict[str, Any]:
            try:
                return model(
                    *_texts(table, row, columns.values()), max_words=args.max_words, single=args.single
                ).to_dict()
            except VoicearError as error:
                return {"error": str(error)}
            except Exception as error:  # Even a fault of ours in one row must not cost the hours spent on the others.
                return {"error": f"{type(error).__name__}: {error}"}

        outcomes = map_over_ranks(work, table, threads=cores())
        if launched_ranks()[0] > 0:
            deque(outcomes, maxlen=0)
            return 0
        for name, renamed in output.names.items():
            if renamed != name:
                tell(f"the input has a column {name!r} of its own, so the result's is named {renamed!r}")
        use_utf8_stdout()
        report = Report(output.length, silence)
        output.write(report.follow(outcomes))
    return report.finish()


@contextmanager
def _as_file(name: str) -> Iterator[Path]:
    """A pipe can be read only once, and the rows are read twice."""
    if name != "-":
        yield Path(name)
        return
    if launched_ranks()[1] > 1:
        raise VoicearError("several processes cannot share stdin; give --input a file")
    with scratch(Path(tempfile.gettempdir(), "voicear-stdin")) as folder:
        with (path := Path(folder, "stdin.jsonl")).open("wb") as copy:
            shutil.copyfileobj(sys.stdin.buffer, copy)
        yield path


def _open(path: Path, columns: Mapping[str, str]) -> Table:
    try:
        return read_rows(path, list(columns.values()))
    except MissingColumnsError as error:
        flags = " and ".join(f"--{field}-column" for field, column in columns.items() if column in error.missing)
        raise VoicearError(f"{error}. Name yours with {flags}") from error


def _texts(table: Table, row: TableRow, columns: Iterable[str]) -> Iterator[str]:
    if row.error:
        raise VoicearError(row.error)
    values = table.unescaped(row)
    for column in columns:
        value = values[column]
        if not isinstance(value, str):
            raise VoicearError(f"{column!r} is {to_json(value)[:40]}, not text")
        yield value


class Report:
    """Progress, bad rows and silent rows, on stderr."""

    def __init__(self, total: int, silence: str) -> None:
        self.total, self.silence = total, silence
        self.failed = self.silent = 0
        self.first_silent: list[int] = []

    def follow(self, outcomes: Iterable[Outcome]) -> Iterator[Outcome]:
        from tqdm import tqdm

        for row, result in tqdm(outcomes, total=self.total, unit="row", disable=None, leave=False):
            if "error" in result:
                self.failed += 1
                tqdm.write(f"voicear: row {row.number}: {result['error']}", file=sys.stderr)
            elif not result["text"]:
                self.silent += 1
                self.first_silent = [*self.first_silent, row.number][:SILENT_ROWS_NAMED]
            yield row, result

    def finish(self) -> int:
        if not self.total:
            tell("the input has no rows")
        if self.silent:
            more = " and others" if self.silent > SILENT_ROWS_NAMED else ""
            numbers = ", ".join(map(str, self.first_silent))
            tell(f"{self.silence} in {self.silent:,} of {self.total:,} rows (row {numbers}{more})")
        if self.failed:
            tell(f"{self.failed:,} of {self.total:,} rows failed; they are written with their error and no result")
        return 1 if self.failed else 0
