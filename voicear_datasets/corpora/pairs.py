"""Rows of the Q/Q and Q/A corpora (Hazem et al. 2018, section 2), and of the duplicates that users marked."""

from collections import Counter

import pyarrow as pa

from voicear_datasets.row import Row
from voicear_datasets.threads import Answer, Thread
from voicear_text import plain_text
from voicear_text.lexical import lemmatize, tag, tokenize

_TEXT, _NUMBER, _WORDS = pa.string(), pa.int64(), pa.list_(pa.string())
_VERSIONS = ("tokens", "lemmas", "pos")
CREDIT_COLUMNS = {"url": _TEXT, "author": _TEXT, "license": _TEXT}

QQ_COLUMNS = {
    "id": _NUMBER,
    "site": _TEXT,
    "question": _TEXT,
    "body": _TEXT,
    "tags": _WORDS,
    "score": _NUMBER,
    "created": _TEXT,
    **CREDIT_COLUMNS,
}
QA_COLUMNS = {
    "id": _NUMBER,
    "site": _TEXT,
    "question": _TEXT,
    "answer": _TEXT,
    "answer_id": _NUMBER,
    "tags": _WORDS,
    "score": _NUMBER,
    "accepted": pa.bool_(),
    "created": _TEXT,
    **CREDIT_COLUMNS,
    **{f"question_{name}": kind for name, kind in CREDIT_COLUMNS.items()},
}
_OF_ORIGINAL = ("id", "question", "body", *CREDIT_COLUMNS)
DUPLICATE_COLUMNS = QQ_COLUMNS | {f"original_{name}": QQ_COLUMNS[name] for name in _OF_ORIGINAL}

# The column that each corpus pairs with the title.
PAIRED_TEXT = {"qq": "body", "qa": "answer"}


def qq_row(thread: Thread, counts: Counter[str]) -> Row | None:
    """Pair a title with its own body, or count why not."""
    if not _asks(thread.title):
        counts["skipped: no question mark in the title"] += 1
    elif (row := question_row(thread))["body"]:
        return row
    else:
        counts["skipped: no text in the body"] += 1
    return None


def qa_row(thread: Thread, min_score: int, counts: Counter[str]) -> Row | None:
    """Pair a title with its top-scored answer, or count why not."""
    if not _asks(thread.title):
        counts["skipped: no question mark in the title"] += 1
    elif not thread.answers:
        counts["skipped: no answer"] += 1
    elif (top := thread.answers[0]).score < min_score:
        counts[f"skipped: top answer scores under {min_score}"] += 1
    elif text := plain_text(top.body):
        answer = {"answer": text, "answer_id": top.id, "score": top.score, "accepted": top.accepted}
        return _title_row(thread) | answer | credit(top) | credit(thread, "question_")
    else:
        counts["skipped: no text in the answer"] += 1
    return None


def question_row(thread: Thread) -> Row:
    """Any question, whatever its title, in the Q/Q columns."""
    return _title_row(thread) | {"body": plain_text(thread.body), "score": thread.score} | credit(thread)


def duplicate_row(duplicate: Thread, original: Thread) -> Row:
    """Pair a question with the one that the site's users said it repeats."""
    other = question_row(original)
    return question_row(duplicate) | {f"original_{name}": other[name] for name in _OF_ORIGINAL}


def credit(post: Thread | Answer, prefix: str = "") -> Row:
    """What CC BY-SA asks to be kept with a post. What the source does not give is null."""
    return {f"{prefix}url": post.url or None, f"{prefix}author": post.author, f"{prefix}license": post.license or None}


def lexical_columns(corpus: str) -> dict[str, pa.DataType]:
    """The tokenised, lemmatised and tagged versions of a pair's two texts."""
    return {f"{text}_{version}": _WORDS for text in ("question", PAIRED_TEXT[corpus]) for version in _VERSIONS}


def lexical_versions(row: Row, corpus: str) -> Row:
    """The values of `lexical_columns`: three lists of equal length for each text."""
    versions: Row = {}
    for text in ("question", PAIRED_TEXT[corpus]):
        tokens = tokenize(row[text])
        versions |= {f"{text}_tokens": tokens, f"{text}_lemmas": lemmatize(tokens), f"{text}_pos": tag(tokens)}
    return versions


def _title_row(thread: Thread) -> Row:
    return {
        "id": thread.id,
        "site": thread.site,
        "question": thread.title,
        "tags": thread.tags,
        "created": thread.created,
    }


def _asks(title: str) -> bool:
    return any(mark in title for mark in "?？؟")
