"""JSON Lines, or one JSON array of objects."""

import json
import re
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

from voicear_io.tables import formats
from voicear_io.tables.cells import Spelled
from voicear_io.tables.rows import NOT_UTF8, TableRow, Wanted, is_unicode
from voicear_text.errors import VoicearError

_DECODER = json.JSONDecoder(parse_float=Spelled)
_BEFORE_ITEM = re.compile(r"\s*[\[,]\s*")


def json_rows(path: Path, wanted: Wanted) -> Iterator[TableRow]:
    lines = ((number, line) for number, line in enumerate(formats.lines(path), 1) if not line.isspace())
    first = list(islice(lines, 2))
    is_array = first and _opens_array([line.strip() for _, line in first])
    for number, text in enumerate(_items(path), 1) if is_array else chain(first, lines):
        try:
            yield _row(number, text, wanted)
        except (ValueError, RecursionError) as error:
            reason = f"is not valid JSON ({getattr(error, 'msg', 'too deep or too large')})"
            yield TableRow(number, {}, {}, reason if is_unicode(text) else NOT_UTF8, intact=False)


def _opens_array(lines: list[str]) -> bool:
    """Tell a file that is one array from JSON Lines whose first row is, wrongly, an array."""
    return lines[0].startswith("[") and (len(lines) == 1 or not lines[0].endswith("]"))


def _items(path: Path) -> Iterator[str]:
    """The text of each item of the file's array."""
    lines, size, limit = [], 0, formats.MAX_RECORD_CHARS
    for line in formats.lines(path):
        lines.append(line)
        if (size := size + len(line)) > limit:
            raise VoicearError(f"{path} is one array of over {limit:,} characters; save it as JSON Lines")
    text, end = "".join(lines), 0
    try:
        count = len(json.loads(text))
    except (ValueError, RecursionError) as error:
        raise VoicearError(f"{path} is not valid JSON: {error}") from error
    for _ in range(count):
        start = gap.end() if (gap := _BEFORE_ITEM.match(text, end)) else end
        end = _DECODER.raw_decode(text, start)[1]
        yield text[start:end]


def _row(number: int, text: str, wanted: Wanted) -> TableRow:
    if not isinstance(value := _DECODER.decode(text), dict):
        return TableRow(number, {}, {}, "is not a JSON object", intact=False)
    if not is_unicode(decoded := json.dumps(value, ensure_ascii=False)):
        return TableRow(number, {}, json.loads(decoded.encode(errors="replace")), NOT_UTF8, intact=False)
    return wanted.row(number, value)._replace(source=text)
