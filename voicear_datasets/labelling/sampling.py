"""Choose the answers to label from a dump or a table, and put them in order."""

import hashlib
import heapq
import os
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from tqdm import tqdm

from voicear_datasets.ar.corpus import DEFAULT_FILTERS
from voicear_datasets.dumps.sites import site_name
from voicear_datasets.labelling.items import POST_COLUMNS, Item
from voicear_datasets.splits import SPLITS
from voicear_datasets.threads import read_threads
from voicear_io.tables import MissingColumnsError, Table, is_table, read_rows
from voicear_io.tables.rows import fold
from voicear_text.errors import VoicearError

LIMIT = 1000
SPARES = 10  # Answers drawn for each that is wanted, since some prove too short once they are split into units.
MAX_CHARS = 20_000  # A spreadsheet cuts a cell off at 32,767, and the list of sentences needs room for its quotes.

Scorer = Callable[[str, str], Sequence[float]]
"""The score of each unit, from a question and an answer."""


def sample_items(
    source: str | os.PathLike[str], site: str | None = None, limit: int = LIMIT, counts: Counter[str] | None = None
) -> list[Item]:
    """A random sample in random order, the same on every run. A larger `limit` only adds to its end.

    Only the sample is split into units or held in memory. `counts` gains the answers read, and why any were skipped.
    """
    counts = Counter() if counts is None else counts
    table = _table(source)
    items = _table_items(table, site, counts) if table else _dump_items(source, site, counts)
    drawn = heapq.nsmallest(SPARES * limit, items, key=lambda item: hashlib.sha256(item.id.encode()).digest())
    sample = list(islice(_usable(drawn, counts, filtered=table is None), limit))
    if not sample:
        reasons = "".join(f"; {count:,} {reason}" for reason, count in counts.items())
        raise VoicearError(f"{source} has no answer to label{reasons}")
    return sample


def in_order(items: Sequence[Item], scorer: Scorer | None = None) -> list[Item]:
    """Deal the splits out evenly, so that the first few votes can already be trained on.

    With a scorer, training answers come in the order of the gap between their two best scores. Validation and test
    answers stay in random order: a figure on the hardest answers alone would mislead.
    """
    splits = {split: [item for item in items if item.split == split] for split in SPLITS}
    if scorer:
        progress = tqdm(splits["train"], "scoring", unit=" answers", disable=None, leave=False)
        gaps = {item.id: _gap(scorer(item.post["question"], item.post["answer"])) for item in progress}
        splits["train"].sort(key=lambda item: gaps[item.id])
    places = {item.id: rank / len(members) for members in splits.values() for rank, item in enumerate(members)}
    return sorted(items, key=lambda item: (places[item.id], SPLITS.index(item.split)))


def _gap(scores: Sequence[float]) -> float:
    first, second = heapq.nlargest(2, scores)
    return first - second


def _table(source: str | os.PathLike[str]) -> Table | None:
    """None for a dump, which may be a CSV export too."""
    if not is_table(source):
        return None
    try:
        return read_rows(source, required=POST_COLUMNS[:2], optional=[*POST_COLUMNS[2:], "split"])
    except MissingColumnsError as error:
        if {"id", "body"} <= set(map(fold, error.found)):
            return None
        raise


def _table_items(table: Table, site: str | None, counts: Counter[str]) -> Iterator[Item]:
    for row in table.checked():
        counts["answers read"] += 1
        if not all(str(row.values[column] or "").strip() for column in POST_COLUMNS[:2]):
            counts["skipped: no question or no answer"] += 1
            continue
        try:
            yield Item.of(row.values | ({"site": site_name(site)} if site else {}))
        except VoicearError as error:
            raise VoicearError(f"{table.path}: row {row.number} {error}") from error


def _dump_items(source: str | os.PathLike[str], site: str | None, counts: Counter[str]) -> Iterator[Item]:
    for thread in tqdm(read_threads(source, site), "reading", unit=" threads", disable=None, leave=False):
        for answer in thread.answers:
            counts["answers read"] += 1
            if reason := DEFAULT_FILTERS.refuse_post(thread, answer) or (not answer.body.strip() and "empty"):
                counts[f"skipped: {reason}"] += 1
                continue
            ids = {"site": thread.site, "question_id": thread.id, "answer_id": answer.id}
            credit = {"url": answer.url, "author": answer.author, "license": answer.license}
            yield Item.of({"question": thread.title, "answer": answer.body, **ids, **credit})


def _usable(items: Sequence[Item], counts: Counter[str], filtered: bool) -> Iterator[Item]:
    seen = set()
    for item in items:
        if reason := "repeats a text or an answer_id" if item.id in seen else _refuse(item, filtered):
            counts[f"skipped: {reason}"] += 1
        else:
            yield item
        seen.add(item.id)


def _refuse(item: Item, filtered: bool) -> str | None:
    """A dump's answers must pass the corpus's filters. A user's own need only offer a choice."""
    if max(len(item.post["question"]), len(item.post["answer"])) > MAX_CHARS:
        return f"over {MAX_CHARS:,} characters"
    try:
        units = item.units
    except VoicearError:
        return "too large to read"
    if filtered:
        return DEFAULT_FILTERS.refuse_units(units)
    return "under 2 units" if len(units) < 2 else None
