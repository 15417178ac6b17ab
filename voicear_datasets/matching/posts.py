"""The posts that the matcher's labels point at. The labels hold keys only, so the text comes from the user's copy."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate
from pathlib import Path

from voicear_io.tables import read_rows
from voicear_text import split_units

SITES = {
    "beer": "dumps/beer.stackexchange.com.7z",
    "vegetarianism": "dumps/vegetarianism.stackexchange.com.7z",
    "cooking": "exports/cooking",
    "travel": "exports/travel",
    "windowsphone": "exports/windowsphone",
}
# Files with one answer a row, and the column that names its question. Their answers are numbered from 0.
COLLECTIONS = {"lfrqa": ("unlabelled/lfrqa.jsonl.gz", "id"), "quest": ("unlabelled/stackexchange.jsonl.gz", "url")}


@dataclass(frozen=True)
class Post:
    title: str
    answers: dict[str, str]

    def passage(self, answer: str, span: Sequence[float]) -> str:
        """The units whose middle lies in `span`, given in shares of the answer's words: it outlasts a new splitter."""
        units = split_units(self.answers[answer])
        ends = list(accumulate(unit.words for unit in units))
        middles = [(end - unit.words / 2) / max(ends[-1], 1) for unit, end in zip(units, ends, strict=True)]
        return " ".join(unit.text for unit, middle in zip(units, middles, strict=True) if span[0] <= middle <= span[1])


class Posts:
    """Reads each source from `folder` when it is first asked for."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.of = cache(self._read)

    def _read(self, source: str) -> dict[str, Post]:
        if source in SITES:
            from voicear_datasets.threads import read_threads

            threads = read_threads(self.folder / SITES[source], source)
            return {str(one.id): Post(one.title, {str(a.id): a.body for a in one.answers}) for one in threads}
        name, key = COLLECTIONS[source]
        posts: dict[str, Post] = {}
        for row in read_rows(self.folder / name, [key, "question", "answer"]).checked():
            answers = posts.setdefault(str(row.values[key]), Post(row.values["question"], {})).answers
            answers[str(len(answers))] = row.values["answer"]
        return posts
