"""One listener's turns: questions, and the few requests that refer to the last reply."""

from typing import TYPE_CHECKING

from voicear_models.asking.reply import Reply

if TYPE_CHECKING:
    from voicear_models.asking.answerer import Answerer


class Conversation:
    """Call it with each utterance. The same utterances always give the same replies."""

    def __init__(self, answerer: "Answerer", max_words: int, single: bool) -> None:
        self.answerer, self.max_words, self.single = answerer, max_words, single
        self._last = Reply.saying("I haven't said anything yet.")

    def __call__(self, utterance: str) -> Reply:
        said = utterance.lower().strip(" .?!")
        if said == "who said that" and self._last.author:
            return Reply.saying(f"That was {self._last.author}.")
        if said == "no" and self._last.offer:
            self._last = Reply.saying("Okay.")
        elif said != "say that again":
            question = self._last.offer if said == "yes" and self._last.offer else utterance
            self._last = self.answerer(question, self.max_words, self.single)
        return self._last
