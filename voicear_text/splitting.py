"""An answer's way to speech: blocks, then spoken sentences, then readable units."""

from voicear_text.errors import VoicearError
from voicear_text.joining.passages import speak_blocks
from voicear_text.joining.units import join_passages
from voicear_text.overlap import mark_edited
from voicear_text.reading.blocks import read_blocks
from voicear_text.speech import to_speech
from voicear_text.unit import Unit

MAX_ANSWER_CHARS = 200_000


def split_units(answer: str, original: str | None = None, remove_brackets: bool = False) -> list[Unit]:
    """Split an answer in HTML, Markdown or plain text into speakable units, in the answer's order.

    `original` is the answer's first revision; units that it lacks are marked "edited".
    `remove_brackets` drops all that stands in round brackets, as Filice et al. did; it can change the meaning.
    Raises `VoicearError` past `MAX_ANSWER_CHARS` or the limit on nesting.
    """
    _check_size(answer)
    units = join_passages(speak_blocks(*read_blocks(answer), remove_brackets))
    return mark_edited(units, original) if original else units


def speak(text: str) -> str:
    """Return one sentence or title as it is spoken, or "" if it holds nothing speakable."""
    _check_size(text)
    blocks, inserts = read_blocks(text)
    return " ".join(filter(None, (to_speech(inserts.spoken(block.text)).text for block in blocks)))


def _check_size(text: str) -> None:
    if len(text) > MAX_ANSWER_CHARS:
        raise VoicearError(f"the text has {len(text):,} characters; the limit is {MAX_ANSWER_CHARS:,}")
