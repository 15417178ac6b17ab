"""What lets transformers load a checkpoint with `trust_remote_code=True`, where voicear is not imported."""

import os
from pathlib import Path

from voicear_text.errors import install_command

MODULE = "modeling_voicear"
REMOTE_FILE = f"{MODULE}.py"
SOURCE = f'''"""This model's code is the voicear package. This file only imports it."""

try:
    from voicear_models.auto import *  # noqa: F403
except ModuleNotFoundError as error:
    raise ImportError(f"this model needs voicear ({{error}}); run: {install_command()}") from error
'''


def auto_map(**classes: str) -> dict[str, str]:
    """For each Auto class, the name of one that `voicear_models.auto` imports."""
    return {auto_class: f"{MODULE}.{name}" for auto_class, name in classes.items()}


def write_remote_code(folder: str | os.PathLike[str]) -> None:
    Path(folder, REMOTE_FILE).write_text(SOURCE)


class Installed:
    """For a class that such a file imports."""

    @classmethod
    def register_for_auto_class(cls, auto_class: object = None) -> None:
        """Do nothing. Else transformers would copy this class's source into every checkpoint that is saved later."""
