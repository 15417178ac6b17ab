"""Every setting of a critic's run. A field here is a key in a recipe file and a flag of `voicear train`."""

from dataclasses import dataclass

from voicear_trainers.recipe import NetworkRecipe
from voicear_trainers.settings import setting


@dataclass(frozen=True)
class CriticRecipe(NetworkRecipe):
    scorer: str = setting("default", "the model whose scores the critic sees")
    rounds: list[str] = setting([], "use only these rounds of the shipped verdicts")
    shortlist: int = setting(6, "how many of an answer's candidates the critic hears")
    caution: float = setting(1.0, "how much a reply's chance of misleading counts against it")
    left_out_tokens: int = setting(32, "how much the critic reads of what a reply leaves out")

    def __post_init__(self) -> None:
        super().__post_init__()
        self.require_positive("shortlist")
        self.require_not_negative("caution", "left_out_tokens")
