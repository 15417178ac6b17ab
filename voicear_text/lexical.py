"""Tokens, part-of-speech tags and lemmas of English text. Tags and lemmas need the `lexical` extra."""

import re
from collections.abc import Callable, Sequence
from functools import cache, lru_cache, partial

from voicear_text.errors import needs_extra

_STOP_WORDS = """
    a about above after again against all also am an and any are as at be because been before being below between both
    but by ca can could did do does doing down during each few for from further had has have having he her here hers
    herself him himself his how i if in into is it its itself just may me might more most must my myself no nor not now
    of off on once only or other our ours ourselves out over own same shall she should so some such than that the their
    theirs them themselves then there these they this those through to too under until up us very was we were what when
    where which while who whom whose why will with wo would you your yours yourself yourselves
    n't 's 'd 'll 'm 're 've
"""
STOP_WORDS = frozenset(_STOP_WORDS.split())

_TOKEN = re.compile(
    r"\d+(?:[.,]\d+)+|\w+(?=n't\b)|n't\b|(?<=\w)'(?:s|d|ll|m|re|ve)\b|\w+(?:\+\+|#)?|[^\w\s]",
    re.IGNORECASE,
)
_POS_GROUPS = {"NN": "noun", "VB": "verb", "JJ": "adjective", "RB": "adverb"}


def tokenize(text: str) -> list[str]:
    """Split into words and punctuation, keeping case. Contractions split as in the Penn Treebank: "do", "n't"."""
    return _TOKEN.findall(text.replace("’", "'"))


def tag(tokens: Sequence[str]) -> list[str]:
    """Give each token its Penn Treebank tag."""
    with needs_extra("lexical"):
        from textblob.en import parser

    return [found for _, found in parser.find_tags(list(tokens))]


def lemmatize(tokens: Sequence[str]) -> list[str]:
    """Give each token its dictionary form, in lower case."""
    lemma = _lemmatizer()
    return [lemma(token.lower()).lower() if token else token for token in tokens]


def pos_group(tag: str) -> str:
    """Name the group of a Penn tag: "noun", "verb", "adjective", "adverb" or "other"."""
    return _POS_GROUPS.get(tag[:2], "other")


@cache
def _lemmatizer() -> Callable[[str], str]:
    with needs_extra("lexical"):
        import simplemma

    return lru_cache(maxsize=1 << 17)(partial(simplemma.lemmatize, lang="en"))
