"""The question and units as the feature groups read them, with the words found once."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from voicear_text import Unit

Columns = dict[
    str, Sequence[float]
]  # Feature name to one value a unit. Values stay near 0 to 1, so none needs scaling.

WORD = re.compile(r"\w+(?:'\w+)?")


def words_of(text: str) -> list[str]:
    return WORD.findall(text.lower())


@dataclass(frozen=True)
class Exchange:
    question: str
    units: Sequence[Unit]

    @cached_property
    def question_words(self) -> list[str]:
        return words_of(self.question)

    @cached_property
    def unit_words(self) -> list[list[str]]:
        return [words_of(unit.text) for unit in self.units]
