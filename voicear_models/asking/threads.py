"""A thread as an index stores it, and what it needs of the threads that `voicear_datasets` reads."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Protocol

from voicear_models.asking.passages import passages_of, readable_units
from voicear_models.retrieval.exported import Role

SEARCHED_ANSWERS, MAX_PASSAGES = 5, 12  # Indexing time grows with these, and little that lies deeper is worth saying.
MAX_FAQ_PASSAGES = 100


class AnswerLike(Protocol):
    @property
    def body(self) -> str: ...
    @property
    def url(self) -> str: ...
    @property
    def score(self) -> int: ...
    @property
    def accepted(self) -> bool: ...
    @property
    def author(self) -> str: ...
    @property
    def license(self) -> str: ...
    @property
    def original(self) -> str | None: ...


class ThreadLike(Protocol):
    """It may also have `phrasings` and `curated`, as `StoredThread` has, and an `origin` that names its source."""

    @property
    def site(self) -> str: ...
    @property
    def id(self) -> int: ...
    @property
    def title(self) -> str: ...
    @property
    def url(self) -> str: ...
    @property
    def answers(self) -> Sequence[AnswerLike]: ...
    @property
    def duplicate_of(self) -> Sequence[int]: ...


@dataclass(frozen=True)
class StoredAnswer:
    body: str
    original: str | None
    url: str
    author: str
    license: str


class Passage(NamedTuple):
    answer: int
    text: str


@dataclass(frozen=True)
class StoredThread:
    """
    Args:
        answers: those that may be spoken, in order of preference.
        phrasings: other ways to ask the title's question.
        curated: its answer is the owner's own, as in an FAQ, and not a member's post.
        passages: None until the answers have been cut, as in an index of format 1.
    """

    site: str
    id: int
    title: str
    url: str
    duplicate_of: list[int]
    answers: list[StoredAnswer]
    phrasings: list[str] = field(default_factory=list)
    curated: bool = False
    passages: list[Passage] | None = None

    @property
    def questions(self) -> list[str]:
        return [self.title, *self.phrasings]

    @property
    def entries(self) -> list[tuple[str, Role]]:
        """The texts by which it is found. A passage stands behind the title, which says what it is about."""
        passages: list[tuple[str, Role]] = [(f"{self.title} {text}", "document") for _, text in self.passages or ()]
        return [*((question, "query") for question in self.questions), *passages]

    def cut(self, limit: int | None = None) -> "StoredThread":
        """With its passages. Where there are too many, the openings of the best answers come first."""
        if self.passages is not None:
            return self
        limit = limit or (MAX_FAQ_PASSAGES if self.curated else MAX_PASSAGES)
        ranked = sorted(
            (number + place, Passage(number, text))
            for number, answer in enumerate(self.answers[: min(limit, SEARCHED_ANSWERS)])
            for place, text in enumerate(passages_of(readable_units(answer.body)))
        )
        return replace(self, passages=[passage for _, passage in ranked[:limit]])

    def to_line(self) -> bytes:
        return json.dumps(self, default=vars).encode() + b"\n"

    @classmethod
    def from_line(cls, line: bytes) -> "StoredThread":
        """Raises ValueError for a line that is not a thread."""
        try:
            values = json.loads(line)
            values.pop("body", None)  # Format 1 kept the question's.
            values["answers"] = [StoredAnswer(**answer) for answer in values["answers"]]
            if values.get("passages"):
                values["passages"] = [Passage(*passage) for passage in values["passages"]]
            return cls(**values)
        except (AttributeError, KeyError, TypeError) as error:
            raise ValueError(error) from error


def stored(thread: ThreadLike) -> StoredThread:
    """The accepted answer comes first, then the others by score. One with a negative score is not even stored."""
    usable = [answer for answer in thread.answers if answer.score >= 0]
    answers = [
        StoredAnswer(answer.body, answer.original, answer.url, answer.author, answer.license)
        for answer in sorted(usable, key=lambda answer: (not answer.accepted, -answer.score))
    ]
    extras = list(getattr(thread, "phrasings", ())), getattr(thread, "curated", False)
    return StoredThread(thread.site, thread.id, thread.title, thread.url, list(thread.duplicate_of), answers, *extras)
