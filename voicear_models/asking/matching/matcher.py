"""The chance that a thread answers a question."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from voicear_io.damage import naming_damage
from voicear_models.asking.matching.conflicts import conflict, swapped_words
from voicear_models.asking.matching.signs import PASSAGE_SIGNS, TITLE_SIGNS, Signs
from voicear_models.asking.matching.tokens import as_heard
from voicear_models.retrieval.encoder import Encoder
from voicear_models.retrieval.exported import ExportedEncoder
from voicear_models.retrieval.words import WORD, stems
from voicear_models.runtime.cache import cached
from voicear_models.runtime.checkpoint import SHIPPED, read_config
from voicear_models.runtime.source import resolve
from voicear_text.errors import VoicearError

MODEL_TYPE = "voicear-matcher"
DEFAULT_MATCHER = SHIPPED / "matcher"
# Each is a logistic regression: that the title asks the same, that the passage answers, and that either holds.
CALIBRATIONS = {"same": TITLE_SIGNS, "answers": TITLE_SIGNS + PASSAGE_SIGNS, "right": TITLE_SIGNS + PASSAGE_SIGNS}


@dataclass(frozen=True)
class Judgement:
    """
    Args:
        same: the chance that the title asks the same thing, from the title alone.
        answers: for each passage, the chance that it answers the question.
        right: the chance that the title asks the same or a passage answers.
        conflict: "negation", "number", "opposite", "order" or "entity", if the question and the title differ so.
    """

    same: float
    answers: list[float]
    right: float
    conflict: str | None


def chances(weights: Mapping[str, float], names: Sequence[str], signs: np.ndarray) -> np.ndarray:
    return (1 + np.tanh((signs @ [weights[name] for name in names] + weights["bias"]) / 2)) / 2


def word_encoder(name: str, fingerprint: str) -> ExportedEncoder:
    """The encoder that a matcher was calibrated with. Once it is exported, the Hub is not asked again."""

    def build(folder: Path) -> None:
        encoder = Encoder(name, "cpu")
        if encoder.fingerprint != fingerprint:
            raise VoicearError(f"the weights of {name} are not those that this matcher was calibrated with")
        encoder.exported.copy_to(folder)

    return cached(f"matcher's encoder 1 {fingerprint}", build, ExportedEncoder)


class Matcher:
    """It reads only text, so it serves an index of any encoder. One instance may serve many threads."""

    def __init__(self, signs: Signs, config: Mapping[str, Any]) -> None:
        self.signs, self.config = signs, config
        self.min_confidence: float = config["min_confidence"]
        self.min_offer: float = config["min_offer"]

    @classmethod
    def from_pretrained(cls, name: str | os.PathLike[str] | None = None) -> "Matcher":
        """A folder or a Hub id. By default the matcher that ships."""
        folder = resolve(name or DEFAULT_MATCHER)
        config = read_config(folder)
        if config["model_type"] != MODEL_TYPE:
            raise VoicearError(f"{name} is not a matcher: its model_type is {config['model_type']}")
        with naming_damage(folder):
            return cls(Signs(folder, word_encoder(config["encoder"], config["fingerprint"])), config)

    def __call__(self, question: str, candidates: Sequence[tuple[str, Sequence[str]]]) -> list[Judgement]:
        """Judge each title with its passages, of which there may be none."""
        of_titles = self.signs.of_titles(question, [title for title, _ in candidates])
        owners = np.repeat(np.arange(len(candidates)), [len(passages) for _, passages in candidates])
        pairs = [(title, passage) for title, passages in candidates for passage in passages]
        of_passages = self.signs.of_passages(question, pairs, of_titles[owners])
        same = self._chances("same", of_titles)
        answers, right = (self._chances(name, of_passages) for name in ("answers", "right"))
        judgements = []
        for place, (title, passages) in enumerate(candidates):
            own = owners == place
            if WORD.findall(as_heard(title)) == WORD.findall(as_heard(question)) and not conflict(question, title):
                judgements.append(Judgement(1.0, answers[own].tolist(), 1.0, None))
            else:
                # A title may ask the same above a bare "Yes", which no judge of passages would credit.
                best = float(right[own].max(initial=same[place]))
                differs = self._conflict(question, title, " ".join(passages))
                judgements.append(Judgement(float(same[place]), answers[own].tolist(), best, differs))
        return judgements

    def _chances(self, name: str, signs: np.ndarray) -> np.ndarray:
        return chances(self.config["calibration"][name], CALIBRATIONS[name], signs)

    def _conflict(self, question: str, title: str, text: str) -> str | None:
        if found := conflict(question, title, text):
            return found
        swapped = swapped_words(question, title)
        if not swapped or set(stems(swapped[0].split())) <= set(stems(WORD.findall(text))):
            return None
        ours, theirs = self.signs.encoder.read(swapped)
        # All the words that the encoder cannot spell look alike to it.
        alike = all(ours.known) and ours.vector @ theirs.vector >= self.config["min_synonym"]
        return None if alike else "entity"
