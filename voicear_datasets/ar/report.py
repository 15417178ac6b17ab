"""Say where a corpus's labels came from, and how well their labellers agreed."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations
from statistics import fmean

from voicear_datasets.ar.files import Votes
from voicear_datasets.metrics.sentences import f1
from voicear_datasets.row import Row

ORIGINS = {"model": "that are model-labelled", None: "whose labeller is not named"}


def label_report(rows: Iterable[Row], votes: Votes | None = None) -> list[str]:
    """Sentences for a card or a terminal: a few for each label set, then one on votes that found no answer."""
    sets: dict[tuple[str | None, str | None], list[Row]] = defaultdict(list)
    unused = set(votes or ())
    for row in rows:
        sets[row["labelled_by"], row["label_set"]].append(row)
        if row["label_set"] == "votes":
            unused.discard((row["site"], row["answer_id"]))
    lines = []
    for (labeller, name), members in sorted(sets.items(), key=str):
        origin = ORIGINS.get(labeller, f"labelled by {labeller}")
        clear = [row for row in members if row["clear"]]
        named = f" (label set {name})" if name else ""
        size = f"Answers {origin}{named}: {len(members):,}, with {len(clear):,} clear."
        lines.append(" ".join([size, *_agreement(clear)]))
    if unused:
        site, answer_id = min(unused)
        lines.append(f"Voted answers that are not in the corpus: {len(unused):,}, such as {site} {answer_id}.")
    return lines


def _agreement(rows: Sequence[Row]) -> list[str]:
    """The paper measures agreement on the best sentence after leaving out answers where one is insufficient."""
    enough = [row["enough"] for row in rows if row["enough"] is not None]
    shares = [row["agreement"] for row in rows if row["agreement"] is not None and row["enough"] is not False]
    pairs = [list(combinations(row["references"], 2)) for row in rows]
    overlaps = [fmean(f1(*pair) for pair in each) for each in pairs if each]
    figures = {
        "One sentence is enough for {:.1%}.": enough,
        "The most-voted sentence has {:.1%} of the votes.": shares,
        "Two labellers' summaries overlap with a mean F1 of {:.3f}.": overlaps,
    }
    return [wording.format(fmean(values)) for wording, values in figures.items() if values]
