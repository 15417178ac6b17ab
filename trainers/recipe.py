"""The settings that every training has. A field here is a key in a recipe file and a flag of `voicear train`."""

from dataclasses import dataclass
from typing import Literal

from voicear_trainers.settings import require, setting

PAPER_ENCODER = "google-bert/bert-base-uncased"


@dataclass(frozen=True)
class BaseRecipe:
    data: list[str] = setting([], "Hub datasets, built folders or labelled files")
    out: str = setting("", "the checkpoint's folder (default: runs/RECIPE)")
    overwrite: bool = setting(False, "replace a checkpoint that is already there")
    sites: list[str] = setting([], "use only these sites")
    max_train: int | None = setting(None, "train on a seeded sample of this many examples")

    encoder_lr: float = setting(2e-5, "learning rate of the pretrained encoder")
    weight_decay: float = setting(0.01, "AdamW's weight decay")
    warmup: float = setting(0.06, "share of the steps in which the rates rise; they then fall to zero")
    epochs: int = setting(4, "passes over the data, at most")
    batch_size: int = setting(8, "examples in one update, over all processes")
    gradient_accumulation: int = setting(1, "parts in which each process takes its share of a batch")
    mixed_precision: Literal["no", "fp16", "bf16"] | None = setting(None, "default: the launcher's, or no")
    seed: int = setting(0, "fixes the initial weights, the order and dropout")
    save_steps: int = setting(50, "save the state for resuming this often")

    def __post_init__(self) -> None:
        require(bool(self.data), "no data: give --data a Hub dataset, a built folder or a labelled file")
        self.require_positive("max_train", "encoder_lr", "epochs", "batch_size", "gradient_accumulation", "save_steps")
        self.require_not_negative("weight_decay", "seed")
        require(0 <= self.warmup < 1, "warmup must be from 0 to below 1")

    def require_positive(self, *names: str) -> None:
        for name in names:
            require(getattr(self, name) is None or getattr(self, name) > 0, f"{name} must be above 0")

    def require_not_negative(self, *names: str) -> None:
        for name in names:
            require(getattr(self, name) >= 0, f"{name} cannot be negative")


@dataclass(frozen=True)
class NetworkRecipe(BaseRecipe):
    """For a head on a pretrained encoder."""

    init_from: str | None = setting(None, "fine-tune this checkpoint, which fixes the network and its features")
    encoder: str | None = setting(PAPER_ENCODER, "any text encoder, or none")
    encoder_dropout: bool = setting(True, "keep the encoder's own dropout on, which is slow on a CPU")
    lora_rank: int = setting(0, "train a LoRA adapter of this rank; 0 trains the whole encoder")
    head_lr: float = setting(1e-3, "learning rate of everything else, or LambdaMART's shrinkage")
    eval_steps: int | None = setting(None, "validate this often (default: once an epoch)")
    patience: int = setting(2, "stop after this many validations without a gain")
    log_with: list[str] = setting([], "Accelerate trackers, such as tensorboard or wandb")
    frozen_layers: int = setting(0, "leave the embeddings and this many lower layers as they are")

    def __post_init__(self) -> None:
        super().__post_init__()
        self.require_positive("head_lr", "eval_steps", "patience")
        self.require_not_negative("lora_rank", "frozen_layers")
