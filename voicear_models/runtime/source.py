"""From the name of a model to its folder on disk."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from voicear_models.runtime.checkpoint import SHIPPED
from voicear_text.errors import VoicearError

SHIPPED_NAMES = ("default", "fast")
MODEL_FILES = ["*.json", "*.txt", "*.model", "*.safetensors"]
HUB_OPTIONS = ("cache_dir", "force_download", "local_files_only", "revision", "token")


def resolve(name: str | os.PathLike[str], **download: Any) -> Path:
    """A folder as it is, or an up-to-date local copy of a Hub repository. Offline, the last copy serves."""
    if Path(name).is_dir():
        return Path(name)

    from huggingface_hub import errors, snapshot_download

    download.setdefault("allow_patterns", MODEL_FILES)
    try:
        return Path(snapshot_download(str(name), **download))
    except (errors.HFValidationError, errors.HfHubHTTPError, errors.LocalEntryNotFoundError) as error:
        reason = str(error).strip().splitlines()[0]
        raise VoicearError(f"{name} is neither a folder nor a model that the Hub serves: {reason}") from error


def resolve_model(name: str | os.PathLike[str], **download: Any) -> Path:
    """`resolve`, with the names of the models that ship."""
    return SHIPPED / name if name in SHIPPED_NAMES else resolve(name, **download)


def shipped(name: str = "default") -> str:
    """The folder of a model that ships. transformers takes every other name for a Hub id."""
    if name not in SHIPPED_NAMES:
        raise VoicearError(f"the models that ship are {' and '.join(SHIPPED_NAMES)}, not {name!r}")
    return str(SHIPPED / name)


def hub_options(options: Mapping[str, Any]) -> dict[str, Any]:
    """Of the options of a `from_pretrained`, those that also hold for another repository, such as a base encoder's."""
    return {name: options[name] for name in HUB_OPTIONS if name != "revision" and options.get(name) is not None}


def fetch(name: str | os.PathLike[str], files: Sequence[str], options: Mapping[str, Any]) -> Path:
    """`resolve` for some files only, under the options of a transformers `from_pretrained`."""
    subfolder = options.get("subfolder") or ""
    download = {option: options[option] for option in HUB_OPTIONS if option in options}
    return resolve(name, allow_patterns=[Path(subfolder, file).as_posix() for file in files], **download) / subfolder
