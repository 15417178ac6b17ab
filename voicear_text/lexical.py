"""Tokens, part-of-speech tags and lemmas of English text. Tags and lemmas need the `lexical` extra."""

import re
from collections.abc import Callable, Sequence
from functools import cache, lru_cache, partial
from importlib.machinery import SourceFileLoader
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType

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
    return [found for _, found in _tagger()(list(tokens))]


def lemmatize(tokens: Sequence[str]) -> list[str]:
    """Give each token its dictionary form, in lower case."""
    lemma = _lemmatizer()
    return [lemma(token.lower()).lower() if token else token for token in tokens]


def pos_group(tag: str) -> str:
    """Name the group of a Penn tag: "noun", "verb", "adjective", "adverb" or "other"."""
    return _POS_GROUPS.get(tag[:2], "other")


@cache
def _tagger() -> Callable[[list[str]], list[list[str]]]:
    """TextBlob's pattern tagger, loaded from its file: importing the package would spend seconds on NLTK."""
    with needs_extra("lexical"):
        package = find_spec("textblob")
        if package is None or package.origin is None:
            raise ModuleNotFoundError(name="textblob")
    folder = Path(package.origin).parent
    pattern = ModuleType("pattern_tagger")
    SourceFileLoader(pattern.__name__, str(folder / "_text.py")).exec_module(pattern)
    rows = map(str.split, (folder / "en" / "en-lexicon.txt").read_text(encoding="utf-8").splitlines())
    return partial(pattern.find_tags, lexicon={row[0]: row[1] for row in rows if row and row[0] != ";;;"})


@cache
def _lemmatizer() -> Callable[[str], str]:
    with needs_extra("lexical"):
        import simplemma

    return lru_cache(maxsize=1 << 17)(partial(simplemma.lemmatize, lang="en"))
