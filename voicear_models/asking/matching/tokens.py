"""A question and a text as one sequence of tokens, the same in training and in use."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from tokenizers import Tokenizer

from voicear_models.retrieval.exported import TOKENIZER, opening
from voicear_models.runtime.checkpoint import PROCESSOR_FILE

QUESTION_WORDS, TEXT_WORDS, MAX_TOKENS = 40, 110, 224

_UNHEARD = re.compile(r"""[?!;:"“”()\[\]*]|[.,](?!\d)""")

Tokens = tuple[list[int], list[int]]


def as_heard(question: str) -> str:
    """Speech recognition gives neither case nor punctuation, so no judge may lean on them."""
    return " ".join(_UNHEARD.sub(" ", opening(question).lower().replace("’", "'")).split()[:QUESTION_WORDS])


def with_passage(title: str, passage: str) -> str:
    """The title says what the passage's "it" means."""
    return " ".join(f"{as_heard(title)}? {opening(passage)}".split()[:TEXT_WORDS])


@dataclass(frozen=True)
class PairTokens:
    """`prompt` holds `{question}` and `{text}`. Without one, the two go in as the tokenizer's own kind of pair."""

    tokenizer: Tokenizer
    prompt: str | None

    def __call__(self, question: str, text: str) -> Tokens:
        first, second = (self.prompt.format(question=question, text=text), None) if self.prompt else (question, text)
        encoding = self.tokenizer.encode(first, second)
        return encoding.ids[:MAX_TOKENS], encoding.type_ids[:MAX_TOKENS]

    def save(self, folder: Path) -> None:
        self.tokenizer.save(str(folder / TOKENIZER))
        (folder / PROCESSOR_FILE).write_text(json.dumps({"prompt": self.prompt}) + "\n")

    @classmethod
    def load(cls, folder: Path) -> Self:
        prompt = json.loads((folder / PROCESSOR_FILE).read_bytes())["prompt"]
        if (folder / TOKENIZER).is_file():
            return cls(Tokenizer.from_file(str(folder / TOKENIZER)), prompt)
        from voicear_models.runtime.adapter import base_of
        from voicear_models.runtime.encoders import load_tokenizer

        return cls(load_tokenizer(**base_of(folder, {})), prompt)  # An adapter has its base encoder's tokenizer.
