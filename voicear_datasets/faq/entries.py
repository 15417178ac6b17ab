"""Rows of `question` and `answer` as threads."""

import logging
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from voicear_datasets.threads import Answer, Thread
from voicear_io.tables.rows import fold
from voicear_text.errors import VoicearError

_PHRASINGS = re.compile(
    r"(?:phrasing|paraphrase|alternative|variant|(?:other|alternat\w+|similar)question)s?\d*|question\d+"
)
_CREDIT = {"url": ("url", "link"), "author": ("author",), "license": ("license", "licence")}

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Entry(Thread):
    """`curated` is false for a member's post, such as a row of the Q/A corpus."""

    phrasings: list[str] = field(default_factory=list)
    curated: bool = True


def entries_of(rows: Iterable[Mapping[str, Any]], site: str, origin: str, source: object) -> Iterator[Entry]:
    """Rows with the same question are one thread, whose answers keep their order. Nothing is made up for a credit."""
    entries: dict[str, Entry] = {}
    skipped = 0
    for row in rows:
        cells = {fold(str(name)): value for name, value in row.items()}
        title, body = " ".join(_text(cells.get("question")).split()), _text(cells.get("answer"))
        if not (title and body):
            skipped += 1
            continue
        credit = {key: next(filter(None, (_text(cells.get(n)) for n in names)), "") for key, names in _CREDIT.items()}
        is_post = {"site", "answerid"} <= cells.keys()
        new = Entry(site, len(entries), title, url=credit["url"], origin=origin, curated=not is_post)
        entry = entries.setdefault(title.casefold(), new)
        if all(answer.body != body for answer in entry.answers):
            entry.answers.append(Answer(len(entry.answers), body, **credit))  # type: ignore[arg-type]
        entry.phrasings.extend(one for one in dict.fromkeys(_phrasings(cells)) if one not in (title, *entry.phrasings))
    if not entries:
        raise VoicearError(f"{source} has no row with both a question and an answer")
    if skipped:
        logger.warning("%s: left out %s that lack a question or an answer.", source, f"{skipped:,} of its rows")
    yield from entries.values()


def _text(value: object) -> str:
    """A spreadsheet may hold an answer such as 42 as a number."""
    return "" if value is None or value != value or isinstance(value, list | dict) else str(value).strip()


def _phrasings(cells: Mapping[str, Any]) -> Iterator[str]:
    for name, value in cells.items():
        if _PHRASINGS.fullmatch(name):
            parts = map(_text, value) if isinstance(value, list) else re.split(r"[\n|]", _text(value))
            yield from filter(None, (" ".join(part.split()) for part in parts))
