"""What an assistant gets back for one utterance."""

import re
from dataclasses import dataclass
from typing import Any

from voicear_models.reformulating.result import Reformulation

_CREATIVE_COMMONS = re.compile(r"CC[ -](BY(?:-NC)?(?:-SA|-ND)?)(?:[ -](\d\.\d))?", re.IGNORECASE)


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
    speech: str = ""

    @classmethod
    def saying(cls, speech: str, **fields: Any) -> "Reply":
        """A reply that reads out no answer."""
        return cls("", 0, False, [], speech=speech, **fields)

    @property
    def license_url(self) -> str | None:
        """Of a Creative Commons licence. Without a version, it is the page that lists them."""
        if not (found := _CREATIVE_COMMONS.fullmatch(self.license or "")):
            return None
        return "https://creativecommons.org/licenses/" + (f"{found[1].lower()}/{found[2]}/" if found[2] else "")

    @property
    def credit(self) -> str:
        """What a licence asks to be shown with the text, on one line. It is empty if there is no text."""
        if not self.text:
            return ""
        by, link = f" by {self.author}" if self.author else "", f", {self.url}" if self.url else ""
        terms = f" ({', '.join(filter(None, (self.license, self.license_url)))})" if self.license else ""
        return " ".join(f'shortened from the answer{by} to "{self.matched_question}"{link}{terms}'.split())
