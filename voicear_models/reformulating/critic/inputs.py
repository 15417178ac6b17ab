"""From candidate replies to what a critic reads. Training and inference both use this, and it needs no torch."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from operator import itemgetter
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from voicear_models.reformulating.candidates import Candidate, Part
from voicear_models.reformulating.critic.features import Glance
from voicear_models.reformulating.inputs import TOKENIZER_FILE, spoken_question
from voicear_models.reformulating.scores import Scores
from voicear_models.reformulating.tokens import Frame, Tokens
from voicear_models.runtime.checkpoint import PROCESSOR_FILE
from voicear_text import Unit

VERDICTS = ("good", "answers", "clean", "misleads")
FLAWS = ("dangling", "jump", "unfinished", "pointer", "chatter", "heading", "garbled", "terse")
REPLY, LEFT_OUT = 0, 1
QUESTION_TOKENS, REPLY_TOKENS = 40, 400


@dataclass
class CriticInputs:
    tokenizer: Tokenizer | None = None
    left_out_tokens: int = 32
    # Stored with a checkpoint, which so keeps its columns when a later release adds a feature.
    feature_names: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        if not self.feature_names:
            glance = Glance("Why?", [Unit("Because.")], Scores(np.ones(1), np.ones(1)))
            self.feature_names = list(glance(Candidate((Part(0, "Because.", ((0, 8),)),))))

    def features(self, glance: Glance, replies: Sequence[Candidate]) -> np.ndarray:
        columns = itemgetter(*self.feature_names)
        return np.array([columns(glance(reply)) for reply in replies], np.float32)

    def sequences(self, question: str, glance: Glance, replies: Sequence[Candidate]) -> list[Tokens]:
        """For each reply: the question, the reply, and the start of what was cut from it and left out."""
        if (tokenizer := self.tokenizer) is None:
            return []
        frame, sequences = Frame(tokenizer, f"Question: {spoken_question(question)}", QUESTION_TOKENS), []
        for reply in replies:
            units, last = glance.units, reply.parts[-1]
            missed = [units[last.unit].text[last.spans[-1][1] :], *(units[i].text for i in glance.left_out(reply))]
            missed = [text for text in missed if len(text) > 1][:2] or ["nothing"]
            heard, label, *rest = (
                tokenizer.encode(text, add_special_tokens=False).ids
                for text in (f"Reply: {reply.text}", "Left out:", *missed)
            )
            heard = heard[:REPLY_TOKENS]
            unheard = label + [token for ids in rest for token in ids[: self.left_out_tokens // len(rest)]]
            sequences.append(frame.around(heard + unheard, [REPLY] * len(heard) + [LEFT_OUT] * len(unheard)))
        return sequences

    def save(self, folder: Path) -> None:
        settings = {"left_out_tokens": self.left_out_tokens, "feature_names": self.feature_names}
        (folder / PROCESSOR_FILE).write_text(json.dumps(settings, indent=2) + "\n")
        if self.tokenizer:
            self.tokenizer.save(str(folder / TOKENIZER_FILE), pretty=False)

    @classmethod
    def load(cls, folder: Path, tokenizer: Tokenizer | None = None) -> "CriticInputs":
        if tokenizer is None and (folder / TOKENIZER_FILE).exists():
            tokenizer = Tokenizer.from_file(str(folder / TOKENIZER_FILE))
        return cls(tokenizer, **json.loads((folder / PROCESSOR_FILE).read_bytes()))
