"""Every setting of a retriever's run. A field here is a key in a recipe file and a flag of `voicear train`."""

from dataclasses import dataclass
from typing import Literal

from voicear_trainers.settings import require, setting


@dataclass(frozen=True)
class RetrieverRecipe:
    data: list[str] = setting([], "built folders or Hub datasets")
    out: str = setting("", "the checkpoint's folder (default: runs/RECIPE)")
    overwrite: bool = setting(False, "replace a checkpoint that is already there")
    sites: list[str] = setting([], "use only these sites")
    corpora: list[Literal["qq", "qa", "duplicates"]] = setting(["qq", "qa"], "a retriever's pairs: qq, qa, duplicates")
    max_train: int | None = setting(None, "train on a seeded sample of this many pairs")

    system: Literal["sentemb", "mappsent", "bm25", "encoder", "fusion"] = setting("encoder", "the kind of retriever")
    dimension: int = setting(100, "of SentEmb's and MappSent's word vectors")
    encoder: str = setting("sentence-transformers/all-MiniLM-L6-v2", "the model to fine-tune, or to fuse with BM25")

    encoder_lr: float = setting(2e-5, "learning rate of the pretrained encoder")
    warmup: float = setting(0.1, "share of the steps in which the rate rises; it then falls to zero")
    epochs: int = setting(1, "passes over the data")
    batch_size: int = setting(32, "pairs in one process's batch; each is a negative for the others")
    mixed_precision: Literal["no", "fp16", "bf16"] | None = setting(None, "default: the launcher's, or no")
    seed: int = setting(0, "fixes the sample, the order and dropout")
    save_steps: int = setting(50, "save the state for resuming this often")

    def __post_init__(self) -> None:
        require(bool(self.data), "no data: give --data a folder that `voicear build` wrote, or a Hub dataset")
        require(bool(self.corpora), "corpora must name qq, qa or duplicates")
        for name in ("max_train", "dimension", "encoder_lr", "epochs", "save_steps"):
            require(getattr(self, name) is None or getattr(self, name) > 0, f"{name} must be above 0")
        require(self.batch_size > 1, "batch_size must be 2 or more: the other pairs are the negatives")
        require(0 <= self.warmup < 1, "warmup must be from 0 to below 1")
        require(self.seed >= 0, "seed cannot be negative")
