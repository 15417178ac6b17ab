"""Read the two kinds of file that users bring: labelled answers, and votes on the answers of a dump."""

import hashlib
import os
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from voicear_datasets.ar import ballots
from voicear_datasets.ar.ballots import Ballot, is_blank, read_ballot, whole_number
from voicear_datasets.ar.fingerprints import digest, visible
from voicear_datasets.ar.rows import OPTIONAL, make_row
from voicear_datasets.ar.shipped import shipped_labels
from voicear_datasets.ar.votes import aggregate
from voicear_datasets.dumps.sites import site_name
from voicear_datasets.row import Row
from voicear_datasets.splits import SPLITS, split_of
from voicear_io.tables import read_rows
from voicear_text import split_units
from voicear_text.errors import VoicearError

Votes = Mapping[tuple[str, int], Sequence[Ballot]]
"""The ballots of each site and answer id."""

SPLIT_NAMES = {split: split for split in SPLITS} | dict.fromkeys(("dev", "val", "valid"), "validation")


@dataclass
class LabelledAnswer:
    """An answer in a user's file. Rows that repeat it are further labellers' votes."""

    path: str
    post: dict[str, Any]
    split: str
    ballots: dict[int, Ballot] = field(default_factory=dict)
    """By row number."""

    def row(self) -> Row:
        with _at_row(self.path, min(self.ballots)):
            units = split_units(self.post["answer"])
        votes = []
        for number, ballot in self.ballots.items():
            with _at_row(self.path, number):
                votes.append(ballot.on(units))
        return make_row(units, aggregate(votes), **self.post | self._shipped_origin())

    def _shipped_origin(self) -> dict[str, str]:
        """A row that repeats a shipped label is a model's work, and cards must say so even if the file does not."""
        post, votes = self.post, [ballot.vote for ballot in self.ballots.values()]
        for label in shipped_labels(post["site"], post["question_id"], post["question"]):
            if not post["labelled_by"] and [label.vote] == votes and label.post == digest(visible(post["answer"])):
                return label.origin
        return {}


def read_labelled(path: str | os.PathLike[str]) -> list[LabelledAnswer]:
    """Check every row of a labelled file. Splitting answers into units is left to those that are used."""
    answers: dict[str, LabelledAnswer] = {}
    for number, cells, ballot in _ballots(path, ("question", "answer"), ("site", "split", *OPTIONAL)):
        with _at_row(path, number):
            if ballot.sentences is None:
                raise VoicearError("numbers its sentences without listing them; quote them, or add a sentences column")
            post = _post(cells)
            split = _split(cells, post)
            answer = answers.setdefault(post["id"], LabelledAnswer(os.fspath(path), post, split))
            if (answer.split, answer.post["answer"]) != (split, post["answer"]):
                raise VoicearError(f"repeats the answer of row {min(answer.ballots)} with another split or text")
            answer.ballots[number] = ballot
    return list(answers.values())


def read_votes(path: str | os.PathLike[str]) -> Votes:
    """Read a file with one row for each labeller of each answer."""
    votes: dict[tuple[str, int], list[Ballot]] = defaultdict(list)
    seen: dict[tuple[str, int, str], int] = {}
    for number, cells, ballot in _ballots(path, ("site", "answer_id"), ("annotator",)):
        with _at_row(path, number):
            if (answer_id := whole_number(cells.get("answer_id"))) is None or not (site := _text(cells, "site")):
                raise VoicearError("needs a site, and a whole number as its answer_id")
            key = _site(site), answer_id
            if (name := _text(cells, "annotator")) and seen.setdefault((*key, name), number) != number:
                raise VoicearError(f"is a second vote of {name} on answer {answer_id}; see row {seen[*key, name]}")
            votes[key].append(ballot)
    return dict(votes)


def _ballots(
    path: str | os.PathLike[str], required: Sequence[str], optional: Sequence[str]
) -> Iterator[tuple[int, Mapping[str, Any], Ballot]]:
    found = False
    for row in read_rows(path, required=required, optional=[*optional, *ballots.COLUMNS]).checked():
        with _at_row(path, row.number):
            ballot = read_ballot(row.values)
        if ballot:
            found = True
            yield row.number, row.values, ballot
    if not found:
        raise VoicearError(f"{path} has no labels: it needs a best or a summary column, filled in")


def _post(cells: Mapping[str, Any]) -> dict[str, Any]:
    for column in ("question", "answer"):
        if is_blank(cells.get(column)):
            raise VoicearError(f"has no {column}")
    post: dict[str, Any] = {column: _text(cells, column) for column in ("question", *OPTIONAL)}
    post["answer"] = str(cells["answer"]).replace("\r\n", "\n")
    post["site"] = (_text(cells, "site") or "own").lower()
    post["question_id"], post["answer_id"] = whole_number(post["question_id"]), whole_number(post["answer_id"])
    content = hashlib.sha256(f"{post['question']}\n{post['answer'].strip()}".encode()).hexdigest()[:12]
    return {**post, "id": f"{post['site']}:{post['answer_id'] or content}"}


def _split(cells: Mapping[str, Any], post: Mapping[str, Any]) -> str:
    if not (given := _text(cells, "split")):
        return split_of(post["site"], post["question_id"] or post["question"])
    if given.lower() not in SPLIT_NAMES:
        raise VoicearError(f"has the split {given!r}; write train, validation or test")
    return SPLIT_NAMES[given.lower()]


def _site(name: str) -> str:
    try:
        return site_name(name)
    except VoicearError:
        raise VoicearError(f"has the site {name!r}; write its short name, such as beer") from None


def _text(cells: Mapping[str, Any], column: str) -> str | None:
    return None if is_blank(cell := cells.get(column)) else " ".join(str(cell).split())


@contextmanager
def _at_row(path: str | os.PathLike[str], number: int) -> Iterator[None]:
    try:
        yield
    except VoicearError as error:
        raise VoicearError(f"{path}: row {number} {error}") from error
