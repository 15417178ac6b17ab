"""A reply, with what a conversation needs to go on from it."""

from dataclasses import dataclass

from voicear_models.asking.reading import Place, Reading
from voicear_models.asking.reply import Reply


@dataclass(frozen=True)
class Outcome:
    """`reading` is what was read out, if anything. `options` are the places that answer the question or the offer."""

    reply: Reply
    reading: Reading | None = None
    options: tuple[Place, ...] = ()
