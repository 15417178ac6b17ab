"""An answer to label, and a vote on it as the cells of a labelled file."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from voicear_datasets.ar.files import read_post, read_split
from voicear_datasets.ar.votes import Vote
from voicear_datasets.row import Row
from voicear_io.tables.cells import from_spreadsheet
from voicear_text import Unit, split_units
from voicear_text.errors import VoicearError
from voicear_text.reading.sentences import split_sentences

POST_COLUMNS = ("question", "answer", "site", "question_id", "answer_id", "url", "author", "license")
REPLIES = {True: "yes", False: "no", None: None}


@dataclass(frozen=True)
class Item:
    post: Mapping[str, Any]
    split: str

    @classmethod
    def of(cls, cells: Mapping[str, Any]) -> "Item":
        """With the id and the split that training will give the same cells."""
        cells = {name: from_spreadsheet(cell) if isinstance(cell, str) else cell for name, cell in cells.items()}
        post = read_post(cells)
        return cls(post, read_split(cells, post))

    @property
    def id(self) -> str:
        return self.post["id"]

    @property
    def version(self) -> tuple[str, str, str]:
        """What all votes on one answer must share, or their file cannot be trained on."""
        return self.id, self.post["answer"], self.split

    @cached_property
    def units(self) -> list[Unit]:
        return split_units(self.post["answer"])

    def cells(self, vote: Vote) -> Row:
        """The row for a vote on the units.

        It lists the answer's sentences as they were written, and numbers those. So it holds however units are joined
        or spoken when it is read. The longest sentence of the best unit stands for it.
        """
        self._check(vote)
        sentences = [(place, text) for place, unit in enumerate(self.units) for text in split_sentences(unit.source)]
        best = [number for number, (place, _) in enumerate(sentences) if place == vote.best]
        return {
            **{column: self.post[column] for column in POST_COLUMNS},
            "split": self.split,
            "best": max(best, key=lambda number: len(sentences[number][1]), default=None),
            "enough": REPLIES[vote.enough],
            "summary": [number for number, (place, _) in enumerate(sentences) if place in vote.summary] or None,
            "clear": REPLIES[vote.clear],
            "sentences": [text for _, text in sentences],
        }

    def _check(self, vote: Vote) -> None:
        if not vote.clear:
            if vote != Vote(clear=False):
                raise VoicearError("a vote that the answer is unclear chooses no units")
        elif vote.best is None or vote.enough is None or not vote.summary:
            raise VoicearError("a vote needs the best unit, whether it is enough, and a summary")
        elif not {vote.best, *vote.summary} <= set(range(len(self.units))):
            raise VoicearError(f"the answer has {len(self.units)} units, counted from 0")
