"""Recognise a post and its sentences without storing their text.

Shipped labels depend on every detail here, so nothing is borrowed from the text pipeline, which is free to change.
"""

import hashlib
import html
import re
import zlib
from collections.abc import Sequence
from itertools import chain

from rapidfuzz import fuzz

TAG = re.compile(r"</?[a-zA-Z!][^<>]*>")
LETTER = re.compile(r"[^\W_]")
HASH_DIGITS = 5


def digest(text: str) -> str:
    """Of letters and digits alone: an edit to markup, spacing, punctuation or case leaves it as it was."""
    return hashlib.sha256(_letters(text).casefold().encode()).hexdigest()[:10]


def visible(post: str) -> str:
    return html.unescape(TAG.sub("", post))


def fingerprint_sentences(sentences: Sequence[str], text: str) -> list[str]:
    """Each is a hash and a length, in hexadecimal, of the stretch of `text` that is most like the sentence."""
    letters = _letters(text)
    stretches = []
    for sentence in map(_letters, sentences):
        if sentence not in letters and (match := fuzz.partial_ratio_alignment(sentence, letters)):
            sentence = letters[match.dest_start : match.dest_end]
        stretches.append(sentence)
    return [f"{_hash(stretch):0{HASH_DIGITS}x}{len(stretch):x}" for stretch in stretches]


def find_sentences(fingerprints: Sequence[str], text: str) -> list[str]:
    """The stretch of `text` that has each fingerprint, sought from the end of the one before; "" if there is none."""
    letters, places = _letters(text), [match.start() for match in LETTER.finditer(text)]
    sentences, cursor = [], 0
    for fingerprint in fingerprints:
        wanted, length = int(fingerprint[:HASH_DIGITS], 16), int(fingerprint[HASH_DIGITS:], 16)
        starts = range(len(letters) - length + 1 if length else 0)
        ahead = chain(starts[cursor:], starts[:cursor])
        start = next((start for start in ahead if _hash(letters[start : start + length]) == wanted), None)
        if start is None:
            sentences.append("")
        else:
            cursor = start + length
            sentences.append(text[places[start] : places[cursor - 1] + 1])
    return sentences


def _letters(text: str) -> str:
    return "".join(LETTER.findall(text))


def _hash(letters: str) -> int:
    return zlib.crc32(letters.encode()) % 16**HASH_DIGITS
