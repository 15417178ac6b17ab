"""Read the two kinds of file that users bring: labelled answers, and votes on the answers of a dump."""

import hashlib
import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from voicear_datasets.ar import ballots
from voicear_datasets.ar.ballots import REPLIES, Ballot, is_blank, labellers, read_ballot, text_in, whole_number
from voicear_datasets.ar.fingerprints import digest, visible
from voicear_datasets.ar.rows import OPTIONAL, make_row
from voicear_datasets.ar.shipped import shipped_labels
from voicear_datasets.ar.votes import aggregate
from voicear_datasets.dumps.sites import site_name
from voicear_datasets.row import Row
from voicear_datasets.splits import SPLITS, split_of
from voicear_io.tables import TableRow, read_rows
from voicear_io.tables.rows import Wanted
from voicear_text import split_units
from voicear_text.errors import VoicearError

Votes = Mapping[tuple[str, int], Sequence[Ballot]]
"""The ballots of each site and answer id."""

SPLIT_NAMES = {split: split for split in SPLITS} | dict.fromkeys(("dev", "val", "valid"), "validation")
LABELLED = Wanted(("question", "answer"), ("site", "split", *OPTIONAL, *ballots.COLUMNS))
VOTED = Wanted(("site", "answer_id"), ("annotator", *ballots.COLUMNS))


@dataclass
class LabelledAnswer:
    """An answer in a user's file. Rows that repeat it are further labellers' votes."""

    path: str
    post: dict[str, Any]
    split: str
    ballots: dict[int, Ballot] = field(default_factory=dict)
    """By row number."""
    stated: bool = True
    """Whether a column gave the split, and not the hash."""

    def row(self) -> Row:
        with _at_row(self.path, min(self.ballots)):
            units = split_units(self.post["answer"])
        votes = []
        for number, ballot in self.ballots.items():
            with _at_row(self.path, number):
                votes.append(ballot.on(units))
        return make_row(units, aggregate(votes), **self.post | self._origin())

    def _origin(self) -> dict[str, str]:
        if any(ballot.labelled_by for ballot in self.ballots.values()):
            return {"labelled_by": labellers(self.ballots.values())}
        return self._shipped_origin()

    def _shipped_origin(self) -> dict[str, str]:
        """A row that repeats a shipped label is a model's work, and cards must say so even if the file does not."""
        post, votes = self.post, [ballot.vote for ballot in self.ballots.values()]
        for label in shipped_labels(post["site"], post["question_id"], post["question"]):
            if not post["labelled_by"] and [label.vote] == votes and label.post == digest(visible(post["answer"])):
                return label.origin
        return {}


def read_labelled(path: str | os.PathLike[str]) -> list[LabelledAnswer]:
    """Check every row of a labelled file. Splitting answers into units is left to those that are used."""
    return labelled_answers(os.fspath(path), _file_rows(path, LABELLED))


def labelled_answers(path: str, rows: Iterable[TableRow]) -> list[LabelledAnswer]:
    """The same for rows from anywhere, which `path` names in messages."""
    answers: dict[str, LabelledAnswer] = {}
    for number, cells, ballot in _ballots(path, rows):
        with _at_row(path, number):
            if ballot.sentences is None:
                raise VoicearError("numbers its sentences without listing them; quote them, or add a sentences column")
            post = read_post(cells)
            split = read_split(cells, post)
            stated = not is_blank(cells.get("split"))
            answer = answers.setdefault(post["id"], LabelledAnswer(path, post, split, stated=stated))
            if (answer.split, answer.post["answer"]) != (split, post["answer"]):
                raise VoicearError(f"repeats the answer of row {min(answer.ballots)} with another split or text")
            answer.ballots[number] = ballot
    return list(answers.values())


def read_votes(path: str | os.PathLike[str]) -> Votes:
    """Read a file with one row for each labeller of each answer."""
    votes: dict[tuple[str, int], list[Ballot]] = defaultdict(list)
    seen: dict[tuple[str, int, str], int] = {}
    for number, cells, ballot in _ballots(path, _file_rows(path, VOTED)):
        with _at_row(path, number):
            if (answer_id := whole_number(cells.get("answer_id"))) is None or not (site := text_in(cells, "site")):
                raise VoicearError("needs a site, and a whole number as its answer_id")
            key = _site(site), answer_id
            if (name := text_in(cells, "annotator")) and seen.setdefault((*key, name), number) != number:
                raise VoicearError(f"is a second vote of {name} on answer {answer_id}; see row {seen[*key, name]}")
            votes[key].append(ballot)
    return dict(votes)


def _file_rows(path: str | os.PathLike[str], wanted: Wanted) -> Iterator[TableRow]:
    table = read_rows(path, wanted.required, wanted.optional)
    return (row._replace(values=table.unescaped(row)) for row in table.checked())


def _ballots(path: str | os.PathLike[str], rows: Iterable[TableRow]) -> Iterator[tuple[int, Mapping[str, Any], Ballot]]:
    found = False
    for row in rows:
        with _at_row(path, row.number):
            ballot = read_ballot(row.values)
        if ballot:
            found = True
            yield row.number, row.values, ballot
    if not found:
        raise VoicearError(f"{path} has no labels: it needs a best or a summary column, filled in")


def read_post(cells: Mapping[str, Any]) -> dict[str, Any]:
    for column in ("question", "answer"):
        if is_blank(cells.get(column)):
            raise VoicearError(f"has no {column}")
    post: dict[str, Any] = {column: text_in(cells, column) for column in ("question", *OPTIONAL)}
    post["answer"] = str(cells["answer"]).replace("\r\n", "\n")
    post["site"] = (text_in(cells, "site") or "own").lower()
    post |= {column: whole_number(post[column]) for column in ("question_id", "answer_id", "score")}
    post["accepted"] = REPLIES.get(str(post["accepted"]).lower())
    content = hashlib.sha256(f"{post['question']}\n{post['answer'].strip()}".encode()).hexdigest()[:12]
    return {**post, "id": f"{post['site']}:{post['answer_id'] or content}"}


def read_split(cells: Mapping[str, Any], post: Mapping[str, Any]) -> str:
    if not (given := text_in(cells, "split")):
        return split_of(post["site"], post["question_id"] or post["question"])
    if given.lower() not in SPLIT_NAMES:
        raise VoicearError(f"has the split {given!r}; write train, validation or test")
    return SPLIT_NAMES[given.lower()]


def _site(name: str) -> str:
    try:
        return site_name(name)
    except VoicearError:
        raise VoicearError(f"has the site {name!r}; write its short name, such as beer") from None


@contextmanager
def _at_row(path: str | os.PathLike[str], number: int) -> Iterator[None]:
    try:
        yield
    except VoicearError as error:
        raise VoicearError(f"{path}: row {number} {error}") from error
