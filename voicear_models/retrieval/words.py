"""The words that carry a text's subject, and their stems."""

import re
from collections.abc import Iterable

from Stemmer import Stemmer

from voicear_text.lexical import STOP_WORDS

WORD = re.compile(r"\w+(?:['’]\w+)?")
# As `plain_word` leaves them, which is also how speech recognition often writes them.
_CONTRACTIONS = """
    arent cannot cant couldnt didnt doesnt dont hasnt havent heres hows im isnt ive lets shouldnt thats theres theyre
    wasnt werent weve whats whens wheres whos whys wont wouldnt youre youve
"""
_STOP_WORDS = STOP_WORDS | set(_CONTRACTIONS.split())


def plain_word(word: str) -> str:
    return word.lower().replace("'", "").replace("’", "")


def is_stop_word(word: str) -> bool:
    return plain_word(word) in _STOP_WORDS


def stems(words: Iterable[str]) -> list[str]:
    """The stems of the words that are not stop words."""
    # A stemmer cannot be shared between threads, and making one costs nothing.
    return Stemmer("english", 0).stemWords([word for word in map(plain_word, words) if word not in _STOP_WORDS])
