"""Users' files of rows: CSV, TSV, JSON Lines, Parquet and Excel."""

from voicear_io.tables.formats import is_table
from voicear_io.tables.reading import Table, read_rows
from voicear_io.tables.rows import MissingColumnsError, TableRow

__all__ = ["MissingColumnsError", "Table", "TableRow", "is_table", "read_rows"]
