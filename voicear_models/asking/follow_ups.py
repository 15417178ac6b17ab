"""Complete a follow-up, such as "and for espresso" or "does it keep", from the question before it."""

import re
from itertools import groupby

from voicear_models.retrieval.exported import ExportedEncoder
from voicear_models.retrieval.words import WORD, is_stop_word, plain_word, stems
from voicear_text.rules import word_set

GUESSES = 2

_PREPOSITIONS = word_set("for in on at with without to from after before during under over by")
_DETERMINERS = word_set("a an the my your our some")
# Words that frame a question and name no subject.
_FRAME = word_set(
    "long much many often best good bad safe ok okay way time last keep make get go use need take put mean work eat "
    "drink store buy cook difference really"
)
_PRONOUN = re.compile(r"\b(?:it|they|them|that|those)\b", re.IGNORECASE)
_EMPTY_IT = re.compile(r"\bit\b.*\b(?:to|that|if|when)\b|\b\w+ that \w+ \w+", re.IGNORECASE)


def leans_on_last(question: str) -> bool:
    """Whether a pronoun is all that the question has for a subject."""
    return bool(_PRONOUN.search(question)) and not _EMPTY_IT.search(question) and len(_subject_words(question)) <= 1


def with_subject(question: str, earlier: str, title: str) -> list[str]:
    """Put in the pronoun's place the earlier question's subject: its longest phrase that the answered title shares."""
    known = set(stems(WORD.findall(title)))
    phrases = [" ".join(words) for words in _phrases(WORD.findall(earlier))]
    subject = max(phrases, key=lambda phrase: len(known.intersection(stems(phrase.split()))), default=None)
    return [_PRONOUN.sub(lambda _: subject, question, count=1)] if subject else []


def with_fragment(fragment: str, earlier: str, encoder: ExportedEncoder) -> list[str]:
    """The fragment takes the place of the phrase after the same preposition, or else of one most like it."""
    new, old = WORD.findall(fragment), WORD.findall(earlier)
    if not stems(new):
        return []
    first, plain = plain_word(new[0]), [plain_word(word) for word in old]
    if first in _PREPOSITIONS and first in plain:
        start = len(plain) - 1 - plain[::-1].index(first)
        ends = (at for at in range(start + 1, len(old)) if is_stop_word(old[at]) and plain[at] not in _DETERMINERS)
        return [" ".join([*old[:start], *new, *old[next(ends, len(old)) :]])]
    if first in _PREPOSITIONS:
        return [" ".join([*old, *new])]
    # Two words are mostly one name, such as "green tea". A longer run may hold a verb.
    runs = ([words, *([word] for word in words if len(words) > 2)] for words in _phrases(old))
    phrases = [" ".join(part) for parts in runs for part in parts]
    thing = " ".join(word for word in new if plain_word(word) not in _DETERMINERS)
    vector, *others = encoder.encode([thing, *phrases], "query")
    ranked = sorted(zip((-float(vector @ other) for other in others), phrases, strict=True))[:GUESSES]
    return [re.sub(rf"\b{re.escape(phrase)}\b", lambda _: thing, " ".join(old), count=1) for _, phrase in ranked]


def _names_something(word: str) -> bool:
    return not (is_stop_word(word) or plain_word(word) in _FRAME)


def _subject_words(question: str) -> list[str]:
    return list(filter(_names_something, WORD.findall(question)))


def _phrases(words: list[str]) -> list[list[str]]:
    return [list(run) for names, run in groupby(words, _names_something) if names]
