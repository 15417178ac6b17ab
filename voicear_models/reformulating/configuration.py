"""Configs of BERT+ and SeqBERT+. Without an encoder or without features, they are the paper's other networks."""

from typing import Any, ClassVar

from voicear_models.runtime.network import NetworkConfig
from voicear_models.runtime.remote import MODULE
from voicear_text.errors import VoicearError

TASK = "answer-reformulation"
TASKS = {"single": ["single"], "multi": ["multi"], "both": ["single", "multi"]}


class ReformulationConfig(NetworkConfig):
    """
    Args:
        reads: "pairs" encodes each unit with the question; "answer" encodes all units in one pass.
        num_features: the width of the processor's features.
        task: "single" scores the best unit, "multi" the summary's units, "both" has an output for each.
        head_size: units in each direction of the LSTM, or in each layer of the MLP.
        listwise_weight: weight of a softmax loss over the answer's units, beside the single task's own loss.
        trait_weight: weight of the loss on each unit's `TRAITS`. Above 0, the model has outputs for them.
    """

    keys_to_ignore_at_inference: ClassVar = ["emissions", "hidden_states", "traits"]

    reads: str = "pairs"
    num_features: int = 0
    task: str = "both"
    head_size: int = 200
    head_dropout: float = 0.1
    listwise_weight: float = 0.0
    trait_weight: float = 0.0

    def __post_init__(self, **kwargs: Any) -> None:
        if self.task not in TASKS:
            raise VoicearError(f"task must be one of {', '.join(TASKS)}, not {self.task!r}")
        if self.trait_weight and self.task != "both":
            raise VoicearError("a model with traits must have the task both")
        super().__post_init__(**kwargs)

    def to_dict(self) -> dict[str, Any]:
        """Name the pipeline for `pipeline(model=...)`. Under the task's own name, it would always need trust."""
        own = {"impl": f"{MODULE}.ReformulationPipeline", "pt": ["AutoModel"]}
        return super().to_dict() | {"custom_pipelines": {f"voicear-{TASK}": own}}

    @property
    def tasks(self) -> list[str]:
        return TASKS[self.task]


class BertPlusConfig(ReformulationConfig):
    model_type = "voicear-bert-plus"

    mlp_layers: int = 1


class SeqBertPlusConfig(ReformulationConfig):
    model_type = "voicear-seqbert-plus"
