"""The threads that may answer a question: titles and passages, by vectors and by words."""

from dataclasses import dataclass

import numpy as np

from voicear_models.asking.draft import sides
from voicear_models.asking.index import Index
from voicear_models.asking.threads import Passage, StoredThread
from voicear_models.retrieval.fusion import fuse

POOL = 150  # Entries that each of the two searches puts forward.
WORD_WEIGHT = 0.25  # Beside the vectors' 1; chosen on validation questions.
EXACT_ENTRIES = 5_000  # In a larger index, FAISS first narrows the entries to this many by their bits.
OLD_FORMAT_PASSAGES = 2


@dataclass(frozen=True)
class Found:
    """A thread, with its phrasings and its passages from the likeliest down."""

    thread: StoredThread
    questions: list[str]
    passages: list[Passage]


def search(index: Index, question: str, count: int) -> list[Found]:
    (vector,) = index.encoder.encode([question], "query")
    words = index.words([question])[0] if index.words else np.zeros(len(index.vectors), np.float32)
    matching = np.flatnonzero(words > words.max() / 3)
    pool = np.union1d(nearest(index, vector), matching[_best(words[matching])])
    ranked = pool[np.argsort(-_scores(index, vector, words, pool), kind="stable")]
    rows = list(dict.fromkeys((np.searchsorted(index.first_entries, ranked, "right") - 1).tolist()))[:count]

    # A thread's other entries may not have reached the pool, and are scored on the same scale.
    threads = [index.thread(row) for row in rows]
    spans = [index.first_entries[row] + np.arange(len(one.entries)) for row, one in zip(rows, threads, strict=True)]
    pool = np.union1d(pool, np.concatenate(spans))
    scores = _scores(index, vector, words, pool)
    return [_found(one, scores[np.searchsorted(pool, span)]) for one, span in zip(threads, spans, strict=True)]


def nearest(index: Index, vector: np.ndarray) -> np.ndarray:
    entries = np.arange(len(index.vectors))
    if len(entries) > EXACT_ENTRIES and "bits" in index.arrays:
        from faiss import knn_hamming

        _, (entries,) = knn_hamming(
            sides(vector[None], index.arrays["centre"]), index.arrays["bits"], EXACT_ENTRIES // 2
        )
    elif "search" in index.arrays:
        return _best(index.arrays["search"] @ vector)
    return entries[_best(index.vectors_of(entries) @ vector)]


def _best(scores: np.ndarray) -> np.ndarray:
    return np.argpartition(scores, -POOL)[-POOL:] if len(scores) > POOL else np.arange(len(scores))


def _scores(index: Index, vector: np.ndarray, words: np.ndarray, entries: np.ndarray) -> np.ndarray:
    return fuse([index.vectors_of(entries) @ vector, words[entries]], [1, WORD_WEIGHT])


def _found(thread: StoredThread, scores: np.ndarray) -> Found:
    asked = len(thread.questions)
    questions = [thread.questions[place] for place in np.argsort(-scores[:asked], kind="stable")]
    if thread.passages is None:
        thread = thread.cut(OLD_FORMAT_PASSAGES)
        return Found(thread, questions, thread.passages or [])
    return Found(thread, questions, [thread.passages[place] for place in np.argsort(-scores[asked:], kind="stable")])
