from .reading.plain import plain_text as plain_text
from .splitting import MAX_ANSWER_CHARS as MAX_ANSWER_CHARS
from .splitting import speak as speak
from .splitting import split_units as split_units
from .unit import MARKS as MARKS
from .unit import MAX_WORDS as MAX_WORDS
from .unit import Unit as Unit
from .unit import count_words as count_words
