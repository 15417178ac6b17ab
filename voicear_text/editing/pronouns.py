"""Find the phrase that an opening "It", "Their" or "She" stands for: the subject of the sentence before it."""

import re

from voicear_text.cohesion import connective_end, leans_back
from voicear_text.lexical import STOP_WORDS
from voicear_text.reading.sentences import sentence_spans
from voicear_text.speech import capitalize

_PRONOUN = re.compile(r"(?i:(?P<its>its|their)|(?P<word>it|they|he|she)(?P<verb>'s|'re|'ll|'ve)?)(?= [a-z]+[ .,])")
_KINDS = {"it": "one", "its": "one", "they": "many", "their": "many", "he": "person", "she": "person"}
_VERBS = {"'s": " is", "'re": " are", "'ll": " will", "'ve": " have"}
# Here "it" stands for what follows, or for all that was said.
_STANDS_FOR_A_CLAUSE = re.compile(
    r"(?: [\w']+){0,5} (?:that|whether|if|how|why|because)\b|(?: [\w']+){1,4}(?<!ed) to\b"
    r"|(?: \w+){0,3} (?:all|depends|means|takes?|happen\w*|seems|sounds|looks|matters?|help\w*|like|about"
    r"|makes (?:sense|it|no|an?|the|you|me|for)|the same|involves|reduces|goes|led)\b"
)
_IS = re.compile(
    r"(?:'s|(?: \w+)? (?:is|was|be))(?:,? (?:also|not|however|then|often|still|just|very|\w+ly),?)* (?=\w)"
)
_DESCRIBES = re.compile(
    r"(?:\w+(?:ed|ble|ive|ant|ful|ous)|made|known|built|found|sold|grown|written|\w+er than"
    r"|(?:much )?(?:more|less) \w{4,})\b"
)
_OWNS = re.compile(r"(?: (?!an? |the |what )\w+){1,2} (?:is|was|are|were|has|have|(?:also )?\w+des)\b")
# Such a "they" is often people at large: "They deploy them on landing".
_ACTS_ON_THEM = re.compile(r"(?: \w+){1,2} (?:them|their own)\b|(?: also)? (?:used|say|call)\b| also use\b")
_ADVERB = re.compile(r"(?:Yes|No|Of course|In (?:general|short|practice|theory)|Today|[A-Z]\w+ly(?: speaking)?)[,:] ")
_ONE = (
    r"is|was|has|does|contains|uses|works|means|comes|makes|provides|allows|offers|supports|includes|requires|produces"
    r"|consists|refers|takes|gives|gets|lets|tends|seems|keeps|creates|becomes"
)
_MANY = r"are|were|have|do|contain|tend|require|provide|produce|allow|come|consist"
_SUBJECT = re.compile(
    r"(?P<phrase>(?:(?P<article>[Tt]he|[Aa]n?|[Yy]our|[Mm]y) )?(?P<words>[\w-]+(?:'s)?(?: [\w-]+){0,3}?))"
    r"(?:, (?:also |or |short for |sometimes )[\w -]{1,40},|, [A-Z][\w-]*(?: [A-Z]\w*)?,)?"
    r"(?: (?:also|\w+ally|only|often|always|still|now))? "
    rf"(?:(?:(?P<one>{_ONE})|(?P<many>{_MANY}))(?:n't)?|can|will)\b"
)
_ANOTHER_SUBJECT = re.compile(
    r"(?:[,;:]|\b(?:but|while|whereas|because|since|when|so|if|that(?= the| an? ))) (?:and |but )?"
    r"(?!it |they |which |that |you |I |he |she )"
    r"(?:\w+ ){1,3}(?:is|are|was|were|has|have|can|cannot|will|do|does)\b|:| and (?:\w+ ){0,2}it\b"
)
_NAMES_NOTHING = re.compile(
    r"\b(?:one|another|many|much|every\w*|any\w*|some\w+|no\w+|either|neither|yes|answers?|reasons?|problems?|questions?"
    r"|things?|ways?|points?|differences?|idea|issues?|truth|fact|key|trick|results?|following|first|second|last|\w+ly"
    r"|solution|option|example|guess|understanding|opinion|advice|suggestion|experience|goal|purpose|advantage|downside"
    r"|favou?rite|best|bet|alternative|cause|explanation|there|others|ones|even|since|however|whos|people|view|\w+ing)\b",
    re.IGNORECASE,
)
_NAME = re.compile(r"[A-Z][a-z]+(?: [A-Z][a-z]+){0,2}")
_ANOTHER_PERSON = re.compile(r" [A-Z][a-z]|\b(?:who|whom|man|woman|father|mother|son|daughter|brother|sister|friend)\b")


def antecedent(text: str, start: int, before: str) -> tuple[int, str] | None:
    """If `text[start:]` opens on such a pronoun, its end and the phrase to say in its place."""
    pronoun = _PRONOUN.match(text, start)
    if not pronoun or not _refers(pronoun):
        return None
    subject = _subject(before, _kind(pronoun))
    if not subject or (_kind(pronoun) == "one" and not _is_said_of(subject, pronoun)):
        return None
    phrase = capitalize(subject["phrase"])
    if pronoun["its"]:
        return pronoun.end(), phrase + ("'" if phrase.endswith("s") and _kind(pronoun) == "many" else "'s")
    has = pronoun["verb"] == "'s" and text.startswith((" been ", " got ", " had "), pronoun.end())
    return pronoun.end(), phrase + (" has" if has else _VERBS.get(pronoun["verb"], ""))


def _kind(pronoun: re.Match[str]) -> str:
    return _KINDS[(pronoun["its"] or pronoun["word"]).lower()]


def _refers(pronoun: re.Match[str]) -> bool:
    text, end = pronoun.string, pronoun.end()
    if pronoun["its"]:
        return bool(_OWNS.match(text, end))
    if _kind(pronoun) == "many" and _ACTS_ON_THEM.match(text, end):
        return False
    is_empty = _kind(pronoun) == "one" and _STANDS_FOR_A_CLAUSE.match(text, end)
    return not is_empty and leans_back(capitalize(text[pronoun.start() :]))


def _is_said_of(subject: re.Match[str], pronoun: re.Match[str]) -> bool:
    """An "it is" often sums up a situation, unless it describes a thing or goes on defining it."""
    text = pronoun.string
    copula = _IS.match(text, pronoun.end("word")) if pronoun["word"] else None
    if not copula or _DESCRIBES.match(text, copula.end()):
        return True
    return subject["one"] == "is" and text.startswith(("a ", "an "), copula.end())


def _subject(before: str, kind: str) -> re.Match[str] | None:
    """The last subject that is not the same pronoun, if it is of that kind and has no rival."""
    for first, _ in reversed(sentence_spans(before)):
        first = connective_end(before, first)
        first = adverb.end() if (adverb := _ADVERB.match(before, first)) else first
        if (earlier := _PRONOUN.match(before, first)) and _kind(earlier) == kind:
            continue
        subject = _SUBJECT.match(before, first)
        if not subject or STOP_WORDS & set(subject["words"].lower().split()) or _NAMES_NOTHING.search(subject["words"]):
            return None
        if _ANOTHER_SUBJECT.search(before, subject.end()):
            return None
        is_plural = bool(subject["many"]) or (not subject["one"] and subject["words"].endswith("s"))
        is_one_name = _NAME.fullmatch(subject["phrase"]) and not _ANOTHER_PERSON.search(before, subject.end())
        if kind == "person" and not is_one_name:
            return None
        return subject if is_plural == (kind == "many") else None
    return None
