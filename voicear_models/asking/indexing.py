"""Write an index of threads, reusing the vectors of the one that it replaces."""

import json
import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO

import numpy as np
from tqdm import tqdm

from voicear_io.atomic import replacing
from voicear_io.ranks import launched_ranks, map_over_ranks
from voicear_models.asking.index import (
    ARRAYS,
    ENCODER,
    FORMAT,
    FORMAT_VERSION,
    MANIFEST,
    THREADS,
    Index,
    StoredThread,
    read_manifest,
)
from voicear_models.asking.matching import probe_distances
from voicear_models.asking.threads import ThreadLike, stored
from voicear_models.retrieval.encoder import DEFAULT_ENCODER, Encoder
from voicear_models.retrieval.exported import Role
from voicear_models.retrieval.vector_cache import text_key
from voicear_text.errors import VoicearError

ROLES: tuple[Role, Role] = ("query", "document")  # Of a title, which is a question like the user's, and of a body.
FIELD_WEIGHTS = (0.85, 0.15)  # Chosen on validation questions.


@dataclass(frozen=True)
class IndexReport:
    threads: dict[str, int]
    kept_sites: list[str]
    answered: int
    unchanged: int

    def __str__(self) -> str:
        kept = dict.fromkeys(self.kept_sites, ", kept from the earlier index")
        lines = [f"{site}: {count:,} threads{kept.get(site, '')}" for site, count in self.threads.items()]
        total = sum(self.threads.values())
        lines.append(f"{self.answered:,} of {total:,} threads have an answer whose score is not negative")
        return "\n".join([*lines, f"{total - self.unchanged:,} new or changed, {self.unchanged:,} unchanged"])


def build_index(
    threads: Iterable[ThreadLike], out: str | os.PathLike[str], encoder: str | None = None
) -> IndexReport | None:
    """Index `threads` in the folder `out`. Other sites that an index there holds are kept.

    Launched ranks share the encoding. One writes, and the others get None.

    Args:
        encoder: a sentence-transformers model. By default the earlier index's, or all-MiniLM-L6-v2.
    """
    out = Path(out)
    earlier = _earlier_index(out)
    out.resolve().parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryFile(dir=out.resolve().parent) as lines:
        draft = _Draft(lines)
        for thread in tqdm(threads, desc="Reading", unit=" threads", delay=1, mininterval=1):
            if thread.title.strip():
                draft.add(stored(thread))
        if not draft.rows:
            raise VoicearError("there are no questions to index")
        kept = [site for site in earlier.sites if site not in draft.sites] if earlier else []
        for old in earlier if earlier and kept else ():
            if old.site in kept:
                draft.add(old)

        model = Encoder(encoder or (earlier.manifest["encoder"] if earlier else DEFAULT_ENCODER))
        keys = np.array([[list(text_key(text)) for text in pair] for pair in draft.texts], np.uint8)
        fields = np.empty((len(keys), len(ROLES), model.exported.dimension), np.float16)
        missing = np.ones(fields.shape[:2], bool)
        if earlier and earlier.manifest["fingerprint"] == model.fingerprint:
            _reuse(earlier, keys, fields, missing)

        def encode(share: tuple[int, np.ndarray]) -> np.ndarray:
            field, rows = share
            return model.encode([draft.texts[row][field] for row in rows], ROLES[field])

        encoded = list(map_over_ranks(encode, _shares(missing, launched_ranks()[1])))
        if not encoded:
            return None
        for (field, rows), vectors in encoded:
            fields[rows, field] = vectors
        _check_replaceable(out)
        draft.write(out, model, keys, fields)
    return IndexReport(draft.sites, kept, draft.answered, unchanged=int((~missing.any(axis=1)).sum()))


class _Draft:
    """Threads on their way in. Their answers wait in a nameless file, which even a killed run does not leave behind."""

    def __init__(self, lines: IO[bytes]) -> None:
        self.lines = lines
        self.sites: dict[str, int] = {}
        self.rows: dict[tuple[str, int], tuple[int, int]] = {}
        self.texts: list[tuple[str, str]] = []
        self.answered = 0

    def add(self, thread: StoredThread) -> None:
        if (thread.site, thread.id) in self.rows:
            raise VoicearError(f"question {thread.id} of {thread.site} is given twice; give each site's dump once")
        start = self.lines.tell()
        self.rows[thread.site, thread.id] = start, start + self.lines.write(thread.to_line())
        self.sites[thread.site] = self.sites.get(thread.site, 0) + 1
        self.texts.append((thread.title, thread.body or thread.title))
        self.answered += bool(thread.answers)

    def write(self, out: Path, model: Encoder, keys: np.ndarray, fields: np.ndarray) -> None:
        numbers = {site: number for number, site in enumerate(self.sites)}
        rows = np.array([(numbers[site], post, *span) for (site, post), span in self.rows.items()], np.int64)
        search = np.einsum("tfd,f->td", fields, np.array(FIELD_WEIGHTS, np.float32))
        with replacing(out) as folder:
            shutil.copytree(model.exported.folder, folder / ENCODER)
            for name, array in zip(ARRAYS, (rows, fields, keys, search), strict=True):
                np.save(folder / f"{name}.npy", array)
            with (folder / THREADS).open("wb") as file:
                self.lines.seek(0)
                shutil.copyfileobj(self.lines, file)
            files = sorted(path for path in folder.rglob("*") if path.is_file())
            manifest = {
                "format": FORMAT,
                "format_version": FORMAT_VERSION,
                "sites": list(self.sites),
                "encoder": model.name,
                "fingerprint": model.fingerprint,
                "distances": probe_distances(model.exported),
                "files": {path.relative_to(folder).as_posix(): path.stat().st_size for path in files},
            }
            (folder / MANIFEST).write_text(json.dumps(manifest, indent=2) + "\n")


def _check_replaceable(out: Path) -> None:
    if not out.exists():
        return
    manifest = read_manifest(out)
    if not out.is_dir() or (manifest is None and any(out.iterdir())):
        raise VoicearError(f"{out} is not an index that voicear wrote, and is left as it is; choose another folder")
    ours = {MANIFEST, ENCODER, *(manifest["files"] if manifest else ())}
    for path in out.rglob("*"):
        if path.relative_to(out).as_posix() not in ours:
            raise VoicearError(f"{path} is not part of the index and would be lost; move it, or choose another folder")


def _earlier_index(out: Path) -> Index | None:
    """The index to be replaced, unless there is none or it is damaged."""
    _check_replaceable(out)
    try:
        return Index(out)
    except VoicearError:
        return None


def _reuse(earlier: Index, keys: np.ndarray, fields: np.ndarray, missing: np.ndarray) -> None:
    for field in range(len(ROLES)):
        known = {key.tobytes(): row for row, key in enumerate(earlier.keys[:, field])}
        rows = np.array([known.get(key.tobytes(), -1) for key in keys[:, field]])
        missing[:, field] = rows < 0
        fields[rows >= 0, field] = earlier.fields[rows[rows >= 0], field]


def _shares(missing: np.ndarray, ranks: int) -> Iterator[tuple[int, np.ndarray]]:
    for field in range(len(ROLES)):
        rows = np.flatnonzero(missing[:, field])
        yield from ((field, rows[rank::ranks]) for rank in range(ranks))
