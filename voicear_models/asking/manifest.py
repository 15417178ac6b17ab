"""The files of an index, and the manifest that lists them. An entry is a title, another phrasing or a passage.

index.json      the format's version, the sources, the encoder's name, and the size and checksum of every other file
encoder/        the exported encoder
threads.jsonl   one thread a line, with its answers and passages
rows.npy        for each thread: its source's number, its id, where its line starts and ends, and its first entry
vectors.npy     the vector of each entry
keys.npy        hashes of the entries, so that a later run encodes only what changed
bits.npy        on which side of centre.npy, the mean vector, each entry lies in each dimension
words/          BM25's index of the entries

Format 1 has no passages and no words/. Its search.npy holds one vector a thread.
"""

import json
import zlib
from dataclasses import dataclass, field
from pathlib import Path

from voicear_text.errors import VoicearError

FORMAT, FORMAT_VERSION = "voicear-index", 2
MANIFEST, ENCODER, THREADS, WORDS = "index.json", "encoder", "threads.jsonl", "words"
ARRAYS = {1: ("rows", "search", "fields", "keys"), 2: ("rows", "vectors", "keys", "bits", "centre")}


@dataclass
class SourceRecord:
    """`checksum` is that of its lines. `origin` tells it from another source of the same name."""

    threads: int = 0
    checksum: int = 0
    origin: str = ""

    def count(self, line: bytes) -> None:
        self.threads, self.checksum = self.threads + 1, zlib.crc32(line, self.checksum)


@dataclass(frozen=True)
class Manifest:
    format_version: int
    sites: list[str]
    encoder: str
    fingerprint: str
    files: dict[str, int]
    checksums: dict[str, int] = field(default_factory=dict)
    sources: dict[str, SourceRecord] = field(default_factory=dict)

    def write(self, folder: Path) -> None:
        (folder / MANIFEST).write_text(json.dumps({"format": FORMAT, **vars(self)}, default=vars, indent=2) + "\n")

    @classmethod
    def read(cls, folder: Path) -> "Manifest | None":
        """None if the folder has no readable manifest of voicear's."""
        try:
            values = json.loads((folder / MANIFEST).read_bytes())
            if values["format"] == FORMAT and values["format_version"] > FORMAT_VERSION:
                raise VoicearError(f"{folder} was indexed by a newer voicear; upgrade to use it")
            manifest = cls(
                values["format_version"],
                list(values["sites"]),
                str(values["encoder"]),
                str(values["fingerprint"]),
                dict(values["files"]),
                dict(values.get("checksums", {})),
                {name: SourceRecord(**record) for name, record in values.get("sources", {}).items()},
            )
        except VoicearError:
            raise
        except (FileNotFoundError, NotADirectoryError, ValueError, TypeError, KeyError, AttributeError):
            return None
        return manifest if values["format"] == FORMAT and manifest.format_version in ARRAYS else None

    def is_whole(self, folder: Path, name: str, verify: bool = False) -> bool:
        """Whether a file has its size and, with `verify`, its checksum."""
        file = folder / name
        if not file.is_file() or file.stat().st_size != self.files.get(name):
            return False
        return not (verify and name in self.checksums) or checksum(file) == self.checksums[name]


def checksum(file: Path) -> int:
    total = 0
    with file.open("rb") as stream:
        while block := stream.read(1 << 20):
            total = zlib.crc32(block, total)
    return total
