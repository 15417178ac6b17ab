"""What the calibration weighs: the two judges' verdicts, and how nearly the words meet."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from voicear_models.asking.matching.judge import Judge
from voicear_models.asking.matching.tokens import as_heard, with_passage
from voicear_models.retrieval.exported import ExportedEncoder, Reading
from voicear_models.retrieval.words import WORD, is_stop_word, stems

JUDGES = ("titles", "passages")
TITLE_SIGNS = ("title_partly", "title_fully", "cosine", "question_met", "title_met", "words_in_title")
PASSAGE_SIGNS = ("passage_partly", "passage_fully", "passage_cosine", "words_in_passage", "best_fully")


class Signs:
    def __init__(self, checkpoint: Path, encoder: ExportedEncoder) -> None:
        self.titles, self.passages = (Judge.load(checkpoint / name) for name in JUDGES)
        self.encoder = encoder

    def of_titles(self, question: str, titles: Sequence[str]) -> np.ndarray:
        """One row of `TITLE_SIGNS` for each title."""
        question, titles = as_heard(question), [as_heard(title) for title in titles]
        asked, *readings = self.encoder.read([question, *titles])
        likeness = [
            (asked.vector @ known.vector, _least_met(asked, known), _least_met(known, asked), _share(question, title))
            for title, known in zip(titles, readings, strict=True)
        ]
        return np.hstack([self.titles([(question, title) for title in titles]), np.reshape(likeness, (-1, 4))])

    def of_passages(self, question: str, pairs: Sequence[tuple[str, str]], of_titles: np.ndarray) -> np.ndarray:
        """For each title and passage, its title's row of signs and then `PASSAGE_SIGNS`."""
        question, texts = as_heard(question), [with_passage(*pair) for pair in pairs]
        logits = self.passages([(question, text) for text in texts])
        best = np.maximum(logits[:, 1], of_titles[:, TITLE_SIGNS.index("title_fully")])
        vectors = self.encoder.encode([question, *texts], "query")
        return np.column_stack(
            [of_titles, logits, vectors[1:] @ vectors[0], [_share(question, text) for text in texts], best]
        )


def _share(question: str, text: str) -> float:
    asked = set(stems(WORD.findall(question)))
    return len(asked.intersection(stems(WORD.findall(text)))) / max(len(asked), 1)


def _least_met(one: Reading, other: Reading) -> float:
    """How near `other` comes to the subject word of `one` that it meets least."""
    nearest = (one.word_vectors @ other.word_vectors.T).max(axis=1, initial=0)
    return float(
        min((near for word, near in zip(one.words, nearest, strict=True) if not is_stop_word(word)), default=0)
    )
