"""What a new index can take over from the one in its folder, which may be old or damaged. No file stays mapped."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import numpy as np

from voicear_io.litter import contents
from voicear_models.asking.manifest import ARRAYS, ENCODER, MANIFEST, THREADS, WORDS, Manifest, SourceRecord
from voicear_models.asking.threads import StoredThread
from voicear_models.retrieval.encoder import DEFAULT_ENCODER, Encoder
from voicear_text.errors import VoicearError


def check_replaceable(folder: Path) -> None:
    """Refuse a folder that holds anything but an index."""
    if folder.exists() and not folder.is_dir():
        raise VoicearError(f"{folder} is a file, and is left as it is; choose another folder")
    manifest = Manifest.read(folder)
    names = [path.relative_to(folder).as_posix() for path in contents(folder, recursive=True)]
    if manifest is None and names and not {THREADS, "rows.npy", ENCODER} <= set(names):
        raise VoicearError(f"{folder} is not an index that voicear wrote, and is left as it is; choose another folder")
    arrays = [f"{name}.npy" for version in ARRAYS.values() for name in version]
    inner = [name for name in names if name.startswith((f"{ENCODER}/", f"{WORDS}/"))]
    generated = [name for name in inner if name.endswith((".json", ".npy", ".onnx"))]
    ours = {MANIFEST, ENCODER, WORDS, *(manifest.files if manifest else [THREADS, *arrays, *generated])}
    if strange := next((name for name in names if name not in ours), None):
        raise VoicearError(
            f"{folder / strange} is not part of the index and would be lost; move it, or choose another folder"
        )


class Earlier:
    """`titles` are those of each source that can be read. `broken` names the sources that cannot be kept whole."""

    def __init__(self, folder: Path) -> None:
        check_replaceable(folder)
        self.folder, self.manifest = folder, Manifest.read(folder)
        self.titles: dict[str, set[str]] = {site: set() for site in (self.manifest.sites if self.manifest else ())}
        found: dict[str, SourceRecord] = defaultdict(SourceRecord)
        unreadable = False
        for line, thread in self._lines():
            if thread is None:
                unreadable = True
            else:
                found[thread.site].count(line)
                self.titles.setdefault(thread.site, set()).add(thread.title)
        if self.manifest is None:
            if unreadable or sum(record.threads for record in found.values()) < self._row_count():
                raise VoicearError(
                    f"the index {folder} is too damaged to tell what it held; delete it, or choose another folder"
                )
            self.broken = []
        elif recorded := self.manifest.sources:
            self.broken = [site for site, record in recorded.items() if record.checksum != found[site].checksum]
        else:
            self.broken = self.manifest.sites if unreadable or not self.manifest.is_whole(folder, THREADS) else []

    def origin(self, site: str) -> str:
        return self.manifest.sources.get(site, SourceRecord()).origin if self.manifest else ""

    def threads(self) -> Iterator[StoredThread]:
        return (thread for _, thread in self._lines() if thread)

    def encoder(self, device: str | None) -> Encoder:
        """The one that made the index. If its source is gone, the index's own copy serves."""
        if self.manifest is None:
            return Encoder(DEFAULT_ENCODER, device)
        try:
            return Encoder(self.manifest.encoder, device)
        except VoicearError:
            if not self._is_whole(*(name for name in self.manifest.files if name.startswith(f"{ENCODER}/"))):
                raise
            return Encoder.from_export(self.folder / ENCODER, self.manifest.encoder, self.manifest.fingerprint)

    def vectors(self, fingerprint: str) -> tuple[np.ndarray, np.ndarray] | None:
        """Its keys and vectors, if they are intact and that encoder's."""
        names = "keys.npy", "vectors.npy"
        if not (self.manifest and self.manifest.fingerprint == fingerprint and self._is_whole(*names)):
            return None
        return np.load(self.folder / names[0]), np.load(self.folder / names[1])

    def _is_whole(self, *names: str) -> bool:
        return all(self.manifest and self.manifest.is_whole(self.folder, name, verify=True) for name in names)

    def _row_count(self) -> int:
        with suppress(OSError, ValueError, EOFError):
            return len(np.load(self.folder / "rows.npy"))
        return 0

    def _lines(self) -> Iterator[tuple[bytes, StoredThread | None]]:
        with suppress(FileNotFoundError), (self.folder / THREADS).open("rb") as file:
            for line in file:
                try:
                    yield line, StoredThread.from_line(line)
                except ValueError:
                    yield line, None
