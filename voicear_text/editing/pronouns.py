"""Find the phrase that an opening "It" or "They" stands for: the subject of the sentence before it."""

import re

from voicear_text.cohesion import connective_end, leans_back
from voicear_text.lexical import STOP_WORDS
from voicear_text.reading.sentences import sentence_spans
from voicear_text.speech import capitalize

_PRONOUN = re.compile(r"(?:(?P<one>[Ii]t)|[Tt]hey)(?= [a-z]+ )(?!(?: \w+){1,4} (?:that|whether|if|how|to be)\b)")
_SUBJECT = re.compile(
    r"(?P<phrase>(?:(?P<article>[Tt]he|[Aa]n?) )?(?P<words>[\w-]+(?: [\w-]+){0,2}?)) "
    r"(?:(?P<one>is|was|has|does|contains|uses|works|means|comes|makes)|(?P<many>are|were|have|do|contain)|can|will)\b"
)
_ANOTHER_SUBJECT = re.compile(
    r"(?:[,;]|\b(?:but|while|whereas)) (?:and |but )?(?!it |they |which |that )"
    r"(?:\w+ ){1,3}(?:is|are|was|were|has|have|can|cannot|will|do|does)\b"
)
_NAMES_NOTHING = re.compile(
    r"\b(?:one|another|many|much|every\w*|any\w*|some\w+|no\w+|either|neither|yes|answers?|reasons?|problems?|questions?"
    r"|things?|ways?|points?|differences?|idea|issues?|truth|fact|key|trick|results?|following|first|second|last|\w+ly)\b",
    re.IGNORECASE,
)


def antecedent(text: str, start: int, before: str) -> tuple[int, str] | None:
    """If `text[start:]` opens on such a pronoun, its end and the phrase to say in its place."""
    pronoun = _PRONOUN.match(text, start)
    if not pronoun or not leans_back(capitalize(text[start:])):
        return None
    for first, _ in reversed(sentence_spans(before)):
        first = connective_end(before, first)
        if (earlier := _PRONOUN.match(before, first)) and bool(earlier["one"]) == bool(pronoun["one"]):
            continue
        subject = _SUBJECT.match(before, first)
        if not subject or STOP_WORDS & set(subject["words"].lower().split()) or _NAMES_NOTHING.search(subject["words"]):
            return None
        if _ANOTHER_SUBJECT.search(before, subject.end()):
            return None
        is_plural = bool(subject["many"]) or (not subject["one"] and subject["words"].endswith("s"))
        return (pronoun.end(), subject["phrase"]) if is_plural != bool(pronoun["one"]) else None
    return None
