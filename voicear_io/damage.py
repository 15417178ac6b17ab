"""Name the damaged file behind a failure to load a folder."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from safetensors import SafetensorError, safe_open

from voicear_io.litter import contents
from voicear_text.errors import VoicearError


@contextmanager
def naming_damage(folder: str | os.PathLike[str]) -> Iterator[None]:
    """If the block fails and a JSON or safetensors file in `folder` is damaged, say that in place of the failure.

    Each library reports a bad file in its own way, mostly without its name. Nothing is read unless the block fails.
    """
    try:
        yield
    except Exception as error:
        for file in contents(Path(folder), recursive=True) if Path(folder).is_dir() else ():
            if _is_damaged(file):
                raise VoicearError(f"{file} is damaged or cut short; copy or download it again") from error
        raise


def _is_damaged(file: Path) -> bool:
    try:
        if file.suffix == ".json":
            json.loads(file.read_bytes())
        elif file.suffix == ".safetensors":
            safe_open(file, "np")
    except (SafetensorError, ValueError):
        return True
    return False
