"""Which thread asks the same question, and how sure that is.

A near miss ("Does stout contain caffeine?" for "Does stout contain lactose?") has a high similarity, so two more
signs are weighed: whether each word of the question is met by the thread, and whether many threads are as near.
"""

import math
from dataclasses import dataclass
from itertools import permutations

import numpy as np

from voicear_models.asking.index import Index, StoredThread
from voicear_models.retrieval.exported import ExportedEncoder, Reading
from voicear_models.retrieval.words import WORD, is_stop_word, plain_word, stems
from voicear_text import plain_text

# Fitted on validation questions by `python -m benchmarks.asking --fit`, in the order of `Evidence.signs`.
WEIGHTS = (19.2, 6.4, -13.1)
BIAS = -8.9
MIN_CONFIDENCE = 0.5

SHORTLIST = 3
NEIGHBOURS = 10
LEAST_CROWDING = 0.5  # A small index has few near threads by chance, which must not make it more sure.
TIE = 1.0  # Log odds within which a runner-up matches as well as the best thread.

# What people put around a spoken question. No thread needs to meet these.
_FILLERS = """
    actually alexa anybody anyone basically er exactly explain hello hey hi know like ok okay please question really
    siri someone tell thank thanks uh um want well wonder wondering
"""
FILLERS = frozenset(_FILLERS.split())

# Each encoder has its own range of cosines. Its distances between these are scaled to those of the default encoder.
PROBES = (
    "How long does green tea keep once the packet is open?",
    "Does tea go stale after opening?",
    "How hot should the water be for green tea?",
    "Why does my bicycle chain keep slipping?",
    "What makes the chain on a bike skip?",
    "How often should I oil a bicycle chain?",
    "Can I paint over damp plaster?",
    "Which paint is best for a bathroom ceiling?",
)
DEFAULT_DISTANCES = (0.843, 0.791)


@dataclass(frozen=True)
class Evidence:
    """All three are cosines, on the default encoder's scale."""

    thread: StoredThread
    similarity: float
    weakest_word: float
    crowding: float

    @property
    def signs(self) -> tuple[float, float, float]:
        return self.similarity, self.weakest_word, max(self.crowding, LEAST_CROWDING)

    @property
    def log_odds(self) -> float:
        return BIAS + float(np.dot(WEIGHTS, self.signs))

    @property
    def confidence(self) -> float:
        return round((1 + math.tanh(self.log_odds / 2)) / 2, 4)


def best_matches(index: Index, question: str) -> list[Evidence]:
    """The best thread, then any that match as well. There is none for a question without a word."""
    ranked = sorted(shortlist(index, question), key=lambda evidence: -evidence.log_odds)
    return [evidence for evidence in ranked if evidence.log_odds > ranked[0].log_odds - TIE]


def shortlist(index: Index, question: str) -> list[Evidence]:
    (asked,) = index.encoder.read([question])
    if not asked.words:
        return []
    text_scale, word_scale = np.divide(DEFAULT_DISTANCES, index.manifest["distances"])
    rows, cosines = index.nearest(asked.vector, 1 + NEIGHBOURS)
    similarities = 1 - (1 - cosines) * text_scale
    crowding = float(similarities[1:].sum() / NEIGHBOURS)
    threads = [index.thread(row) for row in rows[:SHORTLIST]]
    titles = index.encoder.read([thread.title for thread in threads])
    return [
        Evidence(thread, float(similarity), _weakest_word(asked, title, thread, word_scale), crowding)
        for thread, title, similarity in zip(threads, titles, similarities, strict=False)
    ]


def probe_distances(encoder: ExportedEncoder) -> tuple[float, float]:
    """The mean cosine distance between the probes, and from a word of one to the nearest word of another."""
    pairs = list(permutations(encoder.read(PROBES), 2))
    texts = np.mean([1 - one.vector @ other.vector for one, other in pairs])
    words = np.mean([_word_distances(one, other).mean() for one, other in pairs])
    return max(float(texts), 1e-6), max(float(words), 1e-6)


def _word_distances(asked: Reading, title: Reading) -> np.ndarray:
    return 1 - (asked.word_vectors @ title.word_vectors.T).max(axis=1, initial=-1)


def _weakest_word(asked: Reading, title: Reading, thread: StoredThread, scale: float) -> float:
    """How near the title comes to the word that it meets least. A word that the thread uses is half as far."""
    text = "\n".join([thread.title, thread.body, *(plain_text(answer.body) for answer in thread.answers)]).lower()
    used = set(stems(set(WORD.findall(text))))
    subject, others = [], []
    for word, known, distance in zip(asked.words, asked.known, _word_distances(asked, title) * scale, strict=True):
        if not known and word.lower() not in text:
            return -1.0  # All the words that the encoder cannot spell look alike to it.
        if is_stop_word(word) or plain_word(word) in FILLERS:
            others.append(distance)
        else:
            subject.append(distance / 2 if used.issuperset(stems([word])) else distance)
    return float(1 - max(subject or others))
