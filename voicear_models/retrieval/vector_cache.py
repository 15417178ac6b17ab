"""Vectors on disk by encoder and text, so that a killed run resumes and no text is encoded twice."""

import hashlib
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from pathlib import Path

import numpy as np

from voicear_text.errors import VoicearError

BATCH = 256  # A killed run loses at most this many vectors.
KEY_BYTES = 16

Encode = Callable[[Sequence[str]], np.ndarray]


def text_key(text: str) -> bytes:
    """Name a text without storing it."""
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=KEY_BYTES).digest()


def are_whole(vectors: np.ndarray) -> np.ndarray:
    """Which rows have length 1, as an encoder leaves them and damage does not."""
    return np.abs(np.einsum("...d,...d->...", vectors, vectors, dtype=np.float32) - 1) < 0.01


def encode_cached(path: Path, texts: Sequence[str], encode: Encode, dimension: int) -> np.ndarray:
    """Encode the texts that the cache at `path` lacks, with a progress bar. A damaged cache starts afresh.

    Vectors are half precision whether they were found or computed, so a resumed run gives the same result.
    """
    try:
        return _through_cache(path, texts, encode, dimension)
    except sqlite3.OperationalError as error:
        raise VoicearError(f"cannot use the vector cache {path} ({error}); it is safe to delete") from error
    except sqlite3.DatabaseError:
        path.unlink(missing_ok=True)
        return _through_cache(path, texts, encode, dimension)


def _through_cache(path: Path, texts: Sequence[str], encode: Encode, dimension: int) -> np.ndarray:
    vectors = np.zeros((len(texts), dimension), np.float16)
    with closing(sqlite3.connect(path, timeout=600)) as cache:
        cache.execute("CREATE TABLE IF NOT EXISTS vectors (key BLOB PRIMARY KEY, vector BLOB)")
        for row, text in enumerate(texts):
            found = cache.execute("SELECT vector FROM vectors WHERE key = ?", [text_key(text)]).fetchone()
            if found and isinstance(found[0], bytes) and len(found[0]) == vectors[row].nbytes:
                vectors[row] = np.frombuffer(found[0], np.float16)
        missing: dict[str, list[int]] = {}
        for row in np.flatnonzero(~are_whole(vectors)).tolist():
            missing.setdefault(texts[row], []).append(row)
        for batch in _batches(list(missing)):
            encoded = encode(batch).astype(np.float16)
            for text, vector in zip(batch, encoded, strict=True):
                vectors[missing[text]] = vector
            with cache:
                entries = zip(map(text_key, batch), map(np.ndarray.tobytes, encoded), strict=True)
                cache.executemany("INSERT OR REPLACE INTO vectors VALUES (?, ?)", entries)
    return vectors


def _batches(texts: list[str]) -> Iterator[list[str]]:
    from tqdm import tqdm

    with tqdm(total=len(texts), desc="Encoding", unit=" texts", delay=1, mininterval=1) as progress:
        for start in range(0, len(texts), BATCH):
            batch = texts[start : start + BATCH]
            yield batch
            progress.update(len(batch))
