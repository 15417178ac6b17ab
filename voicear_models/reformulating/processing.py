"""The Hugging Face processor: a shell around `InputBuilder` that pads answers into a batch of tensors."""

import os
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from transformers import BatchFeature, ProcessorMixin

from voicear_io.atomic import replacing
from voicear_models.reformulating.features.word_vectors import TABLE_FILE, VOCABULARY_FILE
from voicear_models.reformulating.inputs import TOKENIZER_FILE, InputBuilder, ModelInputs
from voicear_models.reformulating.tokens import padded
from voicear_models.runtime import adapter
from voicear_models.runtime.checkpoint import ADAPTER_FILE, CONFIG_FILE, CRITIC_FOLDER, PROCESSOR_FILE
from voicear_models.runtime.encoders import load_tokenizer
from voicear_models.runtime.source import fetch
from voicear_text import split_units
from voicear_text.errors import VoicearError

FILES = (PROCESSOR_FILE, TOKENIZER_FILE, TABLE_FILE, VOCABULARY_FILE, CONFIG_FILE, ADAPTER_FILE, f"{CRITIC_FOLDER}/*")


def collate(answers: Sequence[ModelInputs], return_tensors: str | None = "pt") -> BatchFeature:
    """Pad to (answers, units, ...)."""
    shape = (len(answers), max(len(answer.features) for answer in answers))
    batch = {
        "features": np.zeros((*shape, answers[0].features.shape[1]), np.float32),
        "unit_mask": np.zeros(shape, bool),
    }
    for row, answer in enumerate(answers):
        batch["features"][row, : len(answer.features)] = answer.features
        batch["unit_mask"][row, : len(answer.features)] = True
    return BatchFeature(batch | padded([answer.sequences for answer in answers]), tensor_type=return_tensors)


class ReformulationProcessor(ProcessorMixin):
    """`model(**processor(question, answer))` scores the units that `voicear_text.split_units(answer)` gives."""

    def __init__(self, inputs: InputBuilder, critic: Path | None = None) -> None:
        """`critic` is the folder of the checkpoint's critic, which is saved along with the processor."""
        super().__init__()
        self.inputs, self.critic = inputs, critic

    def __call__(
        self, question: str | Sequence[str], answer: str | Sequence[str], return_tensors: str | None = "pt"
    ) -> BatchFeature:
        questions, answers = ([texts] if isinstance(texts, str) else list(texts) for texts in (question, answer))
        if not answers or len(questions) != len(answers):
            raise VoicearError(f"got {len(questions)} questions for {len(answers)} answers")
        units = [split_units(text, remove_brackets=self.inputs.remove_brackets) for text in answers]
        if [] in units:
            raise VoicearError(f"answer {units.index([]) + 1} has nothing speakable, so no unit to score")
        return collate([self.inputs(*pair) for pair in zip(questions, units, strict=True)], return_tensors)

    def to_dict(self) -> dict[str, Any]:
        return self.inputs.settings()

    def save_pretrained(self, save_directory: str | os.PathLike[str], push_to_hub: bool = False, **kwargs: Any) -> None:
        folder = Path(save_directory)
        folder.mkdir(parents=True, exist_ok=True)
        self.inputs.save(folder)
        if self.critic and self.critic.resolve() != (folder / CRITIC_FOLDER).resolve():
            with replacing(folder / CRITIC_FOLDER) as draft:
                shutil.copytree(self.critic, draft, copy_function=shutil.copyfile)
        if push_to_hub:
            self.push_to_hub(kwargs.pop("repo_id", folder.name), **kwargs)

    @classmethod
    def from_pretrained(cls, name: str | os.PathLike[str], **kwargs: Any) -> "ReformulationProcessor":  # type: ignore[override]
        folder = fetch(name, FILES, kwargs)
        tokenizer = load_tokenizer(**adapter.base_of(folder, kwargs)) if adapter.is_adapter(folder) else None
        critic = folder / CRITIC_FOLDER
        return cls(InputBuilder.load(folder, tokenizer), critic if critic.is_dir() else None)
