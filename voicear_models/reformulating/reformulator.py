"""From a question and an answer to the words to speak: clean, score, select."""

import os
from dataclasses import dataclass
from typing import Any, Literal

from voicear_models.reformulating.baselines import BASELINES
from voicear_models.reformulating.scores import Scorer
from voicear_models.reformulating.selection import select
from voicear_models.runtime.checkpoint import DEFAULT_MODEL, read_config
from voicear_models.runtime.device import default_device
from voicear_models.runtime.source import resolve
from voicear_text import MAX_WORDS, count_words, split_units
from voicear_text.errors import VoicearError

MAX_QUESTION_CHARS = 30_000
MAX_UNITS = 2_000

Backend = Literal["auto", "torch"]


@dataclass(frozen=True)
class ScoredUnit:
    text: str
    score: float
    selected: bool


@dataclass(frozen=True)
class Reformulation:
    """`text` is empty when the answer has nothing speakable."""

    text: str
    words: int
    truncated: bool
    units: list[ScoredUnit]

    def to_dict(self) -> dict[str, Any]:
        return vars(self) | {"units": [vars(unit).copy() for unit in self.units]}


def runs_exported(backend: Backend, device: str) -> bool:
    if backend not in ("auto", "torch"):
        raise VoicearError(f'backend must be "auto" or "torch", not {backend!r}')
    return backend == "auto" and device == "cpu"


def load_scorer(name: str | os.PathLike[str], device: str | None, backend: Backend, **hub_options: Any) -> Scorer:
    if isinstance(name, str) and name in BASELINES:
        return BASELINES[name]
    folder = resolve(name, **hub_options)
    config = read_config(folder)
    if config["model_type"] == "voicear-retriever":
        raise VoicearError(f"{name} is a retriever: it finds threads for `voicear index`, and cannot shorten answers")
    if config["model_type"] == "voicear-baseline":
        return BASELINES[config["baseline"]]
    if config["model_type"] == "voicear-lambdamart":
        from voicear_models.reformulating.lambdamart import LambdaMart

        return LambdaMart.load(folder)
    device = device or default_device()
    if runs_exported(backend, device):
        from voicear_models.reformulating.onnx_scorer import OnnxScorer

        return OnnxScorer.load(folder)
    from voicear_models.reformulating.torch_scorer import TorchScorer

    return TorchScorer.load(folder, device)


def check_request(question: str, answer: str, max_words: int) -> None:
    for name, text in (("question", question), ("answer", answer)):
        if not isinstance(text, str):
            raise VoicearError(f"the {name} must be text, not {type(text).__name__}")
    if not question.strip():
        raise VoicearError("the question is empty")
    if len(question) > MAX_QUESTION_CHARS:
        raise VoicearError(f"the question has {len(question):,} characters; the limit is {MAX_QUESTION_CHARS:,}")
    if not isinstance(max_words, int) or max_words < 1:
        raise VoicearError(f"max_words must be a whole number of 1 or more, not {max_words!r}")


class Reformulator:
    """Speaks the point of an answer. One instance may serve many threads."""

    def __init__(self, scorer: Scorer) -> None:
        self.scorer = scorer

    @classmethod
    def from_pretrained(
        cls,
        name: str | os.PathLike[str] | None = None,
        *,
        device: str | None = None,
        backend: Backend = "auto",
        **hub_options: Any,
    ) -> "Reformulator":
        """
        Args:
            name: a Hub id, a folder, "lead", "jaccard" or "textrank". None or "default" is the model that ships.
            device: a torch device. By default a GPU if there is one.
            backend: "auto" runs an int8 export on a CPU; "torch" runs the checkpoint exactly.
            hub_options: such as `revision` and `token`.
        """
        name = DEFAULT_MODEL if name is None or name == "default" else name
        return cls(load_scorer(name, device, backend, **hub_options))

    def __call__(
        self, question: str, answer: str, max_words: int = MAX_WORDS, single: bool = False, original: str | None = None
    ) -> Reformulation:
        """
        Args:
            answer: HTML, Markdown or plain text.
            single: speak only the best unit.
            original: the answer's first revision, if known, which tells the model what was added later.
        """
        check_request(question, answer, max_words)
        units = split_units(answer, original)
        if not units:
            return Reformulation("", 0, False, [])
        if len(units) > MAX_UNITS:
            raise VoicearError(f"the answer has {len(units):,} sentences; the limit is {MAX_UNITS:,}")
        scores = self.scorer.score(question, units)
        chosen = select(units, scores, max_words, single)
        scored = [
            ScoredUnit(unit.text, float(score), index in chosen.indices)
            for index, (unit, score) in enumerate(zip(units, scores.best, strict=True))
        ]
        return Reformulation(chosen.text, count_words(chosen.text), chosen.truncated, scored)
