"""Hand each annotator their next answer, take their votes, and say how far the work has come."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from threading import Lock

from voicear_datasets.ar.report import label_report
from voicear_datasets.ar.rows import make_row
from voicear_datasets.ar.votes import Vote, aggregate
from voicear_datasets.labelling.items import Item
from voicear_datasets.labelling.store import VoteFile, person
from voicear_datasets.splits import SPLITS
from voicear_text.errors import VoicearError


@dataclass(frozen=True)
class Progress:
    answers: int
    """On offer, or voted on already."""
    splits: dict[str, int]
    """The answers with a vote."""
    annotators: dict[str, int]
    """The votes of each."""
    report: list[str]


@dataclass(frozen=True)
class Turn:
    """What one annotator is shown. It never holds a model's scores or another's vote, which would sway theirs."""

    id: str | None
    """None when nothing is left."""
    question: str
    units: list[str]
    url: str | None
    vote: Vote | None
    """Their own earlier one."""
    previous: str | None
    """The answer that they voted on before this one."""
    done: int
    left: int
    progress: Progress


class Desk:
    """One instance may serve many threads."""

    def __init__(self, items: Sequence[Item], file: VoteFile, max_votes: int | None = None) -> None:
        """An answer with `max_votes` is offered to nobody else. By default, everyone labels every answer."""
        self.file, self.max_votes = file, max_votes
        self._offered = {item.id: item for item in items}
        self._showing: dict[str, str] = {}
        self._lock = Lock()

    def turn(self, annotator: str, skipped: Collection[str] = (), revisit: str | None = None) -> Turn:
        """The annotator's next answer, or the one whose id is `revisit`."""
        name, passed = person(annotator), set(skipped)
        with self._lock:
            items, votes = self._state()
            own = {record.item.id: record.vote for record in self.file.records() if person(record.annotator) == name}
            own = {key: vote for key, vote in own.items() if vote}
            left = [key for key in items if key not in own and not self._is_full(len(votes.get(key, ())))]
            key = revisit if revisit in items else self._pick(name, [key for key in left if key not in passed], votes)
            item, history = items.get(key or ""), list(own)
            before = history[: history.index(key)] if key in own else history
            return Turn(
                id=key,
                question=item.post["question"] if item else "",
                units=[unit.text for unit in item.units] if item else [],
                url=item.post["url"] if item else None,
                vote=own.get(key or ""),
                previous=before[-1] if before else None,
                done=len(own),
                left=len(left),
                progress=self._progress(items, votes),
            )

    def vote(self, annotator: str, key: str, units: Sequence[str], vote: Vote) -> None:
        """`units` are those that the annotator saw: a page can outlive the run that filled it."""
        with self._lock:
            item = self._state()[0].get(key)
            if item is None or [unit.text for unit in item.units] != list(units):
                raise VoicearError("this answer has changed since it was shown; reload the page")
            self.file.add(item, annotator, vote)

    def progress(self) -> Progress:
        with self._lock:
            return self._progress(*self._state())

    def _state(self) -> tuple[dict[str, Item], dict[str, list[Vote]]]:
        """An answer that has votes is shown as the file has it, even if a later dump edits or lacks it."""
        items, votes = dict(self._offered), defaultdict(list)
        for record in self.file.records():
            items[record.item.id] = record.item
            if record.vote:
                votes[record.item.id].append(record.vote)
        return items, dict(votes)

    def _is_full(self, votes: int) -> bool:
        return self.max_votes is not None and votes >= self.max_votes

    def _pick(self, name: str, keys: Sequence[str], votes: dict[str, list[Vote]]) -> str | None:
        """What others are looking at counts as voted on while anything else is left, or they would work in step."""
        self._showing.pop(name, None)
        if not keys:
            return None
        taken = Counter(self._showing.values())
        self._showing[name] = min(keys, key=lambda key: self._is_full(len(votes.get(key, ())) + taken[key]))
        return self._showing[name]

    def _progress(self, items: dict[str, Item], votes: dict[str, list[Vote]]) -> Progress:
        names = [record.annotator for record in self.file.records() if record.vote]
        spellings = {person(name): name for name in names}
        splits = Counter(items[key].split for key in votes)
        return Progress(
            answers=len(items),
            splits={split: splits[split] for split in SPLITS},
            annotators=dict(Counter(spellings[person(name)] for name in names).most_common()),
            report=label_report(make_row([], aggregate(cast), labelled_by="people") for cast in votes.values()),
        )
