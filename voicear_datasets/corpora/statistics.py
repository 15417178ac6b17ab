"""Sums over a corpus's rows. They add up across workers and sites, and the cards turn them into the papers' tables."""

from bisect import bisect_left
from collections import Counter

from voicear_datasets.corpora.pairs import PAIRED_TEXT
from voicear_datasets.row import Row
from voicear_text import MAX_WORDS, count_words

# The upper ends of the histogram's bins, in words.
BIN_ENDS = (25, MAX_WORDS, 100, 150, 200, 300, 500, 1000)

NO_LICENCE = "not stated"

Sums = Counter[str]


def add_pair(sums: Sums, row: Row, corpus: str) -> None:
    """Add a Q/Q or Q/A row. Ratios are summed in millionths, so that the total does not depend on the batches."""
    title, text = len(row["question"].split()), len(row[PAIRED_TEXT[corpus]].split())
    sums["title words"] += title
    sums["ratio millionths"] += title * 1_000_000 // max(text, 1)
    _add_text(sums, row, text)


def add_answer(sums: Sums, row: Row, labelled: bool) -> None:
    """Add an AR row. The paper's table is of the labelled answers to clear questions."""
    words = [count_words(unit) for unit in row["units"]]
    _add_text(sums, row, sum(words))
    if labelled and row["clear"]:
        sums["labelled"] += 1
        sums["labelled units"] += len(words)
        sums["labelled words"] += sum(words)
        sums["summary units"] += len(row["summary"])
        sums["summary words"] += sum(words[index] for index in row["summary"])


def _add_text(sums: Sums, row: Row, words: int) -> None:
    sums["rows"] += 1
    sums["text words"] += words
    sums[f"bin {bisect_left(BIN_ENDS, words)}"] += 1
    sums[f"licence {row['license'] or NO_LICENCE}"] += 1
