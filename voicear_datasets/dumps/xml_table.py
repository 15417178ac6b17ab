"""Read the `<row .../>` elements of a dump's XML file, a few megabytes at a time, on several threads."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import pyarrow as pa
from lxml import etree

from voicear_datasets.parallel import map_ahead
from voicear_text.errors import VoicearError

CHUNK_CHARS = 2_000_000
MAX_ROW_CHARS = 8_000_000
_THREADS = 3  # lxml parses without the interpreter's lock, but reading its result takes it, so more would only wait.

_ROOT = re.compile(r"(?:\s|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^>]*>)*+<(\w+)[^>]*?(/?)>", re.DOTALL)
_CONTROLS = bytes(set(range(32)) - set(b"\t\n\r"))
_REFERENCE = re.compile(rb"&#(x[0-9a-fA-F]{1,8}|[0-9]{1,10});")


def read_xml(path: Path, columns: Sequence[str], advance: Callable[[int], object]) -> Iterator[pa.Table]:
    """Yield the rows as tables of strings, and tell `advance` how many bytes were read."""
    with ThreadPoolExecutor(_THREADS) as pool:
        yield from map_ahead(pool, partial(_parse, path.name, columns), _documents(path, advance), ahead=_THREADS)


def _documents(path: Path, advance: Callable[[int], object]) -> Iterator[tuple[int, str]]:
    """Cut the file into small documents, each with its first line's number. A value cannot hold "<row"."""
    with path.open("rb") as raw:
        encoding = json.detect_encoding(raw.read(4))
    with path.open(encoding=encoding) as file:
        try:
            text = file.read(CHUNK_CHARS)
            root = _ROOT.match(text)
            if not root:
                raise VoicearError(f"{path.name} is empty or is not XML")
            if root[2]:
                return
            name, line, text, done = root[1], 1 + root[0].count("\n"), text[root.end() :], 0
            while more := file.read(CHUNK_CHARS):
                cut = max(text.rfind("<row"), 0)
                if len(text) - cut > MAX_ROW_CHARS:
                    raise VoicearError(f"{path.name} has a row of over {MAX_ROW_CHARS:,} characters near line {line}")
                yield line, f"<{name}>{text[:cut]}</{name}>"
                line, text = line + text.count("\n", 0, cut), text[cut:] + more
                advance(file.buffer.tell() - done)
                done = file.buffer.tell()
        except UnicodeError as error:
            raise VoicearError(f"{path.name} is cut short, or is not {encoding} text: {error}") from error
    if f"</{name}" not in text:
        last = line + text.count("\n")
        raise VoicearError(f"{path.name} is cut short: it ends in mid-row or before </{name}>, at line {last}")
    yield line, f"<{name}>{text}"
    advance(path.stat().st_size - done)


def _parse(file_name: str, columns: Sequence[str], document: tuple[int, str]) -> pa.Table:
    line, text = document
    data = text.encode()
    try:
        root = etree.fromstring(data, etree.XMLParser())
    except etree.XMLSyntaxError:
        try:
            root = etree.fromstring(_REFERENCE.sub(_if_legal, data.translate(None, _CONTROLS)), etree.XMLParser())
        except etree.XMLSyntaxError as error:
            cause = error.msg.partition(", line")[0]
            raise VoicearError(f"{file_name}, line {line + error.lineno - 1}: broken XML: {cause}") from error
    rows = root.findall("row")
    return pa.table({column: pa.array([row.get(column) for row in rows], pa.string()) for column in columns})


def _if_legal(reference: re.Match[bytes]) -> bytes:
    """Dumps refer to characters that XML forbids, such as `&#x0B;`. Drop those, and keep their row."""
    digits = reference[1]
    code = int(digits[1:], 16) if digits.startswith(b"x") else int(digits)
    legal = code in (9, 10, 13) or 0x20 <= code < 0xD800 or 0xE000 <= code < 0xFFFE or 0x10000 <= code < 0x110000
    return reference[0] if legal else b""
