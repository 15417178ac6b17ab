"""What a caller gets back."""

from dataclasses import asdict, dataclass, field
from typing import Any

from voicear_models.reformulating.critic.critic import Verdict


@dataclass(frozen=True)
class ScoredUnit:
    text: str
    score: float
    selected: bool
    spoken: list[list[int]] = field(default_factory=list)
    """The start and end of each stretch of `text` that is spoken."""


@dataclass(frozen=True)
class Reformulation:
    text: str
    words: int
    truncated: bool
    units: list[ScoredUnit]
    verdict: Verdict | None = field(default=None, kw_only=True)
    """The critic's, if the model has one and there is a reply."""
    reason: str | None = field(default=None, kw_only=True)
    """Why `text` is empty, if it is."""

    def to_dict(self) -> dict[str, Any]:
        units = [vars(unit).copy() for unit in self.units]
        return vars(self) | {"units": units, "verdict": self.verdict and asdict(self.verdict)}
