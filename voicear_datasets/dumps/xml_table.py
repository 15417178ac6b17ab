"""Read the `<row .../>` elements of a dump's XML file, a few megabytes at a time, on every core."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

import pyarrow as pa
from lxml import etree

from voicear_datasets.parallel import parallel_map
from voicear_text.errors import VoicearError

CHUNK_BYTES = 2_000_000
MAX_ROW_BYTES = 8_000_000
BYTES_PER_WORKER = 20_000_000  # Starting a worker takes about as long as parsing this much.

_ROOT = re.compile(rb"(?:\xef\xbb\xbf)?(?:\s|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^>]*>)*+<(\w+)[^>]*?(/?)>", re.DOTALL)
_CONTROLS = bytes(set(range(32)) - set(b"\t\n\r"))
_REFERENCE = re.compile(rb"&#(x[0-9a-fA-F]{1,8}|[0-9]{1,10});")


def read_xml(path: Path, columns: Sequence[str], advance: Callable[[int], object]) -> Iterator[pa.Table]:
    """Yield the rows as tables of strings, and tell `advance` how many bytes were read."""
    workers = path.stat().st_size // BYTES_PER_WORKER
    return parallel_map(partial(_parse, path.name, columns), _documents(path, advance), workers)


def _documents(path: Path, advance: Callable[[int], object]) -> Iterator[tuple[int, bytes]]:
    """Cut the file into small UTF-8 documents, each with its first line's number. A value cannot hold "<row"."""
    chunks = _utf8_chunks(path, advance)
    data = next(chunks, b"")
    if not (root := _ROOT.match(data)):
        raise VoicearError(f"{path.name} is empty or is not XML")
    if root[2]:
        return
    name, line, data = root[1], 1 + root[0].count(b"\n"), data[root.end() :]
    for more in chunks:
        cut = max(data.rfind(b"<row"), 0)
        if len(data) - cut > MAX_ROW_BYTES:
            raise VoicearError(f"{path.name} has a row of over {MAX_ROW_BYTES:,} bytes near line {line}")
        yield line, b"<%s>%s</%s>" % (name, data[:cut], name)
        line, data = line + data.count(b"\n", 0, cut), data[cut:] + more
    if b"</" + name not in data:
        line += data.count(b"\n")
        raise VoicearError(f"{path.name} is cut short: it ends in mid-row or before its closing tag, at line {line}")
    yield line, b"<%s>%s" % (name, data)


def _utf8_chunks(path: Path, advance: Callable[[int], object]) -> Iterator[bytes]:
    with path.open("rb") as file:
        encoding = json.detect_encoding(file.peek(4)[:4]).removesuffix("-sig")
        stream = pa.transcoding_input_stream(pa.input_stream(file), encoding, "utf-8")
        try:
            while chunk := stream.read(CHUNK_BYTES):
                advance(len(chunk))
                yield chunk
        except UnicodeError as error:
            raise VoicearError(f"{path.name} is cut short, or is not {encoding} text: {error}") from error


def _parse(file_name: str, columns: Sequence[str], document: tuple[int, bytes]) -> pa.Table:
    line, data = document
    try:
        root = etree.fromstring(data, etree.XMLParser())
    except etree.XMLSyntaxError:
        try:
            root = etree.fromstring(_REFERENCE.sub(_if_legal, data.translate(None, _CONTROLS)), etree.XMLParser())
        except etree.XMLSyntaxError as error:
            cause = error.msg.partition(", line")[0]
            raise VoicearError(f"{file_name}, line {line + error.lineno - 1}: broken XML: {cause}") from error
    rows = [dict(row.items()) for row in root.iterchildren("row")]
    return pa.Table.from_pylist(rows, pa.schema([(column, pa.string()) for column in columns]))


def _if_legal(reference: re.Match[bytes]) -> bytes:
    """Dumps refer to characters that XML forbids, such as `&#x0B;`. Drop those, and keep their row."""
    digits = reference[1]
    code = int(digits[1:], 16) if digits.startswith(b"x") else int(digits)
    legal = code in (9, 10, 13) or 0x20 <= code < 0xD800 or 0xE000 <= code < 0xFFFE or 0x10000 <= code < 0x110000
    return reference[0] if legal else b""
