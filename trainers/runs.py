"""What every trainer does about its output folder: name the run, keep its state beside it, and not repeat it."""

import hashlib
import json
from collections.abc import Callable
from pathlib import Path

from voicear_trainers.settings import require


def fingerprint(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True, default=str).encode()).hexdigest()[:16]


def scratch_folder(out: Path, run: str) -> Path:
    return out.with_name(f"{out.name}.partial-{run}")


def is_done(record: Path, run: str, overwrite: bool, check_ours: Callable[[Path], object]) -> bool:
    """Whether the folder of `record` holds the run with this fingerprint.

    Raises if it holds another that may not be replaced. `check_ours` raises if it holds no checkpoint of the trainer's.
    """
    out = record.parent
    if not out.exists() or not any(out.iterdir()):
        return False
    check_ours(out)
    if overwrite:
        return False
    same = record.exists() and json.loads(record.read_bytes())["fingerprint"] == run
    require(same, f"{out} holds another checkpoint: choose another --out, or pass --overwrite")
    return True
