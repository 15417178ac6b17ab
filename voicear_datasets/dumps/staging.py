"""Copy the columns that voicear needs, from XML or CSV, into typed Parquet files for the join."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from tqdm import tqdm

from voicear_datasets.dumps.xml_table import read_xml
from voicear_io.tables import read_rows
from voicear_text.errors import VoicearError

_NUMBERS = {
    "Posts": ("Id", "PostTypeId", "ParentId", "AcceptedAnswerId", "Score", "OwnerUserId"),
    "PostLinks": ("PostId", "RelatedPostId", "LinkTypeId"),
    "PostHistory": ("PostId", "PostHistoryTypeId"),
    "Users": ("Id",),
}
_TEXTS = {
    "Posts": ("Title", "Body", "Tags", "CreationDate", "DeletionDate", "OwnerDisplayName", "ContentLicense"),
    "PostLinks": (),
    "PostHistory": ("Text",),
    "Users": ("DisplayName",),
}
_REQUIRED_OF_POSTS = ("Id", "Title", "Body")
_CSV_BATCH_ROWS = 2_000


def stage(table: str, file: Path | None, target: Path) -> None:
    """Write one table, with each row's place in the file as `position`. A table that the source lacks is empty."""
    columns = _NUMBERS[table] + _TEXTS[table]
    schema = pa.schema(
        [(name, pa.int64() if name in _NUMBERS[table] else pa.string()) for name in columns]
        + [("position", pa.int64())]
    )
    with pq.ParquetWriter(target, schema, compression="none", use_dictionary=False, write_statistics=False) as writer:
        if file is None:
            return
        position = 0
        for rows in _batches(file, columns, _REQUIRED_OF_POSTS if table == "Posts" else columns):
            positions = pa.arange(position, position + len(rows))
            position += len(rows)
            typed = [_typed(rows[name], name, table, file) for name in columns]
            writer.write_table(pa.table([*typed, positions], schema=schema))


def _batches(file: Path, columns: tuple[str, ...], required: tuple[str, ...]) -> Iterator[pa.Table]:
    if file.suffix.lower() == ".xml":
        size = file.stat().st_size
        with tqdm(desc=file.name, total=size, unit="B", unit_scale=True, leave=False, disable=None) as progress:
            yield from read_xml(file, columns, progress.update)
        return
    table = read_rows(file, required, optional=[name for name in columns if name not in required])
    rows = ({name: value.strip() or None for name, value in row.values.items()} for row in table.checked())
    schema = pa.schema([(name, pa.string()) for name in columns])
    while batch := list(islice(rows, _CSV_BATCH_ROWS)):
        yield pa.Table.from_pylist(batch, schema)


def _typed(values: pa.ChunkedArray, column: str, table: str, file: Path) -> pa.ChunkedArray:
    """Refuse what a spreadsheet has made ambiguous, such as "1,234" or "01/02/2024", rather than guess."""
    if column in _NUMBERS[table]:
        # pandas writes "12.0" in a column that has gaps.
        _check(values, r"^-?\d{1,18}(\.0)?$", f"{file.name}: {column} must be a plain whole number")
        return pc.replace_substring(values, ".0", "").cast(pa.int64())
    if column.endswith("Date"):
        _check(values, r"^\d{4}-\d\d-\d\d([T ]\d\d:\d\d.*)?$", f"{file.name}: {column} must look like 2024-01-31 09:30")
        return pc.replace_substring(values, " ", "T", max_replacements=1)
    return values


def _check(values: pa.ChunkedArray, pattern: str, demand: str) -> None:
    wrong = values.filter(pc.invert(pc.match_substring_regex(values, pattern)))
    if len(wrong):
        raise VoicearError(f"{demand}, not {wrong[0].as_py()[:40]!r}")
