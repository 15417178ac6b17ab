"""The files of a checkpoint, and the check of its format. No torch."""

import json
from pathlib import Path
from typing import Any

from voicear_text.errors import VoicearError

FORMAT_VERSION = 2  # 2 adds reading the whole answer in one pass, and critics.
CONFIG_FILE = "config.json"
PROCESSOR_FILE = "processor_config.json"
ADAPTER_FILE = "adapter.safetensors"
RUN_FILE = "training.json"
CRITIC_FOLDER, CRITIC_TYPE = "critic", "voicear-critic"
SHIPPED = Path(__file__).parents[1] / "shipped"


def check_version(version: int) -> None:
    if version > FORMAT_VERSION:
        raise VoicearError(f"the checkpoint has format {version} and this voicear reads {FORMAT_VERSION}: upgrade it")


def read_config(folder: Path) -> dict[str, Any]:
    try:
        config = json.loads((folder / CONFIG_FILE).read_bytes())
    except (FileNotFoundError, ValueError) as error:
        raise VoicearError(f"{folder} is not a voicear checkpoint: it has no readable {CONFIG_FILE}") from error
    if not str(config.get("model_type")).startswith("voicear-"):
        raise VoicearError(f"{folder} is not a voicear checkpoint: its model_type is {config.get('model_type')}")
    check_version(config["format_version"])
    return config


def write_config(folder: Path, model_type: str, **fields: object) -> None:
    """The config of a system that is not a `PreTrainedModel`."""
    config = {"model_type": model_type, "format_version": FORMAT_VERSION, **fields}
    (folder / CONFIG_FILE).write_text(json.dumps(config, indent=2) + "\n")
