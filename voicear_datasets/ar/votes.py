"""Labellers' votes on one answer, and their aggregation after Filice et al. (2020), section 4."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Vote:
    """One labeller's replies to the paper's three tasks, as positions in a list of sentences."""

    best: int | None = None
    enough: bool | None = None
    summary: frozenset[int] = frozenset()
    clear: bool = True

    def carried(self, places: Sequence[int | None]) -> "Vote":
        """The same vote on units, given the unit that holds each sentence. Sentences that none holds drop out."""
        best = None if self.best is None else places[self.best]
        lost = self.best is not None and best is None
        return replace(
            self,
            best=best,
            enough=bool(self.enough) if lost else self.enough,  # Not null, so that the row still counts as a miss.
            summary=frozenset(place for index in self.summary if (place := places[index]) is not None),
        )


@dataclass(frozen=True)
class Label:
    """What the votes on one answer come to. The fields are the AR columns of the same names."""

    best: int | None
    enough: bool | None
    summary: list[int]
    references: list[list[int]]
    clear: bool
    agreement: float | None


def aggregate(votes: Sequence[Vote]) -> Label:
    """The most-voted single sentence, majorities for `enough` and `clear`, and the summary of equation 1."""
    selections = [vote.summary for vote in votes if vote.summary]
    picks = [vote.best for vote in votes if vote.best is not None or vote.enough is not None]
    best = most_voted(picks, selections) if picks else None
    replies = [vote.enough for vote in votes if vote.enough is not None]
    return Label(
        best=best,
        enough=_majority(replies) if replies else None,
        summary=sorted(most_likely(selections)) if selections else [],
        references=[sorted(selection) for selection in selections],
        clear=_majority([vote.clear for vote in votes]),
        agreement=picks.count(best) / len(picks) if len(picks) > 1 else None,
    )


def most_voted(picks: Iterable[int | None], selections: Sequence[frozenset[int]] = ()) -> int | None:
    """A tie goes to the sentence that is in more summaries, then to the earlier one. None is an unspoken sentence."""
    counts = Counter(picks)
    return max(
        counts,
        key=lambda pick: (
            counts[pick],
            sum(pick in chosen for chosen in selections),
            -math.inf if pick is None else -pick,
        ),
    )


def most_likely(selections: Sequence[frozenset[int]]) -> frozenset[int]:
    """Equation 1: the one labeller's selection that is likeliest if each sentence is picked as often as it was.

    The probabilities share a denominator, so whole numbers compare them exactly: nothing underflows, and p = 0 or 1
    needs no care. A tie goes to the shorter selection, then to the earlier one, so the votes' order does not matter.
    """
    counts = Counter(index for selection in selections for index in selection)

    def likelihood(selection: frozenset[int]) -> int:
        return math.prod(count if index in selection else len(selections) - count for index, count in counts.items())

    return min(set(selections), key=lambda selection: (-likelihood(selection), len(selection), sorted(selection)))


def _majority(replies: Sequence[bool]) -> bool:
    return 2 * sum(replies) > len(replies)
