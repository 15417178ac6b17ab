"""Sentences that run into each other, because a line's end or a bracket stood for the full stop."""

import re

from voicear_text.cleaning.gaps import dangles
from voicear_text.lexical import STOP_WORDS

SENTENCE_OPENER = r"(?:Th(?:e|is|ese|ere|ey|en|at)|I[tf]|You|We|She|But|So|When|However|Since|Also|Now|For|In)"

_RUN_ON = re.compile(rf" (?=[A-Z])(?={SENTENCE_OPENER}(?:'\w+|,)? [a-z]{{2}})(?<=[a-z]{{3}} )")
_LEADS_ON = re.compile(
    r"(?:ly|think|know|mean|sure|believe|call|name|title|word|click|select|press|choose|feel|ash)(?:s|e?d)?$"
)


def part_sentences(text: str) -> str:
    """Put a full stop before a capital that can only open a sentence: "it is cold The pipes freeze"."""
    return _RUN_ON.sub(_pause, text)


def _pause(match: re.Match[str]) -> str:
    left = match.string[max(0, match.start() - 40) : match.start()]
    word = left.rpartition(" ")[2]
    ends = word.islower() and word not in STOP_WORDS and not dangles(left) and not _LEADS_ON.search(word)
    return ". " if ends and left.count(" ") > 2 else " "
