"""From a question to one of three outcomes: a short, credited answer; an offer of the nearest question; or neither."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from voicear_models.asking import speech
from voicear_models.asking.conversation import Conversation
from voicear_models.asking.index import Index
from voicear_models.asking.matching.matcher import Matcher
from voicear_models.asking.outcome import Outcome
from voicear_models.asking.reading import Match, Place, Reader, Reading, places
from voicear_models.asking.reply import Reply
from voicear_models.asking.search import search
from voicear_models.asking.utterance import question_in, without_link
from voicear_models.reformulating.reformulator import Reformulator, check_request
from voicear_models.retrieval.words import WORD
from voicear_text import MAX_WORDS
from voicear_text.errors import VoicearError

PASSAGES = (3, 2, 2, 1, 1, 1)  # How many are judged of each thread that the search puts forward.
# The matcher does not see the search's order, so each place down multiplies its odds. Chosen on validation questions.
PLACE_ODDS = 0.78
CONTESTED = 0.7  # Needed beside a better match that is a near miss: what else comes up then is seldom right.
READINGS = 3
LIKELY_GOOD = 0.6  # What the critic can be hoped to say of the next reading. One is tried only if it would then win.
EXAMPLES = 3


@dataclass(frozen=True)
class Coverage:
    """What an index can be asked about: the number of questions in each source, and a few that it answers."""

    sources: dict[str, int]
    examples: list[str]


class Answerer:
    """Answers questions from an index. One instance may serve many threads."""

    def __init__(
        self,
        index: Index,
        reformulator: Reformulator,
        min_confidence: float | None = None,
        matcher: Matcher | None = None,
    ) -> None:
        if min_confidence is not None and not 0 <= min_confidence <= 1:
            raise VoicearError(f"the least confidence must be from 0 to 1, not {min_confidence}")
        self.index, self.reformulator, self.matcher = index, reformulator, matcher or Matcher.from_pretrained()
        self.min_confidence = self.matcher.min_confidence if min_confidence is None else min_confidence

    @classmethod
    def from_index(
        cls,
        path: str | os.PathLike[str],
        model: Reformulator | str | os.PathLike[str] | None = None,
        min_confidence: float | None = None,
        matcher: Matcher | str | os.PathLike[str] | None = None,
    ) -> "Answerer":
        """
        Args:
            path: a folder that `voicear index` wrote.
            model: a `Reformulator`, or a name for `Reformulator.from_pretrained`.
            min_confidence: be sure only from here up. Higher gives fewer wrong answers, and fewer answers.
            matcher: a `Matcher`, or its folder or Hub id.
        """
        index = Index(path)
        reformulator = model if isinstance(model, Reformulator) else Reformulator.from_pretrained(model)
        matcher = matcher if isinstance(matcher, Matcher) else Matcher.from_pretrained(matcher)
        return cls(index, reformulator, min_confidence, matcher)

    @cached_property
    def coverage(self) -> Coverage:
        """The examples are short questions, from places spread over the index."""
        size, examples = len(self.index), []
        for share in range(EXAMPLES):
            start = share * size // EXAMPLES
            threads = map(self.index.thread, range(start, min(start + 50, (share + 1) * size // EXAMPLES)))
            titles = [thread.title for thread in threads if thread.cut(1).passages]
            examples += sorted(titles, key=lambda title: not (title.endswith("?") and len(title.split()) <= 10))[:1]
        return Coverage(self.index.sources, examples)

    def conversation(self, max_words: int = MAX_WORDS, single: bool = False) -> Conversation:
        """A new conversation, for one listener."""
        return Conversation(Reader(self.reformulator, max_words, single), self.consider, self.index.encoder)

    def __call__(self, question: str, max_words: int = MAX_WORDS, single: bool = False) -> Reply:
        check_request(question, "", max_words)
        question, is_fragment = without_link(question_in(question))
        if is_fragment:
            return Reply.saying(speech.NO_SUBJECT, reason="the question is a fragment")
        return self.consider(question, Reader(self.reformulator, max_words, single)).reply

    def matches(self, question: str) -> list[Match]:
        """The judged threads, the likeliest first."""
        if not WORD.search(question):
            return []
        found = search(self.index, question, len(PASSAGES))
        judged = [one.passages[:count] for one, count in zip(found, PASSAGES, strict=False)]
        candidates = [(one.questions[0], [text for _, text in own]) for one, own in zip(found, judged, strict=True)]
        matches = []
        for place, (one, own, verdict) in enumerate(
            zip(found, judged, self.matcher(question, candidates), strict=True)
        ):
            weighted = verdict.right * PLACE_ODDS ** (place - 1)
            confidence = round(weighted / (weighted + 1 - verdict.right), 4)
            passages = list(zip(own, verdict.answers, strict=True))
            matches.append(Match(one.thread, one.questions[0], confidence, verdict.same, passages, verdict.conflict))
        return sorted(matches, key=lambda match: -match.confidence)

    def consider(self, question: str, reader: Reader) -> Outcome:
        matches = self.matches(question)
        least = max(self.min_confidence, CONTESTED) if matches and matches[0].conflict else self.min_confidence
        sure = [match for match in matches if match.confidence >= least and not match.conflict]
        options = tuple(sorted(self._places(question, sure), key=lambda place: -place.promise))
        if readings := self._read(options, reader):
            best = max(readings, key=lambda reading: (self._is_sure(reading), reading.worth))
            if self._is_sure(best):
                return Outcome(best.reply, best, options)
            title, reason = best.place.thread.title, "the critic rejects what could be read"
            reply = Reply.saying(speech.hesitating(title), offer=title, confidence=best.reply.confidence, reason=reason)
            return Outcome(reply, options=(best.place, *(place for place in options if place is not best.place)))
        offered = self._offer(question, [match for match in matches if match not in sure])
        if sure and not offered.options:
            thread, reason = sure[0].thread, "the matching question has no answer that can be spoken"
            found = {"matched_question": thread.title, "url": thread.url or None, "confidence": sure[0].confidence}
            return Outcome(Reply.saying(speech.unanswered(thread.title), reason=reason, **found))
        return offered

    def _read(self, options: Sequence[Place], reader: Reader) -> list[Reading]:
        readings: list[Reading] = []
        for place in options:
            hope = LIKELY_GOOD * place.promise
            if len(readings) == READINGS or any(one.worth >= hope and self._is_sure(one) for one in readings):
                break
            readings += filter(None, [reader.read(place)])
        return readings

    def _is_sure(self, reading: Reading) -> bool:
        """A match that is only just sure needs a reply that clearly answers."""
        chance = reading.reply.confidence * reading.verdict.answers
        return reading.verdict.accepted and chance >= min(self.min_confidence, self.matcher.min_confidence)

    def _offer(self, question: str, matches: list[Match]) -> Outcome:
        confidence = matches[0].confidence if matches and not matches[0].conflict else 0.0
        near = (match for match in matches if match.confidence >= self.matcher.min_offer and match.thread.passages)
        if not (match := next(near, None)):
            return Outcome(Reply.saying(speech.UNKNOWN, confidence=confidence, reason="no good match"))
        title = match.thread.title
        reason = (
            f"no sure match, as the nearest question differs in its {match.conflict}"
            if match.conflict
            else "no sure match"
        )
        # Whoever takes up the offer has asked the thread's own question.
        options = tuple(self._places(title, [replace(match, title=title, same=1.0)]))
        return Outcome(
            Reply.saying(speech.offering(title), offer=title, confidence=confidence, reason=reason), options=options
        )

    def _places(self, question: str, matches: list[Match]) -> Iterator[Place]:
        for match in matches:
            yield from places(question, match, list(self.index.with_originals(match.thread)))
