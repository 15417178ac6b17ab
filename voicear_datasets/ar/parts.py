"""Open any source of labels as parts: its files, or the splits of a dataset."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TypeAlias

from huggingface_hub.utils import HFValidationError, validate_repo_id

from voicear_datasets.ar.files import LABELLED, SPLIT_NAMES, LabelledAnswer, labelled_answers, read_labelled
from voicear_datasets.ar.public import PUBLIC_SETS, PublicSet
from voicear_datasets.row import Row
from voicear_io.litter import contents
from voicear_io.tables import MissingColumnsError, is_table
from voicear_text.errors import VoicearError, needs_extra

with needs_extra("datasets"):
    import datasets
    from datasets.exceptions import DatasetGenerationError

REPOSITORY = "stackexchange-ar"
AR_COLUMNS = {"id", "site", "question", "units", "marks", "best", "enough", "summary", "references", "clear"}
SPLIT_WORDS = SPLIT_NAMES | {"training": "train", "testing": "test"}

Rows: TypeAlias = datasets.Dataset | datasets.IterableDataset
LabelSource: TypeAlias = str | os.PathLike[str] | Rows | Mapping[str, Rows]


@dataclass(frozen=True)
class Part:
    name: str
    split: str | None
    """The split that its name gives."""
    read: Callable[[], Iterable[Row | LabelledAnswer]]
    finished: bool = False
    """It holds AR rows, and not labels that are still to be put on units."""
    binding: bool = False
    """It is one of a dataset's several splits, which outranks a `split` column."""
    site: str | None = None


def source_name(source: LabelSource) -> str:
    return os.fspath(source) if isinstance(source, str | os.PathLike) else "the dataset"


def parts_of(source: LabelSource, sites: Sequence[str]) -> Iterator[Part]:
    """`sites` only saves work: a corpus's other configs may be left out."""
    name = source_name(source)
    path = Path(name)
    if not isinstance(source, str | os.PathLike):
        yield from _dataset_parts(name, source)
    elif path.is_file():
        yield _file_part(path)
    elif builder := _public_set(name):
        try:
            builder.download_and_prepare()
        except DatasetGenerationError as error:
            raise VoicearError(f"{name} is not laid out as {builder.name} is: {error.__cause__!r}") from error
        yield from _dataset_parts(name, builder.as_dataset())
    elif (path / REPOSITORY).is_dir():
        yield from _repository_parts(str(path / REPOSITORY), sites)
    elif (path / "dataset_dict.json").is_file() or (path / "state.json").is_file():
        try:
            saved = datasets.load_from_disk(name)
        except (KeyError, OSError, ValueError) as error:
            raise VoicearError(f"{name} is not a whole folder of `save_to_disk`: {error}") from error
        yield from _dataset_parts(name, saved)
    elif files := [file for file in contents(path) if is_table(file) and _split_in(file.name)]:
        yield from map(_file_part, files)
    elif path.is_dir() or _is_hub_id(name):
        yield from _repository_parts(name, sites)
    else:
        raise VoicearError(f"{name}: no such file or folder")


def _split_in(name: str) -> str | None:
    """The split that a name such as `dev`, `my_train.csv` or `test-00001.parquet` gives."""
    found = {SPLIT_WORDS[word] for word in re.findall("[a-z]+", name.lower()) if word in SPLIT_WORDS}
    return found.pop() if len(found) == 1 else None


def _file_part(path: Path) -> Part:
    return Part(str(path), _split_in(path.name), partial(read_labelled, path))


def _dataset_parts(name: str, data: Rows | Mapping[str, Rows], site: str | None = None) -> Iterator[Part]:
    """Of several splits, those with other names, such as `unlabelled`, are left unread."""
    splits = data if isinstance(data, Mapping) else {str(data.split or ""): data}
    for key, rows in splits.items():
        split, binding = _split_in(key), len(splits) > 1
        if binding and not split:
            continue
        rows, place = rows.with_format(None), f"{name} ({key})" if binding else name
        columns = list(rows.column_names or next(iter(rows), ()))
        if AR_COLUMNS.issubset(columns):
            yield Part(place, split, rows.__iter__, finished=True, site=site)
        elif missing := LABELLED.missing(columns):
            raise MissingColumnsError(place, missing, columns)
        else:
            numbered = (LABELLED.row(number, row) for number, row in enumerate(rows, 1))
            yield Part(place, split, partial(labelled_answers, place, numbered), binding=binding)


def _public_set(source: str) -> PublicSet | None:
    for builder in PUBLIC_SETS.values():
        if builder.is_in(Path(source)):
            return builder(source)
    return PUBLIC_SETS[source]() if source in PUBLIC_SETS else None


def _repository_parts(source: str, sites: Sequence[str]) -> Iterator[Part]:
    """Streaming leaves the large unlabelled split unread, and nothing in a cache to go stale."""
    try:
        configs = datasets.get_dataset_config_names(source)
    except OSError as error:
        raise VoicearError(f"{source} is neither a folder of labels nor a dataset on the Hub: {error}") from error
    return chain.from_iterable(
        _dataset_parts(source, datasets.load_dataset(source, config, streaming=True), config)
        for config in sorted(set(configs) & set(sites) or configs)
    )


def _is_hub_id(source: str) -> bool:
    try:
        validate_repo_id(source)
    except HFValidationError:
        return False
    return "/" in source and not is_table(source)
