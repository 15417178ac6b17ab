"""From a question to a short, credited answer, or to silence: match a thread, choose its answer, reformulate it."""

import os
from dataclasses import dataclass

from voicear_models.asking.index import Index, StoredAnswer
from voicear_models.asking.matching import MIN_CONFIDENCE, best_matches
from voicear_models.reformulating.reformulator import Reformulation, Reformulator, check_request
from voicear_models.reformulating.selection import is_speakable
from voicear_text import MAX_WORDS, split_units
from voicear_text.errors import VoicearError


@dataclass(frozen=True)
class Reply(Reformulation):
    """With no good match, `text` is empty and `matched_question` is None.

    If the thread is found but has no answer that can be spoken, `text` is empty and `url` is the question's.
    """

    matched_question: str | None = None
    url: str | None = None
    author: str | None = None
    license: str | None = None
    confidence: float = 0.0

    @property
    def credit(self) -> str:
        """What the licence asks to be shown with the text, on one line."""
        return f"from {self.matched_question!r}, answered by {self.author} ({self.license}): {self.url}"


class Answerer:
    """Answers questions from an index. One instance may serve many threads."""

    def __init__(self, index: Index, reformulator: Reformulator, min_confidence: float | None = None) -> None:
        self.index, self.reformulator = index, reformulator
        self.min_confidence = MIN_CONFIDENCE if min_confidence is None else min_confidence
        if not 0 <= self.min_confidence <= 1:
            raise VoicearError(f"the least confidence must be from 0 to 1, not {min_confidence}")

    @classmethod
    def from_index(
        cls,
        path: str | os.PathLike[str],
        model: Reformulator | str | os.PathLike[str] | None = None,
        min_confidence: float | None = None,
    ) -> "Answerer":
        """
        Args:
            path: a folder that `voicear index` wrote.
            model: a `Reformulator`, or a name for `Reformulator.from_pretrained`.
            min_confidence: stay silent below this. Higher gives fewer wrong answers, and fewer answers.
        """
        index = Index(path)
        reformulator = model if isinstance(model, Reformulator) else Reformulator.from_pretrained(model)
        return cls(index, reformulator, min_confidence)

    @property
    def example_question(self) -> str | None:
        """A title that the index can answer."""
        return next((thread.title for thread in self.index if any(map(_is_speakable, thread.answers))), None)

    def __call__(self, question: str, max_words: int = MAX_WORDS, single: bool = False) -> Reply:
        check_request(question, "", max_words)
        matches = best_matches(self.index, question)
        good = [match for match in matches if match.confidence >= self.min_confidence]
        for match in good:
            for thread in self.index.with_originals(match.thread):
                for answer in filter(_is_speakable, thread.answers):
                    # The answer was written for the thread's question, and the model was trained on titles.
                    spoken = self.reformulator(thread.title, answer.body, max_words, single, answer.original)
                    if spoken.text:
                        credit = thread.title, answer.url, answer.author, answer.license, match.confidence
                        return Reply(spoken.text, spoken.words, spoken.truncated, spoken.units, *credit)
        if good:
            return Reply("", 0, False, [], good[0].thread.title, good[0].thread.url, confidence=good[0].confidence)
        return Reply("", 0, False, [], confidence=matches[0].confidence if matches else 0.0)


def _is_speakable(answer: StoredAnswer) -> bool:
    """An answer that only points at its code, formula or picture says nothing to a listener."""
    try:
        units = split_units(answer.body)
    except VoicearError:  # Over the limit of size.
        return False
    return any(is_speakable(unit) and "incomplete" not in unit.marks for unit in units)
