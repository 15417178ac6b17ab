"""Every setting of a retriever's run. A field here is a key in a recipe file and a flag of `voicear train`."""

from dataclasses import dataclass
from typing import Literal

from voicear_trainers.recipe import BaseRecipe
from voicear_trainers.settings import require, setting


@dataclass(frozen=True)
class RetrieverRecipe(BaseRecipe):
    corpora: list[Literal["qq", "qa", "duplicates"]] = setting(["qq", "qa"], "a retriever's pairs: qq, qa, duplicates")

    system: Literal["sentemb", "mappsent", "bm25", "encoder", "fusion"] = setting("encoder", "the kind of retriever")
    dimension: int = setting(100, "of SentEmb's and MappSent's word vectors")
    architecture: Literal["skipgram", "cbow"] = setting("skipgram", "how those word vectors are trained")
    encoder: str = setting("sentence-transformers/all-MiniLM-L6-v2", "the model to fine-tune, or to fuse with BM25")

    warmup: float = 0.1
    epochs: int = 1
    batch_size: int = 32

    def __post_init__(self) -> None:
        super().__post_init__()
        self.require_positive("dimension")
        require(bool(self.corpora), "corpora must name qq, qa or duplicates")
