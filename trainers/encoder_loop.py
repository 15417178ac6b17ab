"""The training loop for a network around a pretrained encoder: LoRA, frozen lower layers, and its dropout."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from accelerate import Accelerator
from transformers import PreTrainedModel

from voicear_models.runtime.encoders import layers_of
from voicear_trainers.loop import Loop
from voicear_trainers.recipe import NetworkRecipe
from voicear_trainers.runs import identity
from voicear_trainers.settings import require

LORA_ALPHA = 32


class EncoderLoop(Loop):
    recipe: NetworkRecipe

    def __init__(
        self, model: Any, recipe: NetworkRecipe, train: Sequence[Any], accelerator: Accelerator, state_file: Path
    ) -> None:
        self.lora = _choose_parameters(model.encoder, recipe) if model.encoder is not None else None
        # Autocast would convert a frozen matrix again at every use, which costs a CPU a third of its time.
        frozen = [
            part.weight for part in model.modules() if type(part) is torch.nn.Linear and not part.weight.requires_grad
        ]
        self.exact = [(weight, weight.data) for weight in frozen] if accelerator.mixed_precision == "bf16" else []
        for weight, values in self.exact:
            weight.data = values.bfloat16()
        if self.exact and model.encoder is not None and accelerator.device.type == "cpu":
            _suit_the_cpu(model.encoder)
        super().__init__(model, recipe, train, accelerator, state_file, recipe.head_lr)

    def run(self, name: str = "voicear") -> Any:
        """`fit` under this name in the trackers, and return a plain model in full precision."""
        settings = {key: str(value) for key, value in identity(self.recipe).items()}
        self.accelerator.init_trackers(name, settings)
        model = self.fit(self.recipe.eval_steps, self.recipe.patience)
        for tracker in self.accelerator.trackers:
            tracker.finish()
        self.accelerator.trackers.clear()
        for weight, values in self.exact:
            weight.data = values.to(weight.device)
        if self.lora is not None:
            self.lora.merge_and_unload()
        return model

    def set_training(self) -> None:
        super().set_training()
        if self.model.encoder is not None:
            self.model.encoder.train(self.recipe.encoder_dropout)


def _choose_parameters(encoder: torch.nn.Module, recipe: NetworkRecipe) -> Any:
    """Freeze what must not learn, and return the LoRA wrapper if there is one."""
    learning = encoder
    if recipe.frozen_layers:
        layers = layers_of(encoder)
        require(recipe.frozen_layers < len(layers), f"frozen_layers must be below the encoder's {len(layers)} layers")
        encoder.requires_grad_(False)
        learning = layers[recipe.frozen_layers :].requires_grad_(True)
    if not recipe.lora_rank:
        return None
    from peft import LoraConfig, LoraModel

    linear = {part for part in learning.modules() if isinstance(part, torch.nn.Linear)}
    targets = [name for name, part in encoder.named_modules() if part in linear]
    return LoraModel(encoder, LoraConfig(r=recipe.lora_rank, lora_alpha=LORA_ALPHA, target_modules=targets), "default")


def _suit_the_cpu(encoder: torch.nn.Module) -> None:
    """In bf16, a CPU's fused attention is slower than its parts, and LoRA would convert each input there and back."""
    for part in encoder.modules():
        if isinstance(part, PreTrainedModel):
            part.config._attn_implementation = "eager"
        if hasattr(part, "cast_input_dtype_enabled"):
            part.cast_input_dtype_enabled = False  # type: ignore[assignment]
