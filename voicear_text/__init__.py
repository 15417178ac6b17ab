"""HTML, Markdown or plain text to speakable, readable units."""

from typing import TYPE_CHECKING

from voicear_text.lazy import lazy_names
from voicear_text.unit import MARKS, Unit, count_words

__all__ = ["MARKS", "MAX_ANSWER_CHARS", "Unit", "count_words", "plain_text", "speak", "split_units"]

if TYPE_CHECKING:
    from voicear_text.plain import plain_text
    from voicear_text.splitting import MAX_ANSWER_CHARS, speak, split_units
else:
    __getattr__ = lazy_names(
        __name__,
        {"MAX_ANSWER_CHARS": "splitting", "plain_text": "plain", "speak": "splitting", "split_units": "splitting"},
    )
