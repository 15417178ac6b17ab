"""Parquet output, whose types must all be known before the first row is written."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from voicear_io.tables.cells import to_text
from voicear_io.tables.reading import PARQUET_BATCH_ROWS, Table, parquet_batches

MAX_DEPTH = 30
SCALARS = {str: pa.string(), int: pa.int64(), float: pa.float64(), bool: pa.bool_()}
Cells = dict[str, Any]


def write_parquet(
    path: Path, table: Table, columns: list[str], added: Mapping[str, Any], rows: Iterator[Cells]
) -> None:
    """Write `rows`, which are those of `table` with the `added` columns."""
    ours = [pa.field(name, _arrow_type(kind)) for name, kind in added.items()]
    theirs = _infer_schema(table, columns) if table.schema is None else table.schema
    schema = pa.schema([*theirs, *ours], theirs.metadata)
    with pq.ParquetWriter(path, schema) as writer:
        if table.schema is None:
            for chunk in _chunks(rows):
                writer.write_batch(pa.record_batch([_column(field, chunk) for field in schema], schema))
        else:
            # The input's own arrays pass through, as not every Arrow type survives a trip through Python.
            for batch in parquet_batches(table.path):
                chunk = list(islice(rows, len(batch)))
                writer.write_batch(pa.record_batch([*batch.columns, *(_column(f, chunk) for f in ours)], schema))


def _chunks(rows: Iterable[Cells]) -> Iterator[list[Cells]]:
    rows = iter(rows)
    return iter(lambda: list(islice(rows, PARQUET_BATCH_ROWS)), [])


def _column(field: pa.Field, rows: list[Cells]) -> pa.Array:
    values = [row.get(field.name) for row in rows]
    return pa.array(map(to_text, values) if field.type == pa.string() else values, field.type, size=len(rows))


def _arrow_type(kind: Any) -> pa.DataType:
    if isinstance(kind, list):
        return pa.list_(_arrow_type(kind[0]))
    if isinstance(kind, dict):
        return pa.struct({name: _arrow_type(inner) for name, inner in kind.items()})
    return SCALARS[kind]


def _infer_schema(table: Table, columns: list[str]) -> pa.Schema:
    """Give each column the type that fits all of its values. Where none does, they are written as text."""
    types = dict.fromkeys(columns, pa.null())
    for chunk in _chunks(row.cells for row in table):
        for name, so_far in types.items():
            try:
                both = [pa.schema({name: kind}) for kind in (so_far, pa.array([r.get(name) for r in chunk]).type)]
                types[name] = pa.unify_schemas(both, promote_options="permissive").field(0).type
            except (pa.ArrowException, OverflowError):
                types[name] = pa.string()
    # A whole number past 2**53 fits no float, and may have come before the fraction that made its column one.
    if floats := [name for name, kind in types.items() if "double" in str(kind)]:
        for chunk in _chunks(row.cells for row in table):
            for name in floats:
                try:
                    _column(pa.field(name, types[name]), chunk)
                except pa.ArrowInvalid:
                    types[name] = pa.string()
    return pa.schema({name: kind if _is_storable(kind) else pa.string() for name, kind in types.items()})


def _is_storable(kind: pa.DataType, depth: int = 0) -> bool:
    """Parquet cannot hold an object without keys, and its readers refuse deep nesting."""
    inner = [kind.field(place).type for place in range(kind.num_fields)]
    return depth <= MAX_DEPTH and kind != pa.struct([]) and all(_is_storable(each, depth + 1) for each in inner)
