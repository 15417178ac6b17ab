"""From a matched thread to words: which answer or passage to read, and how it may open."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from voicear_models.asking import speech
from voicear_models.asking.matching.conflicts import numbers_in
from voicear_models.asking.passages import readable_units
from voicear_models.asking.reply import Reply
from voicear_models.asking.threads import Passage, StoredAnswer, StoredThread
from voicear_models.asking.utterance import wants_yes_or_no
from voicear_models.reformulating.candidates import is_speakable
from voicear_models.reformulating.critic.critic import Verdict
from voicear_models.reformulating.reformulator import MAX_UNITS, Reformulator
from voicear_models.reformulating.result import Reformulation, ScoredUnit
from voicear_models.retrieval.words import WORD, stems
from voicear_text import Unit, count_words
from voicear_text.cohesion import leans_back
from voicear_text.speech import capitalize

LIKELY = 0.5
# These two were chosen by ear, on validation questions.
VOTE_SHARE = 0.85  # An answer's promise, beside that of the one above it in the votes.
AROUND = 2  # The units on each side of a passage from which a critic may also make its reply.

_UNCHALLENGED = Verdict(good=1, answers=1, clean=1, misleads=0, accepted=True)
_SENTENCE_END = re.compile(r'[.!?]"? (?="?[A-Z])')
_VERDICT = re.compile(
    r"(?:(?:(?:the )?(?:short|simple|quick) answer(?: is)?|the answer is|in short|in a word|basically|well|generally)"
    r"[:,]? )?\"?(?:yes and no|yes|no|nope|yep|yeah|not really|not at all|absolutely(?: not)?|definitely(?: not)?"
    r"|certainly(?: not)?|of course(?: not)?|sure)"
    r"(?:,? (?:it|they|you|there|that)(?:'s| (?:is|are|can|do|does|will|should))(?: ?not|n?'t)?)?"
    r"\"?(?:[.!]+\"?(?: |$)|[,:;] (?:but |and )?| [-–—] )",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Match:
    """
    Args:
        title: the thread's phrasing that came nearest.
        same: the chance that it asks the same thing.
        passages: those that were judged, each with the chance that it answers.
    """

    thread: StoredThread
    title: str
    confidence: float
    same: float
    passages: Sequence[tuple[Passage, float]] = ()
    conflict: str | None = None

    @property
    def is_same(self) -> bool:
        """Otherwise the thread asks something else, and answers this question in passing."""
        return self.same >= min(LIKELY, max((chance for _, chance in self.passages), default=0))


@dataclass(frozen=True)
class Place:
    """An answer, or one passage of it, to read for a question."""

    question: str
    match: Match
    thread: StoredThread
    answer: StoredAnswer
    passage: str | None = None
    rank: int = 0
    """The number of answers that come before it."""

    @property
    def promise(self) -> float:
        return self.match.confidence * VOTE_SHARE**self.rank


@dataclass(frozen=True)
class Reading:
    """`heard` are the positions among the answer's `units` that were spoken, and `last` is where it stopped."""

    place: Place
    units: list[Unit]
    heard: frozenset[int]
    last: int
    reply: Reply

    @property
    def verdict(self) -> Verdict:
        """The critic learned from members' posts, and does not overrule an owner's answer."""
        return _UNCHALLENGED if self.place.thread.curated else self.reply.verdict or _UNCHALLENGED

    @property
    def worth(self) -> float:
        return self.place.promise * self.verdict.good


def places(question: str, match: Match, threads: Sequence[StoredThread]) -> Iterator[Place]:
    """Where to look. `threads` are the match's, and those that it was marked as repeating."""
    if match.is_same:
        answers = ((thread, answer) for thread in threads for answer in thread.answers)
        yield from (Place(question, match, *found, rank=rank) for rank, found in enumerate(answers))
        return
    ranked = sorted(match.passages, key=lambda judged: -judged[1])
    for (rank, text), _ in [ranked[0], *(judged for judged in ranked[1:] if judged[1] >= LIKELY)]:
        yield Place(question, match, match.thread, match.thread.answers[rank], text, rank)


@dataclass(frozen=True)
class Reader:
    reformulator: Reformulator
    max_words: int
    single: bool

    def read(self, place: Place) -> Reading | None:
        """None if nothing there can be spoken."""
        units = readable_units(place.answer.body, place.answer.original)[:MAX_UNITS]
        if not (place.match.is_same and wants_yes_or_no(place.question)):
            units = [kept for unit in units if (kept := _without_verdict(unit))] or units * place.match.is_same
        span = range(len(units))
        # An index may have been cut by another version's splitter, so a passage is found by its text.
        inside = [at for at, unit in enumerate(units) if place.passage and unit.text[1:] in place.passage]
        if inside:
            around = AROUND if self.reformulator.critic and not place.thread.curated else 0
            before = max(around, leans_back(units[inside[0]].text))
            span = span[max(0, inside[0] - before) : inside[-1] + 1 + around]
        reading = self._say(place, units, span, frozenset())
        if reading and _needs_title(place, reading.reply.text):
            return with_title(reading)
        return reading

    def read_on(self, reading: Reading) -> Reading | None:
        """What follows the last words that were heard, and after that what was passed over."""
        runs: list[range] = []
        for at in sorted(set(range(len(reading.units))) - reading.heard):
            runs[-1:] = (
                [range(runs[-1].start, at + 1)] if runs and runs[-1].stop == at else [*runs[-1:], range(at, at + 1)]
            )
        runs.sort(key=lambda run: run.stop <= reading.last)
        return next(filter(None, (self._say(reading.place, reading.units, run, reading.heard) for run in runs)), None)

    def _say(self, place: Place, units: list[Unit], span: range, heard: frozenset[int]) -> Reading | None:
        part, thread, answer = units[span.start : span.stop], place.thread, place.answer
        spoken = self._whole(part) if thread.curated and not self.single else None
        spoken = spoken or self.reformulator.choose(_as_written(place.question), part, self.max_words, self.single)
        if not spoken.text:
            return None
        reply = Reply(
            **vars(spoken),
            matched_question=thread.title,
            url=answer.url or None,
            author=answer.author or None,
            license=answer.license or None,
            confidence=place.match.confidence,
            speech=speech.answering(spoken.text, thread, None),
        )
        said = {at: unit for at, unit in zip(span, spoken.units, strict=True) if unit.selected}
        units, heard = list(units), heard.union(said)
        for at, unit in said.items():
            # The sentences of a unit that the limit cut off are still to be heard.
            if end := _SENTENCE_END.search(unit.text, max(unit.spoken[-1][1] - 2, 0)):
                units[at], heard = replace(units[at], text=unit.text[end.end() :]), heard - {at}
        return Reading(place, units, heard, max(said), reply)

    def _whole(self, units: Sequence[Unit]) -> Reformulation | None:
        """An owner's answer that fits is read as it is."""
        text = " ".join(unit.text for unit in units)
        if count_words(text) > self.max_words or not all(map(is_speakable, units)):
            return None
        scored = [ScoredUnit(unit.text, 1.0, True, [[0, len(unit.text)]]) for unit in units]
        return Reformulation(text, count_words(text), False, scored)


def with_title(reading: Reading) -> Reading:
    thread = reading.place.thread
    return replace(
        reading, reply=replace(reading.reply, speech=speech.answering(reading.reply.text, thread, thread.title))
    )


def _without_verdict(unit: Unit) -> Unit | None:
    """A "No." that answered another question would be heard as the answer to this one."""
    if not (verdict := _VERDICT.match(unit.text)):
        return unit
    rest = unit.text[verdict.end() :]
    return replace(unit, text=capitalize(rest)) if WORD.search(rest) else None


def _needs_title(place: Place, text: str) -> bool:
    """Whether the text could be misunderstood by someone who has heard only their own question."""
    asked, known = (set(stems(WORD.findall(one))) for one in (place.question, place.match.title))
    if _VERDICT.match(text):
        return not (asked == known or place.match.same > 0.9) or place.thread is not place.match.thread
    if not place.match.is_same:
        return leans_back(text)
    return bool(numbers_in(place.match.title) - numbers_in(place.question))


def _as_written(question: str) -> str:
    """The reformulator learned from titles."""
    return capitalize(question) + ("" if question.endswith((".", "?", "!")) else "?")
