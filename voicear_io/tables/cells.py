"""Any value of a row as JSON, or as text that a spreadsheet leaves alone."""

import base64
import datetime
import json
import math
import re
from typing import Any

FORMULA = re.compile(r"[\t\r]|\s*[=+\-@＝＋－＠]")
NUMBER = re.compile(r"\s*[+-]?[\d.,]*(?:[eE][+-]?\d+)?%?")


class Spelled(float):
    """A JSON number that remembers its digits, of which a float keeps only 17."""

    def __init__(self, text: str) -> None:
        self.text = text


def to_json(value: Any) -> str:
    return json.dumps(_plain(value), ensure_ascii=False)


def to_text(value: Any) -> str | None:
    plain = value.text if isinstance(value, Spelled) else _plain(value)
    return plain if plain is None or isinstance(plain, str) else json.dumps(plain, ensure_ascii=False)


def to_spreadsheet(value: Any) -> str:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    text = to_text(value) or ""
    return f"'{text}" if FORMULA.match(text) and not NUMBER.fullmatch(text) else text


def from_spreadsheet(text: str) -> str:
    """Undo `to_spreadsheet`, so that an answer that opens on a list reads the same from our own output."""
    return text[1:] if text.startswith("'") and FORMULA.match(text, 1) else text


def _plain(value: Any) -> Any:
    """Parquet holds values that JSON has no spelling for."""
    match value:
        case str() | int() | None:
            return value
        case float():
            return value if math.isfinite(value) else None
        case dict():
            return dict(zip(value, map(_plain, value.values()), strict=True))
        case list() | tuple():
            return list(map(_plain, value))
        case bytes():
            return base64.b64encode(value).decode()
        case datetime.date() | datetime.time():
            return value.isoformat()
        case _:
            return str(value)
