"""Load labelled answers from wherever they are, as one kind of dataset."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from voicear_datasets.ar.ballots import UNNAMED
from voicear_datasets.ar.features import AR_FEATURES
from voicear_datasets.ar.files import LabelledAnswer
from voicear_datasets.ar.parts import LabelSource, Part, parts_of, source_name
from voicear_datasets.ar.rows import names_best
from voicear_datasets.row import Row
from voicear_datasets.splits import SPLITS, split_of
from voicear_text.errors import VoicearError, needs_extra

with needs_extra("datasets"):
    import datasets


def load_ar(
    source: LabelSource | Sequence[LabelSource],
    split: str,
    sites: Sequence[str] | None = None,
    labelled_by: Sequence[str] | None = None,
) -> datasets.Dataset:
    """The clear, labelled rows of one split, in memory.

    An answer whose best sentence cannot be spoken teaches nothing, so train leaves it out. The other splits keep it
    with `best=None`: it is a miss that users would meet.

    Args:
        source: a Hub id, a built folder, a labelled file, a folder of split files or of `save_to_disk`, a `Dataset` or
            `DatasetDict`, or `lfqa_summary` or `sosum` (by name, or their folder). Give sources that belong together,
            such as train.csv and validation.csv, as one list.
        labelled_by: keep only the labels of these makers, such as "people", "model" or "unnamed".
    """
    if split not in SPLITS:
        raise VoicearError(f"no split is called {split!r}; choose from {', '.join(SPLITS)}")
    sources = list(source) if isinstance(source, list | tuple) else [source]
    name = ", ".join(map(source_name, sources))
    site, maker = _Choice("site", sites), _Choice("labels by", labelled_by)
    parts = [part for each in sources for part in parts_of(each, site.wanted)]
    rows = [
        row
        for part in parts
        for row in _rows(part, {each.split for each in parts}, split, site, maker)
        if maker.takes(row.get("labelled_by")) and row["clear"] and (split != "train" or _teaches(row))
    ]
    site.check(name)
    if not rows:
        maker.check(f"the {split} split of {name}")
        named = "".join(f"; {part.name} is named as {part.split}" for part in parts if part.split and not part.finished)
        raise VoicearError(f"{name} has no labelled answers in its {split} split{named}")
    columns = {column: [row.get(column) for row in rows] for column in AR_FEATURES}
    return datasets.Dataset.from_dict(columns, AR_FEATURES, split=datasets.NamedSplit(split))


class _Choice:
    """A filter that remembers what it met, so that a mistyped name can be told from an empty result."""

    def __init__(self, noun: str, wanted: Sequence[str] | None) -> None:
        self.noun = noun
        self.wanted = [name.lower() for name in ([wanted] if isinstance(wanted, str) else wanted or ())]
        self.met: set[str] = set()

    def takes(self, value: str | None) -> bool:
        """A label that several made together, as in "model+people", needs each of them to be wanted."""
        names = set((value or UNNAMED).lower().split("+"))
        self.met |= names
        return not self.wanted or names.issubset(self.wanted)

    def check(self, place: str) -> None:
        if self.met and (unknown := [name for name in self.wanted if name not in self.met]):
            raise VoicearError(f"{place} has no {self.noun} {unknown[0]!r}; it has {', '.join(sorted(self.met))}")


def _rows(part: Part, named: Collection[str | None], split: str, site: _Choice, maker: _Choice) -> Iterator[Row]:
    if part.site:
        site.takes(part.site)
    if part.finished and part.split not in (None, split):
        return
    for item in part.read():
        if not isinstance(item, LabelledAnswer):
            place = part.split or split_of(item["site"], item.get("question_id") or item["question"])
            if site.takes(item["site"]) and place == split:
                yield item
        elif site.takes(item.post["site"]) and _split(item, part, named) == split:
            wanted = {number: ballot for number, ballot in item.ballots.items() if maker.takes(ballot.labelled_by)}
            # With none, its row still decides: it may repeat a shipped label.
            yield replace(item, ballots=wanted or item.ballots).row()


def _split(answer: LabelledAnswer, part: Part, named: Collection[str | None]) -> str:
    """A part's name gives its split. Training data is still split by hash for what no other part can give."""
    if part.split is None or (answer.stated and not part.binding) or set(named) == {"train"}:
        return answer.split
    if part.split == "train" and answer.split == "validation" and not {"validation", None} & set(named):
        return "validation"
    return part.split


def _teaches(row: Row) -> bool:
    return row["best"] is not None if names_best(row) else any(row["units"][index] for index in row["summary"])
