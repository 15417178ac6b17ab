"""What every trainer does about its output folder: name the run, keep its state beside it, and not repeat it."""

import hashlib
import json
import sys
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Any

from accelerate import Accelerator
from accelerate.tracking import filter_trackers

from voicear_io.atomic import check_writable
from voicear_io.damage import naming_damage
from voicear_io.litter import contents
from voicear_models.runtime.export import hushed
from voicear_text.errors import VoicearError
from voicear_trainers.cards import public_name
from voicear_trainers.recipe import NetworkRecipe
from voicear_trainers.settings import require

# These change how a run is carried out, and not what it learns.
INCIDENTAL = {"data", "out", "overwrite", "save_steps", "log_with", "gradient_accumulation"}


def identity(recipe: NetworkRecipe) -> dict[str, Any]:
    """The settings that decide what a run learns."""
    return {name: value for name, value in asdict(recipe).items() if name not in INCIDENTAL}


def start(recipe: NetworkRecipe) -> Accelerator:
    """Refuse what would only fail after the training, and join the other ranks."""
    check_writable(recipe.out)
    logs = f"{recipe.out}.logs"
    try:
        accelerator = Accelerator(
            mixed_precision=recipe.mixed_precision, log_with=recipe.log_with or None, project_dir=logs
        )
    except ValueError as error:
        raise VoicearError(str(error)) from error
    if len(filter_trackers(recipe.log_with, logs)) < len(set(recipe.log_with) - {"all"}):
        raise VoicearError(f"a tracker's package is not installed; run: pip install {' '.join(recipe.log_with)}")
    return accelerator


def announce(accelerator: Accelerator, name: str) -> None:
    """Say how many processes there are: a launcher that is set up wrongly starts one in silence."""
    if accelerator.is_main_process:
        count, device = accelerator.num_processes, accelerator.device.type
        print(f"{name}: training in {count} process{'es' * (count > 1)} on {device}", file=sys.stderr)


def save_network(model: Any, folder: Path) -> None:
    if model.config.encoder_name:
        model.config.encoder_name = model.encoder.config.name_or_path = public_name(model.config.encoder_name)
    with hushed():
        model.save_pretrained(folder, is_main_process=True)


def fingerprint(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True, default=str).encode()).hexdigest()[:16]


def scratch_folder(out: Path, run: str) -> Path:
    return out.with_name(f"{out.name}.partial-{run}")


def is_done(record: Path, run: str, overwrite: bool, check_ours: Callable[[Path], object]) -> bool:
    """Whether the folder of `record` holds the run with this fingerprint.

    Raises if it holds another that may not be replaced. `check_ours` raises if it holds no checkpoint of the trainer's.
    """
    out = record.parent
    if not out.exists() or not contents(out):
        return False
    check_ours(out)
    if overwrite:
        return False
    with naming_damage(out):
        same = record.exists() and json.loads(record.read_bytes())["fingerprint"] == run
    require(same, f"{out} holds another checkpoint: choose another --out, or pass --overwrite")
    return True
