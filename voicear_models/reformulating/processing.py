"""The Hugging Face processor: a shell around `InputBuilder` that pads answers into a batch of tensors."""

import json
import os
import shutil
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from transformers import BatchFeature, ProcessorMixin, TokenizersBackend

from voicear_io.atomic import replacing
from voicear_io.damage import naming_damage
from voicear_models.reformulating.features.word_vectors import TABLE_FILE, VOCABULARY_FILE
from voicear_models.reformulating.inputs import TOKENIZER_FILE, InputBuilder, ModelInputs
from voicear_models.reformulating.tokenization import for_transformers
from voicear_models.reformulating.tokens import padded
from voicear_models.runtime import adapter
from voicear_models.runtime.checkpoint import ADAPTER_FILE, CONFIG_FILE, CRITIC_FOLDER, PROCESSOR_FILE
from voicear_models.runtime.encoders import load_tokenizer
from voicear_models.runtime.remote import Installed, auto_map, write_remote_code
from voicear_models.runtime.source import fetch, hub_options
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


class ReformulationProcessor(Installed, ProcessorMixin):
    """`model(**processor(question, answer))` scores the units that `voicear_text.split_units(answer)` gives."""

    def __init__(self, inputs: InputBuilder, critic: Path | None = None, options: Mapping[str, Any] = {}) -> None:
        """`critic` is the folder of the checkpoint's critic, which is saved along, and loads with these Hub options."""
        super().__init__()
        self.inputs, self.hub_options = inputs, hub_options(options)
        self._critics = [critic.resolve()] if critic else []

    @property
    def critic(self) -> Path | None:
        """Its first folder that still exists, as `Trainer` deletes old checkpoints."""
        return next(filter(Path.is_dir, self._critics), self._critics[0]) if self._critics else None

    @cached_property
    def tokenizer(self) -> TokenizersBackend:
        return for_transformers(self.inputs.tokenizer)

    @property
    def model_input_names(self) -> list[str]:
        tokens = ["input_ids", "token_type_ids", "attention_mask", "token_parts"] if self.inputs.tokenizer else []
        return ["features", "unit_mask", *tokens]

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
        return self.inputs.settings() | {"auto_map": auto_map(AutoProcessor="ReformulationProcessor")}

    def save_pretrained(self, save_directory: str | os.PathLike[str], push_to_hub: bool = False, **kwargs: Any) -> None:
        folder = Path(save_directory).resolve()
        folder.mkdir(parents=True, exist_ok=True)
        if self.inputs.tokenizer:
            self.tokenizer.save_pretrained(folder)
        self.inputs.save(folder)
        (folder / PROCESSOR_FILE).write_text(json.dumps(self.to_dict(), indent=2) + "\n")
        write_remote_code(folder)
        if self.critic and self.critic != (folder / CRITIC_FOLDER).resolve():
            with replacing(folder / CRITIC_FOLDER) as draft:
                shutil.copytree(self.critic, draft, copy_function=shutil.copyfile)
            self._critics.append(folder / CRITIC_FOLDER)
        if push_to_hub:
            self.push_to_hub(kwargs.pop("repo_id", folder.name), **kwargs)

    @classmethod
    def from_pretrained(cls, name: str | os.PathLike[str], **kwargs: Any) -> "ReformulationProcessor":  # type: ignore[override]
        folder = fetch(name, FILES, kwargs)
        if not (folder / PROCESSOR_FILE).exists():
            raise VoicearError(
                f"{name} has no {PROCESSOR_FILE}: save or push the model's processor there too, as a tokenizer would be"
            )
        with naming_damage(folder):
            tokenizer = load_tokenizer(**adapter.base_of(folder, kwargs)) if adapter.is_adapter(folder) else None
            inputs, critic = InputBuilder.load(folder, tokenizer, **hub_options(kwargs)), folder / CRITIC_FOLDER
        return cls(inputs, critic if critic.is_dir() else None, kwargs)


class ReformulationTokenizer(TokenizersBackend):
    """What `AutoTokenizer` asks if a checkpoint has no tokenizer_config.json: an adapter, or one of version 0.1.0."""

    @classmethod
    def from_pretrained(cls, name: str | os.PathLike[str], **kwargs: Any) -> TokenizersBackend:  # type: ignore[override]
        processor = ReformulationProcessor.from_pretrained(name, **kwargs)
        if processor.inputs.tokenizer is None:
            raise VoicearError(f"{name} has no encoder, and so no tokenizer; use AutoProcessor")
        return processor.tokenizer
