"""The readable unit: the smallest piece of an answer that can be chosen and read out."""

from dataclasses import dataclass

MAX_WORDS = 55
"""The length of a spoken answer, unless the caller sets another."""

MARKS = (
    "bold",
    "italic",
    "quote",
    "list",
    "heading",
    "code",
    "link",
    "edited",  # not in the answer's first revision
    "block_start",  # opens a paragraph, list or other block
    "lead_in",  # announces something that is not in the unit, such as a code block or an image
    "incomplete",  # a formula, code or image that the sentence needs was dropped from it
    "step",  # comes from an item of a numbered list
)


def count_words(text: str) -> int:
    """Count the words of spoken text, in which symbols are already spelled out."""
    return len(text.split())


@dataclass(frozen=True)
class Unit:
    """One or a few sentences that belong together."""

    text: str
    """The unit as spoken."""
    marks: frozenset[str] = frozenset()
    """What the answer's structure says about the unit: some of `MARKS`."""
    source: str = ""
    """The visible text, before it was cleaned and its symbols spelled out."""

    @property
    def words(self) -> int:
        return count_words(self.text)
