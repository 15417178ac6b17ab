"""The model-made marks that ship, as digests of answers and units. They hold no text of any post."""

import gzip
import json
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path

from voicear_datasets.ar.fingerprints import digest
from voicear_io.atomic import replacing

FILE = Path(__file__).parent / "labels.jsonl.gz"
DIGITS = 4


def pack(answers: Iterable[tuple[str, Mapping[str, str]]]) -> Path:
    """Add what `read_sheets` gives to the package."""
    packed = _read(FILE) | {key: {_mark(unit): letters for unit, letters in own.items()} for key, own in answers}
    text = "".join(json.dumps(item, separators=(",", ":")) + "\n" for item in packed.items())
    with replacing(FILE) as draft:
        draft.write_bytes(gzip.compress(text.encode(), mtime=0))
    _read.cache_clear()
    return FILE


def is_labelled(key: str) -> bool:
    return key in _read(FILE)


def letters_of(key: str, sources: Sequence[str]) -> list[str | None]:
    """The letters of each unit of an answer, by its visible text. None if no such unit was labelled."""
    known = _read(FILE).get(key, {})
    return [known.get(_mark(source)) for source in sources]


def _mark(source: str) -> str:
    return digest(source)[:DIGITS]


@cache
def _read(path: Path) -> dict[str, dict[str, str]]:
    return dict(map(json.loads, gzip.decompress(path.read_bytes()).splitlines()))
