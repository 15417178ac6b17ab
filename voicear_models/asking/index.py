"""An open index. It holds the posts and its own encoder, so it needs neither its sources nor that encoder's folder."""

import logging
import mmap
import os
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from voicear_models.asking.manifest import ARRAYS, ENCODER, MANIFEST, THREADS, WORDS, Manifest
from voicear_models.asking.threads import StoredThread
from voicear_models.retrieval.bm25 import WordIndex
from voicear_models.retrieval.exported import ExportedEncoder
from voicear_models.retrieval.vector_cache import are_whole
from voicear_text.errors import VoicearError

logger = logging.getLogger(__name__)


class Index:
    """The files are mapped, not read: a large index opens quickly, and a rebuild disturbs no reader."""

    def __init__(self, folder: str | os.PathLike[str]) -> None:
        self.folder = Path(folder)
        self.manifest = self._whole_manifest()
        self.sites, version = self.manifest.sites, self.manifest.format_version
        try:
            self.arrays = {name: np.load(self.folder / f"{name}.npy", mmap_mode="r") for name in ARRAYS[version]}
            self.encoder = ExportedEncoder(self.folder / ENCODER)
            self.words = WordIndex.load(self.folder / WORDS) if version > 1 else None
        except Exception as error:  # ONNX Runtime and tokenizers have no narrower class for a bad file.
            raise self.damaged(str(error).partition("\n")[0]) from error
        self.rows = np.asarray(self.arrays["rows"])
        self.vectors = np.asarray(self.arrays["vectors"] if version > 1 else self.arrays["fields"][:, 0])
        self.first_entries = np.array(self.rows[:, 4]) if version > 1 else np.arange(len(self.rows))
        with (self.folder / THREADS).open("rb") as file:
            self._lines = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        if version == 1:
            logger.warning(
                "Only titles are searched in this older index; `voicear index --out %s` upgrades it.", folder
            )

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[StoredThread]:
        return map(self.thread, range(len(self)))

    @property
    def sources(self) -> dict[str, int]:
        """The number of threads of each source."""
        return dict(zip(self.sites, np.bincount(self.rows[:, 0], minlength=len(self.sites)).tolist(), strict=True))

    def thread(self, row: int) -> StoredThread:
        try:
            return StoredThread.from_line(self._lines[slice(*self.rows[row, 2:4])])
        except ValueError as error:
            raise self.damaged(f"line {row + 1} of {THREADS} cannot be read") from error

    def vectors_of(self, entries: np.ndarray) -> np.ndarray:
        vectors = self.vectors[entries].astype(np.float32)
        if not are_whole(vectors).all():
            raise self.damaged("some of its vectors are lost")
        return vectors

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

    def damaged(self, reason: str) -> VoicearError:
        advice = f"Copy it again, or repair it with `voicear index --out {self.folder}`"
        return VoicearError(f"the index {self.folder} is damaged: {reason}. {advice}")

    def _whole_manifest(self) -> Manifest:
        folder, manifest = self.folder, Manifest.read(self.folder)
        if manifest is None and (folder / THREADS).is_file():
            raise self.damaged(f"{MANIFEST} cannot be read")
        if manifest is None:
            problem = f"it has no readable {MANIFEST}" if folder.exists() else "there is no such folder"
            raise VoicearError(f"{folder} is not an index: {problem}. Make one with `voicear index SOURCE --out DIR`")
        for name in manifest.files:
            if not manifest.is_whole(folder, name):
                raise self.damaged(f"{name} is missing or incomplete")
        return manifest
