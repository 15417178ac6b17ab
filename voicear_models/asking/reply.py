"""What an assistant gets back for one utterance."""

from dataclasses import dataclass
from typing import Any

from voicear_models.reformulating.result import Reformulation

UNKNOWN = "Sorry, I don't know the answer to that."


@dataclass(frozen=True)
class Reply(Reformulation):
    """`speech` is the whole utterance, and is never empty.

    A sure match has `text` and `matched_question`. A near one has only `offer`, the nearest question. An absent one has
    neither. `url`, `author` and `license` are None where the source does not give them.
    """

    matched_question: str | None = None
    url: str | None = None
    author: str | None = None
    license: str | None = None
    confidence: float = 0.0
    offer: str | None = None
    speech: str = UNKNOWN

    @classmethod
    def saying(cls, speech: str, **fields: Any) -> "Reply":
        """A reply that reads out no answer."""
        return cls("", 0, False, [], speech=speech, **fields)

    @property
    def credit(self) -> str:
        """What the licence asks to be shown with the text, on one line. It is empty if there is no text."""
        if not self.text:
            return ""
        return f"shortened from {self.matched_question!r}, answered by {self.author} ({self.license}): {self.url}"
