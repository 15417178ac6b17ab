"""Users' files of rows: CSV, TSV, JSON Lines and Parquet, streamed in and out."""

from voicear_datasets.tables.formats import is_table
from voicear_datasets.tables.reading import Table, read_rows
from voicear_datasets.tables.rows import MissingColumnsError, Row

__all__ = ["MissingColumnsError", "Row", "Table", "is_table", "read_rows"]
