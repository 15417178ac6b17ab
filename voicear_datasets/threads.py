"""A question with its answers: what every corpus and index is made from."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from operator import itemgetter
from typing import TYPE_CHECKING, Any

from voicear_datasets.dumps.sites import default_licence
from voicear_datasets.dumps.sources import Source

if TYPE_CHECKING:
    import pyarrow as pa

_TAG = re.compile(r"[^<>|\s]+")
# Until 2013, closing a question as a duplicate wrote the other question's title into its body.
_DUPLICATE_NOTICE = re.compile(
    r"<blockquote>\s*+(?:<(?:p|strong|b|h\d)>\s*+){0,3}"
    r"(?:(?:possible|exact) duplicates?\s*+[:<]|this question already has (?:an answer|answers))"
    r".{0,4000}?</blockquote>\s*",
    re.IGNORECASE | re.DOTALL,
)


@dataclass(frozen=True)
class Answer:
    """`body` is HTML. `original` is the first revision, in Markdown, if the history shows a later edit."""

    id: int
    body: str
    score: int = 0
    accepted: bool = False
    url: str = ""
    author: str = ""
    license: str = ""
    original: str | None = None


@dataclass(frozen=True)
class Thread:
    """`body` is HTML, `created` an ISO date, and `answers` run from the top-scored one down.

    `url` and `license` are empty where the source does not give them. `origin` is its `Source`'s.
    """

    site: str
    id: int
    title: str
    body: str = ""
    tags: list[str] = field(default_factory=list)
    score: int | None = None
    created: str | None = None
    url: str = ""
    author: str = ""
    license: str = ""
    answers: list[Answer] = field(default_factory=list)
    duplicate_of: list[int] = field(default_factory=list)
    has_duplicates: bool = False
    origin: str = field(default="", compare=False)


def read_threads(source: str | os.PathLike[str], site: str | None = None) -> Iterator[Thread]:
    """Stream the threads of a `.7z` dump, an unpacked folder, a `Posts.xml` or a CSV export, in order of id."""
    from voicear_datasets.dumps.join import open_dump

    found = Source.find(source, site)
    with open_dump(found) as dump:
        for posts in dump.posts():
            yield from threads_in(posts, found)


def threads_in(posts: "pa.Table", source: Source) -> Iterator[Thread]:
    """Make threads of one table from `Dump.posts`."""
    for _, (question, *answers) in groupby(posts.to_pylist(), itemgetter("thread")):
        yield thread_of(source, question, answers)


def thread_of(source: Source, question: dict[str, Any], answers: list[dict[str, Any]]) -> Thread:
    """Make a thread of joined posts."""
    host = source.host
    return Thread(
        site=source.site,
        id=question["id"],
        title=" ".join(question["title"].split()),
        body=_DUPLICATE_NOTICE.sub("", question["body"]),
        tags=_TAG.findall(question["tags"] or ""),
        score=question["score"],
        created=question["created"],
        **_credit(host, "q", question),
        answers=sorted((_answer_of(host, post) for post in answers), key=lambda a: (-a.score, not a.accepted, a.id)),
        duplicate_of=question["duplicate_of"] or [],
        has_duplicates=question["has_duplicates"],
        origin=source.origin,
    )


def _answer_of(host: str, post: dict[str, Any]) -> Answer:
    return Answer(
        id=post["id"],
        body=post["body"],
        score=post["score"] or 0,
        accepted=post["accepted"],
        **_credit(host, "a", post),
        original=post["original"],
    )


def _credit(host: str, kind: str, post: dict[str, Any]) -> dict[str, Any]:
    url = host and f"https://{host}/{kind}/{post['id']}"
    return {"url": url, "author": post["author"], "license": post["license"] or default_licence(host)}
