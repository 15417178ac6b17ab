"""Every setting of a reformulation run. A field here is a key in a recipe file and a flag of `voicear train`."""

from dataclasses import dataclass, fields, replace
from itertools import product
from typing import Any, Literal

from voicear_trainers.recipe import NetworkRecipe
from voicear_trainers.settings import require, setting

ALL_FEATURES = ("positional", "lexical_similarity", "word_embedding", "sentence_embedding", "lexical", "structural")
NOT_SEARCHABLE = {
    "data",
    "sites",
    "exclude_sites",
    "labelled_by",
    "max_train",
    "out",
    "overwrite",
    "grid",
    "metric",
    "task",
    "system",
}


@dataclass(frozen=True)
class Recipe(NetworkRecipe):
    labelled_by: list[str] = setting([], "use only the labels of these makers, such as people or model")
    exclude_sites: list[str] = setting([], "leave these sites out of training and validation")

    system: Literal["sequence", "pointwise", "lambdamart", "lead", "jaccard", "textrank"] = setting(
        "sequence", "sequence is a BiLSTM and CRF, pointwise an MLP"
    )
    task: Literal["single", "multi", "both"] = setting("both", "learn the best unit, the summary, or both")
    features: list[str] = setting(list(ALL_FEATURES), "feature groups")
    word_vectors: str | None = setting(None, "a GloVe or word2vec file, or an encoder (default: the model's own)")
    sentence_encoder: str = setting("sentence-transformers/all-MiniLM-L6-v2", "for the sentence_embedding group")
    reads: Literal["pairs", "answer"] = setting("pairs", "encode each unit with the question, or all in one pass")
    prompt: str = setting("{question}", "the words around the question, for an instruction-tuned encoder")
    window_tokens: int = setting(512, "tokens of one pass; a longer answer takes several")
    remove_brackets: bool = setting(False, "drop all text in brackets, as the paper does; it can change the meaning")
    max_pair_tokens: int = setting(128, "tokens of a (question, unit) pair")
    head_size: int = setting(200, "units of the LSTM or of each MLP layer")
    mlp_layers: int = setting(1, "hidden layers of the pointwise head")
    head_dropout: float = setting(0.1, "dropout before and after the LSTM")
    listwise_weight: float = setting(0.0, "weight of a softmax loss on the best unit")
    trait_weight: float = setting(0.0, "weight of a loss on the traits of units, where the answers have shipped ones")
    trees: int = setting(100, "LambdaMART's trees")
    leaves: int = setting(10, "leaves of each tree")

    metric: str | None = setting(None, "what validation maximises (default: accuracy for multi, else ndcg_at_3)")
    grid: dict[str, list[Any]] = setting({}, "settings to search, as in {head_lr: [0.001, 0.0003]}")

    def __post_init__(self) -> None:
        super().__post_init__()
        self.require_positive("head_size", "trees")
        self.require_not_negative("mlp_layers", "listwise_weight", "trait_weight")
        require(0 <= self.head_dropout < 1, "head_dropout must be from 0 to below 1")
        require(self.leaves >= 2, "leaves must be 2 or more")
        require(self.max_pair_tokens >= 16, "max_pair_tokens must be 16 or more")
        require(self.window_tokens >= 32, "window_tokens must be 32 or more")
        require("{question}" in self.prompt, "the prompt must hold {question}")
        require(set(self.features) <= set(ALL_FEATURES), f"features must be among {', '.join(ALL_FEATURES)}")
        require(bool(self.features or self.pair_encoder), "a model needs an encoder or features")
        require(self.is_network or not self.init_from, f"{self.system} cannot start from a checkpoint")
        searchable = {item.name for item in fields(self)} - NOT_SEARCHABLE
        for name, values in self.grid.items():
            require(name in searchable and bool(values), f"the grid cannot search {name} over {values}")

    @property
    def is_network(self) -> bool:
        return self.system in ("sequence", "pointwise")

    @property
    def pair_encoder(self) -> str | None:
        return self.encoder if self.is_network else None

    @property
    def objective(self) -> str:
        return self.metric or ("accuracy" if self.task == "multi" else "ndcg_at_3")

    def trials(self) -> list["Recipe"]:
        """One recipe for each point of the grid."""
        points = product(*self.grid.values())
        return [replace(self, grid={}, **dict(zip(self.grid, point, strict=True))) for point in points]
