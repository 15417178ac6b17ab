"""Markdown whose headings are questions."""

import logging
import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from markdown_it import MarkdownIt

from voicear_datasets.row import Row
from voicear_text import plain_text
from voicear_text.errors import VoicearError

SUFFIXES = (".md", ".markdown")

_FRONT_MATTER = re.compile(r"\A---\n.*?\n---\n", re.DOTALL)
_LINK_TARGET = re.compile(r"^\[[^\]\n]+\]: .*$", re.MULTILINE)
_LABELS = re.compile(r"^(?:Q\d*[:.)]|\d+(?:\.\d+)*[.)]) +| *\{#[^{}]*\}$")
_ANSWER_LABEL = re.compile(r"\A\**A(?:nswer)?:\** +")

logger = logging.getLogger(__name__)


class Heading(NamedTuple):
    level: int
    text: str
    start: int
    end: int


def markdown_rows(path: Path) -> Iterator[Row]:
    """A heading is a question if it has a question mark, or no heading under it.

    Headings under a question are part of its answer. Questions with nothing between them share the answer below.
    """
    try:
        text = _FRONT_MATTER.sub("", path.read_text("utf-8-sig"))
    except UnicodeDecodeError as error:
        raise VoicearError(f"{path} is not UTF-8 text; save it as UTF-8") from error
    lines, targets = text.split("\n"), _LINK_TARGET.findall(text)
    headings = [*_headings(text), Heading(0, "", len(lines), len(lines))]
    waiting: list[str] = []
    at = found = 0
    while at < len(headings) - 1:
        heading, at = headings[at], at + 1
        asks = "?" in heading.text
        if not asks and headings[at].level > heading.level:
            continue
        while headings[at].level > heading.level and "?" not in headings[at].text:
            at += 1
        body = _LINK_TARGET.sub("", "\n".join(lines[heading.end : headings[at].start])).strip("\n")
        if body.strip():
            question, *phrasings = *waiting, heading.text
            answer = "\n\n".join([_ANSWER_LABEL.sub("", body), *targets * ("]" in body)])
            yield {"question": question, "answer": answer, "phrasings": phrasings}
            found += 1
        waiting = [*waiting, heading.text] if asks and not body.strip() and headings[at].level == heading.level else []
    if not found:
        logger.warning("%s has no heading with an answer below it.", path)


def _headings(text: str) -> Iterator[Heading]:
    parser = MarkdownIt("commonmark")
    tokens = parser.parse(text)
    for token, inline in pairwise(tokens):
        if token.type == "heading_open" and token.level == 0 and token.map:
            title = plain_text(f"<p>{parser.renderInline(inline.content)}</p>")
            yield Heading(int(token.tag[1]), _LABELS.sub("", title), *token.map)
