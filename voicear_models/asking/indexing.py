"""Add sources to an index or drop them, reusing the vectors of the one that it replaces."""

import logging
import os
import tempfile
from collections.abc import Collection, Iterable
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from tqdm import tqdm

from voicear_io.atomic import locked, replacing, scratch
from voicear_io.ranks import launched_ranks, map_over_ranks
from voicear_models.asking.draft import Draft
from voicear_models.asking.earlier import Earlier, check_replaceable
from voicear_models.asking.threads import ThreadLike, stored
from voicear_models.retrieval.encoder import Encoder
from voicear_models.retrieval.exported import Role
from voicear_models.retrieval.vector_cache import are_whole
from voicear_text.errors import VoicearError

logger = logging.getLogger(__name__)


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
        lines.append(f"{self.answered:,} of {total:,} threads have an answer that can be spoken")
        return "\n".join([*lines, f"{total - self.unchanged:,} new or changed, {self.unchanged:,} unchanged"])


def build_index(
    threads: Iterable[ThreadLike] | None,
    out: str | os.PathLike[str],
    encoder: str | None = None,
    drop: Collection[str] = (),
    device: str | None = None,
) -> IndexReport | None:
    """Index `threads` in the folder `out`. Other sources that an index there holds are kept.

    Launched ranks share the encoding. One writes, and the others get None.

    Args:
        threads: with None, the index is written again from its own posts, which upgrades or repairs it.
        encoder: a sentence-transformers model. By default the earlier index's, or all-MiniLM-L6-v2.
        drop: the names of sources to take out of the earlier index.
        device: where the encoder runs. By default a GPU if there is one.
    """
    out, writes = Path(out), launched_ranks()[0] == 0
    with locked(out) if writes else nullcontext(), scratch(out) as near, tempfile.TemporaryFile(dir=near) as lines:
        earlier, draft = Earlier(out), Draft(lines)
        if unknown := [site for site in drop if site not in earlier.titles]:
            raise VoicearError(f"{out} has no source {unknown[0]!r}; it has {', '.join(earlier.titles) or 'none'}")
        for thread in tqdm(threads or (), desc="Reading", unit=" threads", delay=1, mininterval=1):
            if thread.title.strip():
                draft.add(stored(thread), getattr(thread, "origin", ""))
        if not draft.rows and (threads is not None or not earlier.titles):
            raise VoicearError("there are no questions to index")
        kept = _keep_others(earlier, draft, drop)

        model = Encoder(encoder, device) if encoder else earlier.encoder(device)
        keys = draft.keys()
        vectors = np.zeros((len(keys), model.exported.dimension), np.float16)
        _copy_known(earlier.vectors(model.fingerprint), keys, vectors)
        unchanged = int(np.logical_and.reduceat(are_whole(vectors), draft.first_entries).sum())
        _encode_missing(model, draft.entries, keys, vectors)
        if not writes:
            return None
        check_replaceable(out)
        with replacing(out) as folder:
            draft.write(folder, model, keys, vectors)
    counts = {site: record.threads for site, record in draft.sources.items()}
    return IndexReport(counts, kept, draft.answered, unchanged)


def _keep_others(earlier: Earlier, draft: Draft, drop: Collection[str]) -> list[str]:
    for site, titles in earlier.titles.items():
        if site in draft.sources and site not in drop and len(titles & draft.titles[site]) < len(titles) / 2:
            clash = f"the new {site} lacks most questions of the {site} that {earlier.folder} holds"
            if draft.sources[site].origin not in ("", earlier.origin(site)):
                raise VoicearError(f"{clash}; give --site another name to keep both, or --drop {site} to replace it")
            logger.warning("%s, and replaces it.", clash.capitalize())
    kept = [site for site in earlier.titles if site not in draft.sources and site not in drop]
    if lost := " ".join(site for site in kept if site in earlier.broken):
        problem = f"the index {earlier.folder} is damaged, and would lose posts of {lost}"
        raise VoicearError(f"{problem}; give their sources too, or --drop {lost}")
    for thread in earlier.threads() if kept else ():
        if thread.site in kept:
            draft.add(thread, earlier.origin(thread.site))
    if not draft.rows:
        raise VoicearError(f"no source would be left in {earlier.folder}; delete the folder instead")
    return kept


def _copy_known(known: tuple[np.ndarray, np.ndarray] | None, keys: np.ndarray, vectors: np.ndarray) -> None:
    if known:
        places = {key.tobytes(): place for place, key in enumerate(known[0])}
        found = np.array([places.get(key.tobytes(), -1) for key in keys])
        vectors[found >= 0] = known[1][found[found >= 0]]


def _encode_missing(model: Encoder, entries: list[tuple[str, Role]], keys: np.ndarray, vectors: np.ndarray) -> None:
    """Shares go by key, as a rank that holds no lock may have read another earlier index than the one that writes."""
    rank, ranks = launched_ranks()

    def encode(wanted: np.ndarray) -> np.ndarray:
        missing = np.flatnonzero(wanted & ~are_whole(vectors))
        for role in ("query", "document"):
            rows = [row for row in missing.tolist() if entries[row][1] == role]
            vectors[rows] = model.encode([entries[row][0] for row in rows], role)
        return missing

    def share(number: int) -> tuple[np.ndarray, np.ndarray]:
        rows = encode(keys[:, 0].astype(int) % ranks == number)
        return keys[rows], vectors[rows]

    for _, encoded in map_over_ranks(share, range(ranks)) if ranks > 1 else ():
        _copy_known(encoded, keys, vectors)
    if rank == 0:
        encode(np.ones(len(keys), bool))
