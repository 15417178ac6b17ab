"""Differences between a question and a title that no model may overlook. With one, a match is never sure."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import combinations, product
from pathlib import Path
from typing import NamedTuple

from Stemmer import Stemmer

from voicear_models.asking.matching.tokens import as_heard
from voicear_models.retrieval.words import is_stop_word, plain_word
from voicear_text.rules import word_set

_TOKEN = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]+(?:'[^\W\d_]+)?")
_NEGATORS = word_set(
    "not no never without non cannot cant dont doesnt didnt isnt arent wasnt werent wont wouldnt shouldnt couldnt "
    "hasnt havent mustnt nobody nothing unable"
)
# These deny something about the asker, and not about the subject.
_ASIDE = re.compile(r"\b(?:or not|not sure|no idea|no matter|not only|(?:don'?t|do not) (?:know|understand|get why))\b")
_UNITS = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMBERS = {word: value for value, word in enumerate(f"{_UNITS} seventeen eighteen nineteen".split())}
_NUMBERS |= {word: 20 + 10 * place for place, word in enumerate(_TENS.split())}
_SCALES = {"hundred": 100, "thousand": 1_000, "million": 1_000_000}
_MEASURE = re.compile(r"\b(minute|hour|day|week|month|year|mg|ml|kg|gram|pound|ounce|inch|mile|volt|amp)e?s?\b")
_OF_A_PERSON = re.compile(r"\b(?:year|month|week)s?[- ]olds?\b|\bweeks? pregnant\b|\baged \d", re.IGNORECASE)
_AGE = re.compile(r"\w+[- ](?:year|month|week)|\baged? \w+", re.IGNORECASE)
_GENERAL = word_set(
    "ok okay safe fine good best better right proper correct possible go get make take use need mean happen work put "
    "way ways method methods kind type sort thing things anything like similar exactly really actually vs versus "
    "differ difference different compare affect change ideas options tips reason purpose point cause causes "
    "one long much many"
)
_KIND = re.compile(r"\b(?:how(?: long| much| many| often)?|why|when|where|who)\b")
_MODALS = word_set("do does did will can should dont doesnt didnt wont cant")
_BEFORE_A_VERB = word_set("i you we they it to how be")
_REVERSING = ("un", "in", "im", "il", "ir", "dis", "de")
_DIRECTIONS = {"to": "to", "into": "to", "from": "from", "for": "for", "with": "with", "than": "than"}
_DIRECTIONS |= {"instead": "than", "over": "than", "before": "before", "after": "after", "on": "on", "in": "in"}
_SYMMETRIC = word_set("and or vs versus between difference differ compare compared same mix combine pair")
_DETERMINERS = word_set("a an the my your our of some")
_PARTICLES = (("on", "off"), ("up", "down"), ("in", "out"))
_PHRASAL = word_set("turn switch log sign opt check zoom scale go speed slow put")


class Word(NamedTuple):
    plain: str
    stem: str
    is_content: bool


def words_of(text: str) -> list[Word]:
    plain = [plain_word(word) for word in _TOKEN.findall(_ASIDE.sub(" ", as_heard(text)))]
    stems = Stemmer("english", 0).stemWords(plain)
    return [
        Word(word, stem, not (is_stop_word(word) or word in _NEGATORS)) for word, stem in zip(plain, stems, strict=True)
    ]


def conflict(question: str, title: str, passage: str = "") -> str | None:
    """The kind of difference, if there is one. A number that the title lacks may stand in the passage instead."""
    asked, known = words_of(question), words_of(title)
    opposed = _opposed(asked, known)
    negations = [bool(_negations(words)) for words in (asked, known)]
    if opposed:  # "Not safe" asks what "toxic" does.
        return "opposite" if negations[0] == negations[1] else None
    if _denies(asked, known) or _denies(known, asked):
        return "negation"
    if _other_number(question, title, passage):
        return "number"
    return "order" if _turned_round(asked, known) else None


def numbers_in(text: str) -> set[float]:
    """Digits and number words. A lone "one" is too often a pronoun, and counts only before a unit of time."""
    tokens = [*_TOKEN.findall(text.lower()), ""]
    found: set[float] = set()
    value: float | None = None
    for token, following in zip(tokens, [*tokens[1:], ""], strict=True):
        if token in _SCALES:
            value = (value or 1) * _SCALES[token]
        elif token in _NUMBERS and value and value % 10 == 0 and _NUMBERS[token] < min(value, 100):
            value += _NUMBERS[token]
        else:
            if value is not None:
                found.add(value)
            digits = token.replace(",", "")
            value = float(digits) if re.fullmatch(r"\d+(?:\.\d+)?", digits) else _NUMBERS.get(token)
            if token == "one" and not re.match("year|month|week|day|hour|minute|hundred|thousand", following):
                value = None
    return found


def _other_number(question: str, title: str, passage: str) -> bool:
    ours, theirs = numbers_in(question), numbers_in(title)
    if ours - theirs and theirs - ours:
        return True
    if ours & theirs:
        units = [set(_MEASURE.findall(text.lower())) for text in (question, title)]
        return all(units) and not units[0] & units[1]
    return bool(_OF_A_PERSON.search(question)) and not ours <= numbers_in(" ".join(_AGE.findall(passage)))


def swapped_words(question: str, title: str) -> tuple[str, str] | None:
    """The thing that each names in the same place, if that is all that differs. A verb is not a thing."""
    asked, known = ([word for word in words_of(text) if word.plain not in _DETERMINERS] for text in (question, title))
    ours, theirs = ([word for word in words if word.is_content] for words in (asked, known))
    shared = {word.stem for word in ours} & {word.stem for word in theirs}
    named = ([word for word in words if word.plain not in _GENERAL] for words in (ours, theirs))
    own = [list(dict.fromkeys(word for word in words if word.stem not in shared)) for words in named]
    kinds = [_KIND.findall(as_heard(text))[:1] for text in (question, title)]
    if kinds[0] != kinds[1] or not shared or not all(1 <= len(words) <= 2 for words in own):
        return None
    before = [
        ["", *(word.stem for word in words)][words.index(first)]
        for words, (first, *_) in zip((asked, known), own, strict=True)
    ]
    # In "why won't roses bloom", the word after the subject is the verb.
    after_subject = ours.index(own[0][0]) == 1 and asked[asked.index(ours[0]) - 1].plain in _MODALS
    if before[0] != before[1] or before[0] in _BEFORE_A_VERB or (after_subject and len(ours) == 2):
        return None
    return " ".join(word.plain for word in own[0]), " ".join(word.plain for word in own[1])


def _negations(words: list[Word]) -> list[list[str]]:
    """For each negation, the stems that it is about."""
    scopes = []
    for place, word in enumerate(words):
        following = [other.stem for other in words[place + 1 :] if other.is_content]
        before = [other.stem for other in words[:place] if other.is_content]
        if word.plain == "free" and place and words[place - 1].is_content and words[place - 1].plain not in _PHRASAL:
            scopes.append(before[-1:])
        elif word.plain in ("without", "non", "no"):
            scopes.append(following[:1])
        elif word.plain in _NEGATORS:
            scopes.append(following[:2] or before[-1:])
    return [scope for scope in scopes if scope]


def _denies(one: list[Word], other: list[Word]) -> bool:
    """Whether `one` negates something that `other` has with no negation."""
    ours, theirs = _negations(one), _negations(other)
    plain = {word.stem for word in other} - {stem for scope in theirs for stem in scope}
    return len(ours) > len(theirs) and any(plain.issuperset(scope) for scope in ours)


@cache
def _contrasts() -> list[list[frozenset[str]]]:
    lines = Path(__file__).with_name("opposites.txt").read_text().splitlines()[1:]
    return [[frozenset(Stemmer("english").stemWords(side.split())) for side in line.split("|")] for line in lines]


def _opposed(asked: list[Word], known: list[Word]) -> bool:
    ours, theirs = ({word.stem for word in words} for words in (asked, known))
    for sides in _contrasts():
        met = [{place for place, side in enumerate(sides) if side & stems} for stems in (ours, theirs)]
        if all(met) and not met[0] & met[1]:
            return True
    for one, other in product(ours - theirs, theirs - ours):
        short, long = sorted((one, other), key=len)
        if len(short) > 3 and long.removesuffix(short) in _REVERSING:
            return True
    ours, theirs = (set(_particles(words)) for words in (asked, known))
    return any({*pair} & (ours - theirs) and {*pair} & (theirs - ours) for pair in _PARTICLES)


def _particles(words: list[Word]) -> Iterator[str]:
    for place, word in enumerate(words):
        if word.stem in _PHRASAL:
            yield from (other.plain for other in words[place + 1 : place + 5])


def _roles(words: list[Word]) -> dict[str, str]:
    """Each subject word's stem, in order, with the word of direction that governs it."""
    roles: dict[str, str] = {}
    role = ""
    for place, word in enumerate(words):
        if word.is_content and word.plain not in _DIRECTIONS:
            roles.setdefault(word.stem, role)
        elif word.plain not in _DETERMINERS:
            infinitive = word.plain == "to" and place and words[place - 1].plain in ("how", "way", "ok", "safe", "want")
            role = "" if infinitive else _DIRECTIONS.get(word.plain, "")
    return roles


def _turned_round(asked: list[Word], known: list[Word]) -> bool:
    """Two things have changed places: around "to", "for" or "than", or in a sentence that is otherwise the same."""
    ours, theirs = _roles(asked), _roles(known)
    shared, their_order = [stem for stem in ours if stem in theirs], list(theirs)
    if any(word.plain in _SYMMETRIC for word in asked) and any(word.plain in _SYMMETRIC for word in known):
        return False
    for one, other in combinations(shared, 2):
        crossed = ours[one] != ours[other] and their_order.index(one) > their_order.index(other)
        for first, second in ((one, other), (other, one)):
            role = ours[first]
            handed_over = role and role == theirs[second] and role not in (theirs[first], ours[second])
            if handed_over and (crossed or {role, theirs[first]} == {"to", "from"}):
                return True
    if ours.keys() == theirs.keys() and any({ours[stem], theirs[stem]} == {"to", "from"} for stem in shared):
        return True
    moved = [place for place, (a, b) in enumerate(zip(ours, theirs, strict=False)) if a != b]
    return ours.keys() == theirs.keys() and len(moved) == 2 and moved[1] - moved[0] > 1
