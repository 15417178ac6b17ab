"""From a thread to its AR rows: the filters of Filice et al. (2020), section 4, and the labels that attach."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from voicear_datasets.ar.ballots import Ballot, labellers
from voicear_datasets.ar.fingerprints import digest, visible
from voicear_datasets.ar.rows import UNLABELLED, make_row
from voicear_datasets.ar.shipped import ShippedLabel, shipped_labels
from voicear_datasets.ar.votes import Label, aggregate
from voicear_datasets.row import Row
from voicear_datasets.splits import split_of
from voicear_text import Unit, split_units
from voicear_text.errors import VoicearError

if TYPE_CHECKING:
    from voicear_datasets.ar.files import Votes
    from voicear_datasets.threads import Answer, Thread


@dataclass(frozen=True)
class ARFilters:
    """Which answers enter the corpus. The defaults leave a small site usable, and lose no label."""

    accepted: bool = False
    min_score: int = 1
    min_units: int = 3
    min_words: int = 56
    question_title: bool = True
    keep_labelled: bool = True
    """Labelled answers pass whatever the other filters say."""

    def refuse_post(self, thread: Thread, answer: Answer) -> str | None:
        """The reason to skip an answer, of those that need no look at its text."""
        if self.question_title and not thread.title.rstrip().endswith("?"):
            return "title is not a question"
        if self.accepted and not answer.accepted:
            return "not accepted"
        return f"score under {self.min_score}" if answer.score < self.min_score else None

    def refuse_units(self, units: Sequence[Unit]) -> str | None:
        if len(units) < self.min_units:
            return f"under {self.min_units} units"
        return f"under {self.min_words} words" if sum(unit.words for unit in units) < self.min_words else None


PAPER_FILTERS = ARFilters(accepted=True, min_score=7, keep_labelled=False)
PAPER_SITES = (
    "bricks",
    "diy",
    "earthscience",
    "economics",
    "english",
    "gardening",
    "history",
    "literature",
    "movies",
    "space",
)
DEFAULT_FILTERS = ARFilters()


def ar_rows(
    thread: Thread, filters: ARFilters = DEFAULT_FILTERS, votes: Votes | None = None, counts: Counter[str] | None = None
) -> Iterator[tuple[str, Row]]:
    """Yield the split and row of each answer that is kept, and add to `counts` why answers and labels were not.

    A user's votes take the place of a shipped label.
    """
    counts = Counter() if counts is None else counts
    shipped = _match_shipped(thread, counts)
    for answer in thread.answers:
        ballots, made = (votes or {}).get((thread.site, answer.id), ()), shipped.get(answer.id)
        reason = filters.refuse_post(thread, answer)
        if reason and not (filters.keep_labelled and (ballots or made)):
            counts[f"skipped: {reason}"] += 1
            continue
        try:
            units = split_units(answer.body, answer.original)
        except VoicearError:
            counts["skipped: too large to read"] += 1
            continue
        if label := _count_votes(ballots, units, counts):
            origin = {"labelled_by": labellers(ballots, unnamed="people"), "label_set": "votes"}
            split = split_of(thread.site, thread.id)
        elif made:
            label = aggregate([made.ballot(visible(answer.body)).on(units)])
            split, origin = made.split, made.origin
        else:
            split, origin = UNLABELLED, {}
        if reason := reason or filters.refuse_units(units):
            if not (label and filters.keep_labelled):
                counts[f"skipped: {reason}"] += 1
                continue
            counts["kept for their labels, though they fail the filters"] += 1
        yield split, make_row(units, label, **_post(thread, answer), **origin)


def _match_shipped(thread: Thread, counts: Counter[str]) -> dict[int, ShippedLabel]:
    """The shipped label of each answer id. A label holds only for the very words that were labelled."""
    if not (labels := shipped_labels(thread.site, thread.id, thread.title)):
        return {}
    posts = {answer.id: digest(visible(answer.body)) for answer in thread.answers}
    matched = {}
    for label in labels:
        same = [key for key, post in posts.items() if post == label.post and label.answer_id in (None, key)]
        if same and label.title == digest(thread.title):
            matched[same[0]] = label
        else:
            counts["label lost: post edited or removed"] += 1
    return matched


def _count_votes(ballots: Sequence[Ballot], units: Sequence[Unit], counts: Counter[str]) -> Label | None:
    votes = []
    for ballot in ballots:
        try:
            votes.append(ballot.on(units))
        except VoicearError:
            counts["vote lost: names a sentence that the answer lacks"] += 1
    return aggregate(votes) if votes else None


def _post(thread: Thread, answer: Answer) -> Row:
    return {
        "id": f"{thread.site}:{answer.id}",
        "site": thread.site,
        "question_id": thread.id,
        "answer_id": answer.id,
        "question": thread.title,
        "answer": answer.body,
        "score": answer.score,
        "accepted": answer.accepted,
        "url": answer.url or None,
        "author": answer.author,
        "license": answer.license or None,
    }
