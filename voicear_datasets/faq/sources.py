"""Whatever `voicear index` can read, told apart by its name and columns."""

import hashlib
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from pathlib import Path
from typing import Any

from voicear_datasets.dumps.sources import Source
from voicear_datasets.faq.entries import entries_of
from voicear_datasets.faq.markdown import SUFFIXES, markdown_rows
from voicear_datasets.row import Row
from voicear_datasets.threads import Thread, read_threads
from voicear_io.litter import contents
from voicear_io.tables import MissingColumnsError, is_table, read_rows
from voicear_io.tables.cells import from_spreadsheet
from voicear_io.tables.rows import Wanted, fold
from voicear_text.errors import VoicearError, needs_extra

_HUB_ID = re.compile(r"\w[\w-]*/\w[\w.-]*", re.ASCII)
_DERIVED_CONFIGS = ("-corpus", "-queries", "-qrels", "-duplicates")


def read_source(
    source: str | os.PathLike[str], site: str | None = None, question: str = "question", answer: str = "answer"
) -> Iterator[Thread]:
    """The threads of a dump, a table, Markdown or a dataset. A source of no such kind is refused before any is read.

    Args:
        site: the source's name in the index. Of a dataset with several configs, the one to read.
        question, answer: the columns of a table or dataset.
    """
    path, columns = Path(source), {"question": question, "answer": answer}
    files = [file for file in contents(path, recursive=True) if file.is_file()] if path.is_dir() else [path]
    is_dump = path.is_dir() and any(re.search(r"(?:^|-)posts\.(?!md)", file.name.lower()) for file in contents(path))
    on_hub = not path.exists() and _HUB_ID.fullmatch(str(source)) and not _names_a_file(path)
    if on_hub or (path.is_dir() and not is_dump and any(file.suffix == ".parquet" for file in files)):
        return _dataset(str(source), site, columns)

    rows: Iterable[Row] | None = None
    if path.exists() and not is_dump:
        if pages := [file for file in files if file.suffix.lower() in SUFFIXES]:
            rows = chain.from_iterable(map(markdown_rows, pages))
        elif path.is_file() and is_table(path):
            rows = _table(path, columns)
    if rows is None:
        Source.find(source, site)
        return read_threads(source, site)
    name = site or path.resolve().name.lstrip(".").partition(".")[0]
    return entries_of(rows, name, "" if site else _origin(path.resolve()), source)


def _names_a_file(path: Path) -> bool:
    return is_table(path) or path.suffix.lower() in (*SUFFIXES, ".7z", ".xml") or path.parent.is_dir()


def _origin(place: str | Path) -> str:
    return hashlib.sha256(os.fsencode(place)).hexdigest()[:16]


def _table(path: Path, columns: Mapping[str, str]) -> Iterator[Row] | None:
    """None for a site's export, which has the dump's columns."""
    try:
        table = read_rows(path, list(columns.values()))
    except MissingColumnsError as error:
        if "posttypeid" in map(fold, error.found):
            return None
        raise VoicearError(f"{error}. Name yours with --question-column and --answer-column") from error

    def plain(cell: Any) -> Any:
        return from_spreadsheet(cell) if isinstance(cell, str) and table.separator else cell

    return (_renamed({name: plain(cell) for name, cell in row.cells.items()}, columns) for row in table.checked())


def _renamed(cells: Row, columns: Mapping[str, str]) -> Row:
    found = Wanted(tuple(columns.values()), ()).find(cells)
    others = {name: cell for name, cell in cells.items() if name not in found.values() and fold(name) not in columns}
    return others | {ours: cells.get(found.get(theirs, "")) for ours, theirs in columns.items()}


def _dataset(source: str, site: str | None, columns: Mapping[str, str]) -> Iterator[Thread]:
    """Each config is a source. Streaming leaves nothing in a cache to go stale."""
    with needs_extra("datasets"):
        import datasets

    try:
        configs = [name for name in datasets.get_dataset_config_names(source) if not name.endswith(_DERIVED_CONFIGS)]
    except (OSError, ValueError) as error:
        reason = str(error).strip().partition("\n")[0]
        raise VoicearError(f"{source} is neither a file nor a dataset that the Hub gives: {reason}") from error
    if site and len(configs) > 1 and site not in configs:
        raise VoicearError(f"{source} has no config {site!r}; it has {', '.join(configs)}")
    place = Path(source).resolve() if Path(source).exists() else source

    def rows(config: str) -> Iterator[Row]:
        for split in datasets.load_dataset(source, config, streaming=True).values():
            for batch in split.with_format("arrow").iter(1000):
                if missing := Wanted(tuple(columns.values()), ()).missing(batch.column_names):
                    raise MissingColumnsError(source, missing, batch.column_names)
                yield from (_renamed(row, columns) for row in batch.to_pylist())

    def threads(config: str) -> Iterator[Thread]:
        name = site or (Path(place).name if config == "default" else config)
        return entries_of(rows(config), name, "" if site else _origin(place), source)

    return chain.from_iterable(map(threads, [site] if site and site in configs else configs))
