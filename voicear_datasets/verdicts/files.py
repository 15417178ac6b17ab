"""Read answers with the replies to them that were judged."""

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from voicear_datasets.ar.ballots import REPLIES, is_blank
from voicear_datasets.ar.fingerprints import digest, visible
from voicear_datasets.splits import split_of
from voicear_io.tables import read_rows
from voicear_text.errors import VoicearError

CRITERIA = ("answers", "clean", "misleads")
OPTIONAL = (
    "answer",
    "text",
    "site",
    "question_id",
    "answer_id",
    "split",
    "edit",
    "replies",
    "reply",
    "flaw",
    *CRITERIA,
)


@dataclass(frozen=True)
class Judgement:
    answers: bool
    clean: bool
    misleads: bool
    flaw: str | None = None

    @property
    def good(self) -> bool:
        return self.answers and self.clean and not self.misleads


@dataclass
class JudgedAnswer:
    site: str
    question: str
    answer: str
    split: str
    edit: str | None = None
    """A reply that someone made by deleting from the answer."""
    replies: dict[str, Judgement] = field(default_factory=dict)

    @property
    def key(self) -> str:
        return answer_key(self.question, self.answer)


def answer_key(question: str, answer: str) -> str:
    return digest(f"{question} {visible(answer)}")


def read_judged(paths: Iterable[str | os.PathLike[str]]) -> list[JudgedAnswer]:
    """Every answer of the files, judged or not. Rows about one answer are joined, and the first gives its text.

    A row has a `reply` with its three verdicts, or a list of `replies` that each have a `text` and theirs.
    """
    answers: dict[object, JudgedAnswer] = {}
    for path in paths:
        for row in read_rows(path, required=("question",), optional=OPTIONAL).checked():
            cells = {name: value for name, value in row.values.items() if not is_blank(value)}
            try:
                answer = _answer(cells)
                key = (answer.site, str(cells["answer_id"])) if "answer_id" in cells else answer.key
                answers.setdefault(key, answer).replies.update(_replies(cells))
            except VoicearError as error:
                raise VoicearError(f"{path}: row {row.number} {error}") from error
    return list(answers.values())


def _answer(cells: Mapping[str, Any]) -> JudgedAnswer:
    if "question" not in cells or not (text := cells.get("answer") or cells.get("text")):
        raise VoicearError("needs a question and an answer")
    site, question = str(cells.get("site", "own")), str(cells["question"])
    split = str(cells.get("split") or split_of(site, cells.get("question_id", question))).lower()
    return JudgedAnswer(site, question, str(text), split, cells.get("edit"))


def _replies(cells: Mapping[str, Any]) -> Iterator[tuple[str, Judgement]]:
    listed = [{**cells, "text": cells["reply"]}] if "reply" in cells else cells.get("replies", [])
    if not isinstance(listed, list) or not all(isinstance(reply, dict) and reply.get("text") for reply in listed):
        raise VoicearError("has replies that are not a list of objects with a text")
    for reply in listed:
        marks = [REPLIES.get(str(reply.get(name)).strip().lower()) for name in CRITERIA]
        if None in marks:
            raise VoicearError(f"needs yes or no for {CRITERIA[marks.index(None)]}")
        answers, clean, misleads = map(bool, marks)
        yield str(reply["text"]), Judgement(answers, clean, misleads, reply.get("flaw"))
