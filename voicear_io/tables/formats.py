"""What a file's name says of its format and compression."""

import bz2
import gzip
import lzma
import os
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any

from voicear_text.errors import VoicearError

BOM = "\ufeff"
FORMATS = {
    ".csv": "csv",
    ".txt": "csv",
    ".tsv": "tsv",
    ".tab": "tsv",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".json": "json",
    ".parquet": "parquet",
}
COMPRESSIONS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}


def _format(path: Path) -> str | None:
    if path.suffix.lower() not in COMPRESSIONS:
        return FORMATS.get(path.suffix.lower())
    inner = FORMATS.get(Path(path.stem).suffix.lower())
    return None if inner == "parquet" else inner


def is_table(path: str | os.PathLike[str]) -> bool:
    """Whether the name is that of a file of rows, such as `Posts.csv.gz`."""
    return _format(Path(path)) is not None


def format_of(path: Path) -> str:
    if found := _format(path):
        return found
    raise VoicearError(
        f"{path} is not named like a file of rows: use .parquet, or .csv, .tsv, .jsonl or .json, "
        "which may be compressed as .gz, .bz2 or .xz"
    )


def open_text(path: Path, mode: str, encoding: str, errors: str) -> IO[str]:
    opener = COMPRESSIONS.get(path.suffix.lower(), open)
    return opener(path, f"{mode}t", encoding=encoding, errors=errors, newline="")
