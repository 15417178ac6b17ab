"""The model-made labels that ship with voicear, as post keys and fingerprints. They hold no text of any post."""

import gzip
import json
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from voicear_datasets.ar.ballots import Ballot
from voicear_datasets.ar.fingerprints import digest, find_sentences
from voicear_datasets.ar.votes import Vote

FOLDER = Path(__file__).parent / "labels"
SUFFIX = ".jsonl.gz"
FORMAT = 1


@dataclass(frozen=True)
class ShippedLabel:
    label_set: str
    site: str
    question_id: int | None
    answer_id: int | None
    title: str
    """The digest of the title, which is the thread's key where there is no id."""
    post: str
    """The digest of the answer's visible text, which is its key where there is no id."""
    sentences: str
    """Their fingerprints, between spaces."""
    best: int | None
    enough: bool | None
    summary: list[int]
    clear: bool
    split: str

    @property
    def vote(self) -> Vote:
        return Vote(self.best, self.enough, frozenset(self.summary), self.clear)

    @property
    def origin(self) -> dict[str, str]:
        return {"labelled_by": "model", "label_set": self.label_set}

    def ballot(self, text: str) -> Ballot:
        """The label on the sentences that its fingerprints find in `text`, the answer's visible text."""
        return Ballot(self.vote, tuple(find_sentences(self.sentences.split(), text)))


def shipped_labels(site: str, question_id: int | None, title: str) -> list[ShippedLabel]:
    """The labels of a thread's answers, as they were when labelled."""
    if not (threads := _load(FOLDER).get(site)):
        return []
    return threads.get(question_id, []) + threads.get(digest(title), [])


@cache
def _load(folder: Path) -> dict[str, dict[int | str | None, list[ShippedLabel]]]:
    sites: dict[str, dict[int | str | None, list[ShippedLabel]]] = defaultdict(lambda: defaultdict(list))
    for path in sorted(folder.glob(f"*{SUFFIX}")):
        header, *records = map(json.loads, gzip.decompress(path.read_bytes()).splitlines())
        for record in records:
            label = ShippedLabel(path.name.removesuffix(SUFFIX), **dict(zip(header["columns"], record, strict=True)))
            sites[label.site][label.question_id or label.title].append(label)
    return sites
