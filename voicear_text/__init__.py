"""HTML, Markdown or plain text to speakable, readable units."""

from voicear_text.plain import plain_text
from voicear_text.unit import MARKS, Unit, count_words

__all__ = ["MARKS", "Unit", "count_words", "plain_text"]
