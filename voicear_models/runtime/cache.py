"""Folders that are built once, safely when several processes want the same one."""

import hashlib
from collections.abc import Callable, Iterable
from pathlib import Path

from voicear_io.atomic import replacing


def cached(key: str, build: Callable[[Path], None]) -> Path:
    """The cache folder for `key`. If there is none, `build` fills an empty one while other processes wait."""
    from huggingface_hub import constants

    folder = Path(constants.HF_ASSETS_CACHE) / "voicear" / hashlib.sha256(key.encode()).hexdigest()[:32]
    if not folder.is_dir():
        from filelock import FileLock

        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_suffix(".lock")):
            if not folder.is_dir():
                with replacing(folder) as draft:
                    draft.mkdir()
                    build(draft)
    return folder


def digest(files: Iterable[Path]) -> str:
    """A hash of the files' contents, for keys that must change when a model does."""
    total = hashlib.sha256()
    for file in sorted(files):
        with file.open("rb") as stream:
            total.update(hashlib.file_digest(stream, "sha256").digest())
    return total.hexdigest()
