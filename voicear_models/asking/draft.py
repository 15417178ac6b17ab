"""Threads on their way into an index, and the writing of its files."""

import shutil
from pathlib import Path
from typing import IO

import numpy as np

from voicear_io.litter import contents
from voicear_models.asking.manifest import ENCODER, FORMAT_VERSION, THREADS, WORDS, Manifest, SourceRecord, checksum
from voicear_models.asking.threads import StoredThread
from voicear_models.retrieval.bm25 import BM25
from voicear_models.retrieval.encoder import Encoder
from voicear_models.retrieval.exported import Role
from voicear_models.retrieval.vector_cache import KEY_BYTES, text_key
from voicear_text.errors import VoicearError


def sides(vectors: np.ndarray, centre: np.ndarray) -> np.ndarray:
    """One bit a dimension. Vectors that are near each other differ in few bits."""
    return np.packbits(vectors > centre.astype(vectors.dtype), axis=-1)


class Draft:
    """The answers wait in `lines`, a nameless file, which even a killed run does not leave behind."""

    def __init__(self, lines: IO[bytes]) -> None:
        self.lines = lines
        self.sources: dict[str, SourceRecord] = {}
        self.titles: dict[str, set[str]] = {}
        self.rows: dict[tuple[str, int], tuple[int, int, int]] = {}
        self.entries: list[tuple[str, Role]] = []
        self.answered = 0

    def add(self, thread: StoredThread, origin: str = "") -> None:
        record = self.sources.setdefault(thread.site, SourceRecord(origin=origin))
        if record.origin != origin:
            raise VoicearError(f"two sources are both called {thread.site}; index each with a --site of its own")
        if (thread.site, thread.id) in self.rows:
            raise VoicearError(f"question {thread.id} of {thread.site} is given twice; give each site's dump once")
        thread = thread.cut()
        start, line = self.lines.tell(), thread.to_line()
        self.rows[thread.site, thread.id] = start, start + self.lines.write(line), len(self.entries)
        record.count(line)
        self.titles.setdefault(thread.site, set()).add(thread.title)
        self.entries += thread.entries
        self.answered += bool(thread.passages)

    @property
    def first_entries(self) -> list[int]:
        return [first for *_, first in self.rows.values()]

    def keys(self) -> np.ndarray:
        hashes = b"".join(text_key(f"{role} {text}") for text, role in self.entries)
        return np.frombuffer(hashes, np.uint8).reshape(-1, KEY_BYTES)

    def write(self, folder: Path, encoder: Encoder, keys: np.ndarray, vectors: np.ndarray) -> None:
        encoder.exported.copy_to(folder / ENCODER)
        numbers = {site: number for number, site in enumerate(self.sources)}
        rows = np.array([(numbers[site], post, *places) for (site, post), places in self.rows.items()], np.int64)
        centre = vectors.mean(axis=0, dtype=np.float32)
        arrays = {"rows": rows, "vectors": vectors, "keys": keys, "bits": sides(vectors, centre), "centre": centre}
        for name, array in arrays.items():
            np.save(folder / f"{name}.npy", array)
        BM25().index(text for text, _ in self.entries).save(folder / WORDS)
        with (folder / THREADS).open("wb") as file:
            self.lines.seek(0)
            shutil.copyfileobj(self.lines, file)
        files = {path.relative_to(folder).as_posix(): path for path in contents(folder, True) if path.is_file()}
        sizes = {name: path.stat().st_size for name, path in files.items()}
        checksums = {name: checksum(path) for name, path in files.items()}
        origin = encoder.name, encoder.fingerprint
        Manifest(FORMAT_VERSION, list(self.sources), *origin, sizes, checksums, self.sources).write(folder)
