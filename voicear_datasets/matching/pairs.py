"""Judged pairs, from a user's table or from the model-written labels in labels/.

judged.jsonl.gz      questions written before any thread was read, with verdicts on the candidates that retrieval found
written.jsonl.gz     for a title and one passage: rewordings, a near miss, and a question that it answers or lacks
contrasts.jsonl.gz   for a title: a close and a free rewording, each with the smallest change that makes it a miss
neighbours.jsonl.gz  for a title: verdicts on the titles that are most like it, so that people wrote both sides
faqs.jsonl.gz        messages to invented help desks, each with the nearest phrasings of their entries
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from voicear_datasets.matching.posts import Posts
from voicear_datasets.splits import split_of
from voicear_io.tables import read_rows
from voicear_text.errors import VoicearError

LABELS = Path(__file__).parent / "labels"
NO, PARTLY, YES = GRADES = range(3)


@dataclass(frozen=True)
class JudgedPair:
    """`same` grades the title and `answers` the passage, from `NO` to `YES`. None is not judged."""

    question: str
    title: str
    passage: str
    same: int | None
    answers: int | None
    kind: str
    split: str

    @property
    def is_right(self) -> bool:
        return YES in (self.same, self.answers)


def load_pairs(source: str, unseen: Collection[str] = ()) -> list[JudgedPair]:
    """A table of pairs, or the shipped labels joined to the posts in a folder, less those of the `unseen` sources."""
    path = Path(source)
    if not path.is_dir():
        return list(_table(path))
    posts = Posts(path)
    return [
        pair
        for read in (_judged, _written, _contrasts, _neighbours, _faqs)
        for row in shipped_rows(read.__name__.removeprefix("_"), unseen)
        for pair in read(row, posts)
    ]


def shipped_rows(name: str, unseen: Collection[str]) -> Iterator[dict[str, Any]]:
    rows = read_rows(LABELS / f"{name}.jsonl.gz", ["source"]).checked()
    return (row.cells for row in rows if row.cells["source"] not in unseen)


def _table(path: Path) -> Iterator[JudgedPair]:
    for row in read_rows(path, ["question", "title", "same"], ["passage", "answers"]).checked():
        grades = [None if (cell := row.values.get(name)) in (None, "") else str(cell) for name in ("same", "answers")]
        if not set(grades) <= {None, *map(str, GRADES)}:
            raise VoicearError(f"{path}: row {row.number} must have 0, 1, 2 or nothing for `same` and `answers`")
        same, answers = (None if grade is None else int(grade) for grade in grades)
        question, title, passage = (str(row.values.get(name) or "") for name in ("question", "title", "passage"))
        yield JudgedPair(question, title, passage, same, answers, "retrieved", split_of("question", question))


def _judged(row: dict[str, Any], posts: Posts) -> Iterator[JudgedPair]:
    """Rows that name their split were written to calibrate the judges."""
    split = row.get("split") or split_of("question", row["question"])
    for found in row["candidates"]:
        if post := posts.of(row["source"]).get(found["id"]):
            passage = post.passage(found["answer"], found["span"]) if "span" in found else ""
            grades = found["same"], found.get("answers")
            yield JudgedPair(row["question"], post.title, passage, *grades, "retrieved", split)


def _written(row: dict[str, Any], posts: Posts) -> Iterator[JudgedPair]:
    """Each wording is a match in one pair and a miss in another, or a model would learn what a miss looks like."""
    if not (post := posts.of(row["source"]).get(row["id"])):
        return
    split, passage = split_of(row["source"], row["id"]), post.passage(row["answer"], row["span"])
    served = YES if row["passage_answers_title"] else NO
    for question in row["same"]:
        yield JudgedPair(question, post.title, passage, YES, served, "reworded", split)
    for question in filter(None, (row["near_title"], row["near_spoken"])):
        yield JudgedPair(question, post.title, passage, NO, NO, "near miss", split)
    if row["near_title"] and row["near_spoken"]:
        yield JudgedPair(row["near_spoken"], row["near_title"], "", YES, None, "reworded", split)
        yield JudgedPair(row["same"][0], row["near_title"], "", NO, None, "near miss", split)
    for question, grade in ((row["passage_answers"], YES), (row["passage_lacks"], NO)):
        if question:
            yield JudgedPair(question, post.title, passage, None, grade, "in passing", split)


def _contrasts(row: dict[str, Any], posts: Posts) -> Iterator[JudgedPair]:
    if not (post := posts.of(row["source"]).get(row["id"])):
        return
    split = split_of(row["source"], row["id"])
    matches = [(row["close_same"], post.title), (row["free_same"], post.title), (row["free_miss"], row["close_miss"])]
    misses = [(row["close_miss"], post.title), (row["free_miss"], post.title), (row["free_same"], row["close_miss"])]
    yield from (JudgedPair(*pair, "", YES, None, "reworded", split) for pair in matches)
    yield from (JudgedPair(*pair, "", NO, None, "near miss", split) for pair in misses)


def _neighbours(row: dict[str, Any], posts: Posts) -> Iterator[JudgedPair]:
    known, split = posts.of(row["source"]), split_of(row["source"], row["id"])
    for other, same in row["same"].items():
        if row["id"] in known and other in known:
            yield JudgedPair(known[row["id"]].title, known[other].title, "", same, None, "neighbour", split)


def _faqs(row: dict[str, Any], _: Posts) -> Iterator[JudgedPair]:
    split = split_of("question", row["question"])
    yield from (JudgedPair(row["question"], title, "", same, None, "faq", split) for title, same in row["same"].items())
