"""A file's format and compression, which its name gives, and its text."""

import bz2
import gzip
import lzma
import os
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import filterfalse
from pathlib import Path
from typing import IO, Any

from voicear_text.errors import VoicearError

BOM = "\ufeff"
UTF8, WINDOWS = "utf-8", "windows-1252"
MAX_RECORD_CHARS = 100_000_000
FORMATS = {
    ".csv": "csv",
    ".txt": "csv",
    ".tsv": "tsv",
    ".tab": "tsv",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".json": "json",
    ".parquet": "parquet",
    ".xlsx": "workbook",
    ".xls": "workbook",
    ".ods": "workbook",
}
COMPRESSIONS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}


def _format(path: Path) -> str | None:
    if path.suffix.lower() not in COMPRESSIONS:
        return FORMATS.get(path.suffix.lower())
    inner = FORMATS.get(Path(path.stem).suffix.lower())
    return None if inner in ("parquet", "workbook") else inner


def is_table(path: str | os.PathLike[str]) -> bool:
    """Whether the name is that of a file of rows, such as `Posts.csv.gz`."""
    return _format(Path(path)) is not None


def format_of(path: Path) -> str:
    if found := _format(path):
        return found
    raise VoicearError(
        f"{path} is not named like a file of rows: use .parquet, .xlsx, or .csv, .tsv, .jsonl or .json, "
        "which may be compressed as .gz, .bz2 or .xz"
    )


def open_text(path: Path, mode: str, encoding: str, errors: str) -> IO[str]:
    opener = COMPRESSIONS.get(path.suffix.lower(), open)
    return opener(path, f"{mode}t", encoding=encoding, errors=errors, newline="")


def encoding_of(path: Path) -> str:
    """UTF-8, or what Excel saves: UTF-16 or Windows-1252. The first line that is not ASCII tells which."""
    with _whole(path), COMPRESSIONS.get(path.suffix.lower(), open)(path, "rb") as file:
        line = next(filterfalse(bytes.isascii, iter(partial(file.readline, MAX_RECORD_CHARS), b"")), b"")
    if not line:
        return UTF8
    from bs4.dammit import UnicodeDammit

    # A line of UTF-16 can end in mid-character.
    return UnicodeDammit(line + bytes(len(line) % 2), user_encodings=[UTF8, WINDOWS]).original_encoding or UTF8


def lines(path: Path, encoding: str = UTF8, keep_mark: bool = False) -> Iterator[str]:
    """Bytes that the encoding lacks come as lone surrogates, so that they spoil their own row and no other."""
    with _whole(path), open_text(path, "r", encoding, "surrogateescape") as file:
        for number, line in enumerate(iter(partial(file.readline, MAX_RECORD_CHARS), "")):
            if len(line) == MAX_RECORD_CHARS:
                raise VoicearError(f"{path} has a line of over {MAX_RECORD_CHARS:,} characters")
            if line := line if number or keep_mark else line.removeprefix(BOM):
                yield line


@contextmanager
def _whole(path: Path) -> Iterator[None]:
    try:
        yield
    except PermissionError:
        raise
    except (EOFError, OSError, UnicodeError, lzma.LZMAError, zlib.error) as error:
        raise VoicearError(f"{path} is damaged or cut short: {error}") from error
