"""An index on disk. It holds all that `ask` needs, so it opens on any machine without the dump or the Hub.

index.json      the format's version, the sites, the encoder's name and the size of every other file
encoder/        the exported encoder
threads.jsonl   one thread a line, with its answers
rows.npy        for each thread: its site's number, its id, and where its line starts and ends
fields.npy      the vectors of each title and body
keys.npy        hashes of those texts, so that a later run encodes only what changed
search.npy      one vector a thread, the weighted sum of those two
"""

import json
import mmap
import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from voicear_models.retrieval.exported import ExportedEncoder
from voicear_text.errors import VoicearError

FORMAT = "voicear-index"
FORMAT_VERSION = 1
MANIFEST, ENCODER, THREADS = "index.json", "encoder", "threads.jsonl"
ARRAYS = ("rows", "fields", "keys", "search")


@dataclass(frozen=True)
class StoredAnswer:
    body: str
    original: str | None
    url: str
    author: str
    license: str


@dataclass(frozen=True)
class StoredThread:
    """`body` is plain text. `answers` are those that may be spoken, in order of preference."""

    site: str
    id: int
    title: str
    body: str
    url: str
    duplicate_of: list[int]
    answers: list[StoredAnswer]

    def to_line(self) -> bytes:
        return json.dumps(self, default=vars).encode() + b"\n"

    @classmethod
    def from_line(cls, line: bytes) -> "StoredThread":
        values = json.loads(line)
        return cls(**values | {"answers": [StoredAnswer(**answer) for answer in values["answers"]]})


def read_manifest(folder: Path) -> dict[str, Any] | None:
    """None if the folder is not an index of voicear's."""
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
    except (FileNotFoundError, NotADirectoryError, ValueError):
        return None
    if not isinstance(manifest, dict) or manifest.get("format") != FORMAT:
        return None
    if manifest["format_version"] > FORMAT_VERSION:
        raise VoicearError(f"{folder} was indexed by a newer voicear; upgrade to use it")
    return manifest


class Index:
    """The files are mapped, not read: opening takes no longer for a large index, and a rebuild disturbs no reader."""

    def __init__(self, folder: str | os.PathLike[str]) -> None:
        self.folder = Path(folder)
        self.manifest = _whole_manifest(self.folder)
        self.sites: list[str] = self.manifest["sites"]
        try:
            arrays = [np.asarray(np.load(self.folder / f"{name}.npy", mmap_mode="r")) for name in ARRAYS]
            self.encoder = ExportedEncoder(self.folder / ENCODER)
        except Exception as error:  # ONNX Runtime and tokenizers have no narrower class for a bad file.
            raise _damaged(self.folder, str(error)) from error
        self.rows, self.fields, self.keys, self.search = arrays
        with (self.folder / THREADS).open("rb") as file:
            self._lines = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[StoredThread]:
        return map(self.thread, range(len(self)))

    def thread(self, row: int) -> StoredThread:
        *_, start, end = self.rows[row]
        try:
            return StoredThread.from_line(self._lines[start:end])
        except ValueError as error:
            raise _damaged(self.folder, f"line {row + 1} of {THREADS} cannot be read") from error

    def with_originals(self, thread: StoredThread) -> Iterator[StoredThread]:
        """The thread, then those that it was marked as repeating, then theirs."""
        queue, seen = [thread], {thread.id}
        for current in queue:
            yield current
            for original in current.duplicate_of:
                if original not in seen:
                    seen.add(original)
                    found = (self.rows[:, :2] == (self.sites.index(thread.site), original)).all(axis=1)
                    queue.extend(map(self.thread, np.flatnonzero(found).tolist()))

    def nearest(self, vector: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
        """The rows of the `count` nearest threads, nearest first, and their similarities. The search is exact."""
        similarities, count = self.search @ vector, min(count, len(self))
        rows = np.argpartition(similarities, -count)[-count:]
        rows = rows[np.lexsort((rows, -similarities[rows]))]
        return rows, similarities[rows]


def _whole_manifest(folder: Path) -> dict[str, Any]:
    manifest = read_manifest(folder)
    if manifest is None:
        problem = f"it has no readable {MANIFEST}" if folder.exists() else "there is no such folder"
        raise VoicearError(f"{folder} is not an index: {problem}. Make one with `voicear index SOURCE --out DIR`")
    for name, size in manifest["files"].items():
        if not (folder / name).is_file() or (folder / name).stat().st_size != size:
            raise _damaged(folder, f"{name} is missing or incomplete")
    return manifest


def _damaged(folder: Path, reason: str) -> VoicearError:
    return VoicearError(f"the index {folder} is damaged: {reason}. Copy it again, or run `voicear index` again")
