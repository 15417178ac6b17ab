"""One listener's turns: questions, follow-ups, and the requests that refer to the last reply."""

from collections.abc import Callable
from dataclasses import replace

from voicear_models.asking import speech
from voicear_models.asking.follow_ups import leans_on_last, with_fragment, with_subject
from voicear_models.asking.outcome import Outcome
from voicear_models.asking.reading import Place, Reader, Reading, with_title
from voicear_models.asking.reply import Reply
from voicear_models.asking.utterance import Request, question_in, request_in, without_link
from voicear_models.reformulating.reformulator import check_request
from voicear_models.retrieval.exported import ExportedEncoder
from voicear_models.retrieval.words import WORD, stems

_NO_SUBJECT = Outcome(Reply.saying(speech.NO_SUBJECT, reason="the question is a fragment"))


class Conversation:
    """Call it with each utterance. The same utterances give the same replies, and `copy.copy` forks it."""

    def __init__(self, reader: Reader, consider: Callable[[str, Reader], Outcome], encoder: ExportedEncoder) -> None:
        self._reader, self._consider, self._encoder = reader, consider, encoder
        self._question: str | None = None
        self._last = Reply.saying(speech.NOTHING_YET)
        self._reading: Reading | None = None
        self._options: tuple[Place, ...] = ()

    def __call__(self, utterance: str) -> Reply:
        check_request(utterance, "", self._reader.max_words)
        request = request_in(utterance)
        self._last = self._follow(request) if request else self._ask(question_in(utterance))
        return self._last

    def _ask(self, said: str) -> Reply:
        question, is_fragment = without_link(said)
        if is_fragment:
            guesses = with_fragment(question, self._question, self._encoder) if self._question else []
            outcome = self._completed(guesses, needed=question)
        elif self._question and leans_on_last(question):
            title = self._reading.place.thread.title if self._reading else self._question
            outcome = self._completed(with_subject(question, self._question, title), needed="")
        else:
            self._question, outcome = question, self._consider(question, self._reader)
        self._reading, self._options = None, outcome.options
        return self._hear(outcome.reading) if outcome.reading else outcome.reply

    def _completed(self, guesses: list[str], needed: str) -> Outcome:
        """A completion is a guess, so the reply must hold the `needed` words, and names its question."""
        unsure = []
        for question in guesses:
            outcome = self._consider(question, self._reader)
            heard = f"{outcome.reading.place.match.title} {outcome.reply.text}" if outcome.reading else ""
            if outcome.reading and set(stems(WORD.findall(needed))) <= set(stems(WORD.findall(heard))):
                self._question = question
                return replace(outcome, reading=with_title(outcome.reading))
            unsure.append(Outcome(Reply.saying(speech.UNKNOWN, reason="no good match")) if heard else outcome)
        return unsure[0] if unsure else _NO_SUBJECT

    def _follow(self, request: Request) -> Reply:
        if request == "again":
            return self._last
        if self._last.offer and request in ("yes", "more"):
            return self._read_next(speech.unanswered(self._last.offer), accepted_only=False)
        if self._last.offer:
            self._options = ()
        if request in ("yes", "no", "stop", "thanks"):
            return Reply.saying(speech.WELCOME if request == "thanks" else speech.OKAY)
        if self._reading is None:
            return Reply.saying(speech.NOTHING_YET)
        if request == "another":
            return self._read_next(speech.NO_OTHER, accepted_only=True)
        if request == "more":
            more = self._reader.read_on(self._reading)
            return self._hear(more) if more else Reply.saying(speech.NO_MORE)
        place, reply = self._reading.place, self._reading.reply
        credit = {"url": reply.url, "author": reply.author, "license": reply.license}
        return Reply.saying(speech.source(place.thread, place.answer), **credit)

    def _read_next(self, otherwise: str, accepted_only: bool) -> Reply:
        """One that the critic rejects is offered, not read."""
        while self._options:
            if reading := self._reader.read(self._options[0]):
                if accepted_only and not reading.verdict.accepted:
                    return Reply.saying(speech.ANOTHER_UNSURE, offer=reading.place.thread.title)
                return self._hear(reading)
            self._options = self._options[1:]
        return Reply.saying(otherwise)

    def _hear(self, reading: Reading) -> Reply:
        self._reading = reading
        self._options = tuple(place for place in self._options if place.answer != reading.place.answer)
        return reading.reply
