"""What an index needs of a thread, and which of its answers may be spoken. `voicear_datasets` reads such threads."""

from collections.abc import Sequence
from typing import Protocol

from voicear_models.asking.index import StoredAnswer, StoredThread
from voicear_models.retrieval.exported import MAX_CHARS
from voicear_text import plain_text


class PostLike(Protocol):
    @property
    def body(self) -> str: ...
    @property
    def url(self) -> str: ...


class AnswerLike(PostLike, Protocol):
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


class ThreadLike(PostLike, Protocol):
    @property
    def site(self) -> str: ...
    @property
    def id(self) -> int: ...
    @property
    def title(self) -> str: ...
    @property
    def answers(self) -> Sequence[AnswerLike]: ...
    @property
    def duplicate_of(self) -> Sequence[int]: ...


def stored(thread: ThreadLike) -> StoredThread:
    """The accepted answer comes first, then the others by score. One with a negative score is not even stored."""
    usable = [answer for answer in thread.answers if answer.score >= 0]
    answers = [
        StoredAnswer(answer.body, answer.original, answer.url, answer.author, answer.license)
        for answer in sorted(usable, key=lambda answer: (not answer.accepted, -answer.score))
    ]
    body = plain_text(thread.body)[:MAX_CHARS]
    return StoredThread(thread.site, thread.id, thread.title, body, thread.url, list(thread.duplicate_of), answers)
