"""Match units with other versions of the same text: another split into sentences, or an earlier revision."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from voicear_text.unit import Unit

_WORD = re.compile(r"[^\W_]+")
_LINK_TARGET = re.compile(r"\]\([^()\s]*\)|\]\[\d+\]|</?[a-z]+>")


def locate(sentences: Sequence[str], units: Sequence[Unit]) -> list[int | None]:
    """Find the unit that holds most of each sentence, or None if no unit holds a third of it.

    The sentences are in the answer's order, which decides between units that repeat each other.
    """
    holders: defaultdict[tuple[str, ...], list[int]] = defaultdict(list)
    wordings = [_words(unit.source or unit.text) for unit in units]
    for index, words in enumerate(wordings):
        for gram in {*pairwise(words), *zip(words, strict=True)}:
            holders[gram].append(index)
    found: list[int | None] = []
    position = 0
    for sentence in sentences:
        grams = _grams(words := _words(sentence))
        shared = Counter(index for gram in grams for index in holders.get(gram, ()))
        exact = [i for i in (position, position + 1) if i in shared and wordings[i] == words]
        fits = {i: (count, i >= position, i in exact, -abs(i - position)) for i, count in shared.items()}
        best = max(fits, key=fits.__getitem__, default=None)
        if best is None or 3 * shared[best] < len(grams):
            found.append(None)
        else:
            found.append(position := best)
    return found


def mark_edited(units: Sequence[Unit], original: str) -> list[Unit]:
    """Mark the units of which the answer's first revision held less than half."""
    words = _words(_LINK_TARGET.sub(" ", original))
    known = {*pairwise(words), *zip(words, strict=True)}
    marked = []
    for unit in units:
        grams = _grams(_words(unit.source))
        is_new = 2 * len(grams & known) < len(grams)
        marked.append(replace(unit, marks=unit.marks | {"edited"}) if is_new else unit)
    return marked


def _words(text: str) -> list[str]:
    return _WORD.findall(text.lower())


def _grams(words: list[str]) -> set[tuple[str, ...]]:
    return set(pairwise(words)) or set(zip(words, strict=True))
