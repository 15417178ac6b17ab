"""Load labelled answers from wherever they are, as one kind of dataset."""

import os
from collections.abc import Collection, Iterable, Iterator, Sequence
from pathlib import Path

from huggingface_hub.utils import HFValidationError, validate_repo_id

from voicear_datasets.ar.features import AR_FEATURES
from voicear_datasets.ar.files import read_labelled
from voicear_datasets.ar.public import PUBLIC_SETS, PublicSet
from voicear_datasets.ar.rows import names_best
from voicear_datasets.row import Row
from voicear_datasets.splits import SPLITS
from voicear_io.tables import is_table
from voicear_text.errors import VoicearError, needs_extra

with needs_extra("datasets"):
    import datasets
    from datasets.exceptions import DatasetGenerationError

REPOSITORY = "stackexchange-ar"
NEEDED = ("id", "site", "question", "units", "marks", "best", "enough", "summary", "references", "clear")


def load_ar(source: str | os.PathLike[str], split: str, sites: Sequence[str] | None = None) -> datasets.Dataset:
    """The clear, labelled rows of one split, in memory.

    `source` is a Hub id, a built folder, a labelled file, or `lfqa_summary` or `sosum` (by name, or their folder).
    An answer whose best sentence cannot be spoken teaches nothing, so train leaves it out. The other splits keep it
    with `best=None`: it is a miss that users would meet.
    """
    if split not in SPLITS:
        raise VoicearError(f"no split is called {split!r}; choose from {', '.join(SPLITS)}")
    rows = [
        row for row in _rows(os.fspath(source), split, sites) if row["clear"] and (split != "train" or _teaches(row))
    ]
    if not rows:
        raise VoicearError(f"{source} has no labelled answers in its {split} split")
    return datasets.Dataset.from_dict({name: [row.get(name) for row in rows] for name in AR_FEATURES}, AR_FEATURES)


def _teaches(row: Row) -> bool:
    return row["best"] is not None if names_best(row) else any(row["units"][index] for index in row["summary"])


def _rows(source: str, split: str, sites: Sequence[str] | None) -> Iterable[Row]:
    path = Path(source)
    if path.is_file():
        answers = read_labelled(path)
        chosen = _choose(sites, {answer.post["site"] for answer in answers}, source)
        return (answer.row() for answer in answers if answer.split == split and answer.post["site"] in chosen)
    if builder := _public_set(source):
        try:
            builder.download_and_prepare()
        except DatasetGenerationError as error:
            raise VoicearError(f"{source} is not laid out as {builder.name} is: {error.__cause__!r}") from error
        rows = builder.as_dataset(split)
        chosen = _choose(sites, set(rows["site"]), source)
        return (row for row in rows if row["site"] in chosen)
    if (path / REPOSITORY).is_dir():
        return _repository_rows(str(path / REPOSITORY), split, sites)
    if not path.is_dir() and not _is_hub_id(source):
        raise VoicearError(f"{source}: no such file or folder")
    return _repository_rows(source, split, sites)


def _public_set(source: str) -> PublicSet | None:
    for builder in PUBLIC_SETS.values():
        if builder.is_in(Path(source)):
            return builder(source)
    return PUBLIC_SETS[source]() if source in PUBLIC_SETS else None


def _repository_rows(source: str, split: str, sites: Sequence[str] | None) -> Iterator[Row]:
    """Streaming leaves the large unlabelled split unread, and nothing in a cache to go stale."""
    try:
        configs = datasets.get_dataset_config_names(source)
    except OSError as error:
        raise VoicearError(f"{source} is neither a built corpus nor a dataset that the Hub gives: {error}") from error
    for site in _choose(sites, configs, source):
        if (rows := datasets.load_dataset(source, site, streaming=True).get(split)) is None:
            continue
        if missing := [name for name in NEEDED if name not in next(iter(rows), NEEDED)]:
            raise VoicearError(f"{source} is not an AR corpus: it lacks the columns {', '.join(missing)}")
        yield from rows


def _is_hub_id(source: str) -> bool:
    try:
        validate_repo_id(source)
    except HFValidationError:
        return False
    return "/" in source and not is_table(source)


def _choose(sites: Sequence[str] | None, present: Collection[str], source: str) -> list[str]:
    if unknown := [site for site in sites or () if site not in present]:
        raise VoicearError(f"{source} has no site {unknown[0]!r}; it has {', '.join(sorted(present))}")
    return sorted(set(sites or present))
