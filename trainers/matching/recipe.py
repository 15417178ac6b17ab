"""The settings of a matcher's training."""

from dataclasses import dataclass, replace
from typing import Literal

from voicear_models.retrieval.encoder import DEFAULT_ENCODER
from voicear_trainers.recipe import NetworkRecipe
from voicear_trainers.settings import require, setting


@dataclass(frozen=True)
class MatcherRecipe(NetworkRecipe):
    """`encoder`, `encoder_lr` and `frozen_layers` are those of the judge of titles."""

    title_prompt: str | None = setting(None, "how a matcher's title judge reads {question} and {text}")
    passage_encoder: str = setting("cross-encoder/ms-marco-MiniLM-L6-v2", "the encoder of a matcher's passage judge")
    passage_lr: float = setting(3e-4, "that encoder's learning rate")
    judges: list[Literal["titles", "passages"]] = setting(
        ["titles", "passages"], "which of a matcher's judges to train; the others come from --init-from"
    )
    unseen: list[str] = setting([], "sources that a matcher must not learn from")
    min_confidence: float = setting(0.4, "the probability from which a matcher is sure")
    min_offer: float = setting(0.15, "the probability from which a matcher offers a question")
    min_synonym: float = setting(0.7, "the cosine below which a matcher takes two swapped words for different things")
    word_encoder: str = setting(DEFAULT_ENCODER, "the sentence encoder with which a matcher compares words")

    def __post_init__(self) -> None:
        super().__post_init__()
        self.require_positive("passage_lr")
        require(self.init_from or (self.encoder and len(set(self.judges)) == 2), "a new matcher needs both its judges")
        require(0 <= self.min_offer <= self.min_confidence <= 1, "need 0 <= min_offer <= min_confidence <= 1")

    def of_judge(self, judge: str) -> "MatcherRecipe":
        if judge == "titles":
            return self
        changes = {"encoder": self.passage_encoder, "encoder_lr": self.passage_lr}
        return replace(self, **changes, frozen_layers=0, title_prompt=None)  # type: ignore[arg-type]
