"""Folders that are built once, safely when several processes want the same one, and again if they are damaged."""

import hashlib
import json
import logging
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar, overload

from voicear_io.atomic import locked, replacing

SIZES_FILE = ".sizes.json"

Opened = TypeVar("Opened")

logger = logging.getLogger(__name__)


@overload
def cached(key: str, build: Callable[[Path], None]) -> Path: ...
@overload
def cached(key: str, build: Callable[[Path], None], open: Callable[[Path], Opened]) -> Opened: ...
def cached(key: str, build: Callable[[Path], None], open: Callable[[Path], object] = Path) -> object:
    """The cache folder for `key`, or what `open` makes of it. `build` fills an empty one while other processes wait.

    It is built again if one of its files is gone or has changed size, or if `open` fails on it. No file is hashed,
    which would slow every start. Files that the caller adds later are not checked.
    """
    from huggingface_hub import constants

    folder = Path(constants.HF_ASSETS_CACHE) / "voicear" / hashlib.sha256(key.encode()).hexdigest()[:32]
    with suppress(Exception):  # ONNX Runtime and tokenizers have no narrower class for a bad file.
        return open(_whole(folder))
    with locked(folder):
        try:
            return open(_whole(folder))  # Another process may have built it meanwhile.
        except Exception:
            if folder.exists():
                logger.warning("Rebuilding %s, a cache that could not be opened.", folder)
        with replacing(folder) as draft:
            draft.mkdir()
            build(draft)
            files = filter(Path.is_file, draft.rglob("*"))
            sizes = {file.relative_to(draft).as_posix(): file.stat().st_size for file in files}
            (draft / SIZES_FILE).write_text(json.dumps(sizes))
    return open(folder)


def _whole(folder: Path) -> Path:
    if not (folder / SIZES_FILE).exists() and any(folder.iterdir()):
        return folder  # Version 0.1.0 recorded no sizes, and its vectors may have taken hours.
    for name, size in json.loads((folder / SIZES_FILE).read_bytes()).items():
        if (folder / name).stat().st_size != size:
            raise OSError(f"{name} is incomplete")
    return folder


def digest(files: Iterable[Path]) -> str:
    """A hash of the files' contents, for keys that must change when a model does."""
    total = hashlib.sha256()
    for file in sorted(files):
        with file.open("rb") as stream:
            total.update(hashlib.file_digest(stream, "sha256").digest())
    return total.hexdigest()
