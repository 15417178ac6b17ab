"""From a question to a short, credited answer, or to silence: match a thread, choose its answer, reformulate it."""

import os
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

import numpy as np

from voicear_models.asking.conversation import Conversation
from voicear_models.asking.index import Index, StoredAnswer
from voicear_models.asking.matching import MIN_CONFIDENCE, best_matches
from voicear_models.asking.reply import UNKNOWN, Reply
from voicear_models.reformulating.candidates import is_speakable
from voicear_models.reformulating.reformulator import Reformulator, check_request
from voicear_text import MAX_WORDS, speak, split_units
from voicear_text.errors import VoicearError


@dataclass(frozen=True)
class Coverage:
    """What an index can be asked about: the number of questions in each source, and a few that it answers."""

    sources: dict[str, int]
    examples: list[str]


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

    @cached_property
    def coverage(self) -> Coverage:
        counts = np.bincount(self.index.rows[:, 0]).tolist()
        titles = (thread.title for thread in self.index if any(map(_is_speakable, thread.answers)))
        return Coverage(dict(zip(self.index.sites, counts, strict=True)), list(islice(titles, 3)))

    def conversation(self, max_words: int = MAX_WORDS, single: bool = False) -> Conversation:
        """A new conversation, for one listener."""
        return Conversation(self, max_words, single)

    def __call__(self, question: str, max_words: int = MAX_WORDS, single: bool = False) -> Reply:
        check_request(question, "", max_words)
        matches = best_matches(self.index, question)
        good = [match for match in matches if match.confidence >= self.min_confidence]
        for match in good:
            for thread in self.index.with_originals(match.thread):
                for answer in filter(_is_speakable, thread.answers):
                    spoken = self.reformulator(thread.title, answer.body, max_words, single, answer.original)
                    if spoken.text:
                        credit = {"url": answer.url, "author": answer.author, "license": answer.license}
                        found = {"matched_question": thread.title, "confidence": match.confidence}
                        return Reply(**vars(spoken), **credit, **found, speech=spoken.text)
        confidence = matches[0].confidence if matches else 0.0
        if good:
            thread = good[0].thread
            return Reply.saying(UNKNOWN, matched_question=thread.title, url=thread.url, confidence=confidence)
        if confidence >= self.min_confidence / 10:
            title = matches[0].thread.title
            speech = f"The nearest question I know is: {speak(title)} Shall I read its answer?"
            return Reply.saying(speech, offer=title, confidence=confidence)
        return Reply.saying(UNKNOWN, confidence=confidence)


def _is_speakable(answer: StoredAnswer) -> bool:
    """An answer that only points at its code, formula or picture says nothing to a listener."""
    try:
        units = split_units(answer.body)
    except VoicearError:  # Over the limit of size.
        return False
    return any(is_speakable(unit) and "incomplete" not in unit.marks for unit in units)
