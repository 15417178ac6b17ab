"""HTML, Markdown or plain text to speakable, readable units."""

from voicear_text.plain import plain_text
from voicear_text.splitting import MAX_ANSWER_CHARS, speak, split_units
from voicear_text.unit import MARKS, Unit, count_words

__all__ = ["MARKS", "MAX_ANSWER_CHARS", "Unit", "count_words", "plain_text", "speak", "split_units"]
