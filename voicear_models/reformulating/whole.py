"""Keep a checkpoint whole when only its model is saved or pushed."""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from voicear_models.reformulating.processing import ReformulationProcessor
from voicear_models.reformulating.usage import CardOnPush
from voicear_models.runtime.checkpoint import PROCESSOR_FILE
from voicear_models.runtime.network import Network
from voicear_models.runtime.source import HUB_OPTIONS
from voicear_text.errors import VoicearError

PUSH_OPTIONS = ("commit_message", "create_pr", "private", "token")


class WholeNetwork(CardOnPush, Network):
    """Saves the processor and the critic of the checkpoint that it was loaded from, where there is no processor yet."""

    _load_processor: Callable[[], ReformulationProcessor] | None = None

    @classmethod
    def from_pretrained(cls, pretrained_model_name_or_path: str | os.PathLike | None, *args: Any, **kwargs: Any) -> Any:
        loaded = super().from_pretrained(name := pretrained_model_name_or_path, *args, **kwargs)
        if name is not None:
            model = loaded[0] if isinstance(loaded, tuple) else loaded
            options = {option: kwargs[option] for option in (*HUB_OPTIONS, "subfolder") if option in kwargs}
            name = Path(name).resolve() if Path(name).is_dir() else name
            model._load_processor = partial(ReformulationProcessor.from_pretrained, name, **options)
        return loaded

    def save_pretrained(  # type: ignore[override]
        self,
        save_directory: str | os.PathLike,
        is_main_process: bool = True,
        *,
        push_to_hub: bool = False,
        **kwargs: Any,
    ) -> None:
        super().save_pretrained(save_directory, is_main_process, **kwargs)
        folder = Path(save_directory)
        if not self.should_save_on_this_rank(is_main_process):
            return
        if self._load_processor and not (folder / PROCESSOR_FILE).exists():
            with suppress(VoicearError):  # That checkpoint has none, or is gone. Loading this one names the remedy.
                self._load_processor().save_pretrained(folder)
        if push_to_hub:
            options = {option: kwargs[option] for option in PUSH_OPTIONS if option in kwargs}
            self.push_to_hub(kwargs.get("repo_id", folder.name), **options)
