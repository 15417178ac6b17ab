"""Cut a unit where a clause ends and what is left out takes nothing back. A doubtful place is no place to cut."""

import re
from collections.abc import Iterator

from voicear_text.cleaning.gaps import dangles
from voicear_text.speech import as_sentence
from voicear_text.unit import Unit, count_words

_MAX_SENTENCE_CHARS = 1200

_WARNS = re.compile(
    r"\b(?:but|however|although|though|yet|whereas|unless|except\w*|only|provid(?:ed|ing)|assuming|depend\w*|otherwise"
    r"|(?:as|so) long as|in case|subject to|at (?:least|most)|instead|rather|never|must|avoid\w*|care|careful\w*|beware"
    r"|aware|warn\w*|cauti\w*|caveat|note|remember|in mind|(?:make|be) sure|ensure|watch|check|consult|ask|doctor|vet"
    r"|\w*danger\w*|risk\w*|hazard\w*|harm\w*|unsafe|toxic|poison\w*|fatal|lethal|deadly|kill\w*|die|death|injur\w*"
    r"|damag\w*|burns?|fire|explo[ds]\w*|shock|allerg\w*|contains?|illegal|voids?|wrong|false|myth|nonsense|untrue"
    r"|mistake|bad|guess|in theory|in my (?:opinion|experience)|as far as|I (?:think|believe|suspect)|not sure"
    r"|(?:so|and|[.,;:]) (?:please |you )?(?:do|should)(?: not|n't))\b|[.,;:] do(?: not|n't)",
    re.IGNORECASE,
)
# Within a reason these limit the reason alone. Anywhere else they may limit the claim, or name a further step.
_LIMITS = re.compile(
    r"\b(?:not|no|none|nor|neither|nothing|cannot|without|if|when(?:ever)?|until|till|once|before|after\w*|first"
    r"|then|next|finally|needs?|requir\w*|ha(?:ve|s) to|should|actually|in (?:fact|reality|practice)|probably|maybe"
    r"|perhaps|possibly|apparently|usually|mostly|sometimes|var(?:y|ies))\b|n't",
    re.IGNORECASE,
)

_SENTENCE_END = re.compile(r"(?:(?<=[\w\"']{2})|(?<=\d))(?<!\b[A-Z][a-z])(?<!\bMrs)(?<! al)[.!?]\"?(?= \"?[A-Z])|$")
_SUBJECT = r"(?:I|you|we|he|she|it|they|there|this|that)(?:'\w+)?"
_VERB = r"(?:is|are|was|were|has|have|had|do|does|did|can|could|will|would|should|may|might|must)"
_CLAUSE = rf"(?:{_SUBJECT} |(?:the|an?|your|most|some) (?:(?!{_SUBJECT} )[\w-]+ ){{1,3}}{_VERB}\b)"
_JOINT = re.compile(
    rf",?(?= (?P<reason>because) )|,(?= (?P<result>(?:since|as|so|so that) {_CLAUSE}|which \w+ ))"
    rf"|(?P<next>;(?= {_CLAUSE})|,(?= and (?!that ){_CLAUSE}))"
    r"|,(?= (?P<example>such as|for example|for instance) [a-z\d])"
)
_HAS_VERB = re.compile(rf"\b(?:{_VERB}|cannot|I|you|we|they)\b|n't|\b(?:it|that|there)'s", re.IGNORECASE)
_SUBORDINATE = (
    r"(?:if|when(?:ever)?|while|whilst|although|though|because|since|unless|as|after|before|once|given|whereas|until"
    r"|whether|assuming|provided|despite|where)"
)
_OPENS_WITH_PHRASE = re.compile(
    rf"\"?(?:(?:and|but|so|or|even|only|just|now) )*(?:{_SUBORDINATE}|for|in|to|with|without|on|at|by|from|according"
    r"|based|depending|unlike|like|due|during|and|or|which|who|not|especially|such|\w+ing|\w+ed)\b",
    re.IGNORECASE,
)
_OPEN_CONDITION = re.compile(rf"\b(?:that|and|but|because|so|is) {_SUBORDINATE}\b", re.IGNORECASE)
_INNER_CLAUSE = re.compile(rf"\b(?:{_SUBORDINATE}|that|which|who|says?|said|think)\b", re.IGNORECASE)
_CALLS_FOR_MORE = re.compile(
    r"\b(?:not (?:only|just)|either|both|on (?:the )?one hand|first(?:ly)?|following|follows|all of|steps?|suppose"
    r"|imagine|(?:two|three|four|five|six|\d|several|few|couple of) (?:\w+ )?(?:ways|options|reasons|things|\w+s:))",
    re.IGNORECASE,
)
_NEEDS_ITS_REASON = re.compile(
    r"\b(?:not|never|no|only|just|reason|why)\b|n't|(?:\b(?:\w+ly|part|all|perhaps|maybe|happens?|occurs?)|'s)$", re.I
)
_RESUMES = re.compile(r"[,;:] (?!and |or |so |because |which )")
_ITEM_END = re.compile("[,;](?= )")
_MAX_ITEM_WORDS = 6


def cuts(unit: Unit) -> list[int]:
    """Give the offsets, short of its end, at which the unit's text may stop. `cut_at` closes the text there.

    Each is the end of a sentence, a main clause or a list's item, and no condition, warning or negation follows it.
    """
    text = unit.text
    last_warning, last_limit = (max((m.end() for m in rule.finditer(text)), default=0) for rule in (_WARNS, _LIMITS))
    found, start, may_stop = [], 0, "step" not in unit.marks
    for stop in _SENTENCE_END.finditer(text):
        sentence = text[start : stop.end()]
        if len(sentence) <= _MAX_SENTENCE_CHARS and stop.end() > last_warning:
            for end, is_reason in _clause_ends(sentence):
                is_free = (may_stop and not _CALLS_FOR_MORE.search(sentence, 0, end)) or (is_reason and not start)
                if is_free and last_limit <= (stop.end() if is_reason else start + end):
                    found.append(start + end)
        may_stop = may_stop and not _CALLS_FOR_MORE.search(sentence)
        if may_stop and last_limit <= stop.end() < len(text) and "?" not in stop[0]:
            found.append(stop.end())
        start = stop.end() + 1
    return sorted({end for end in found if end >= last_warning and count_words(text[: min(end, 200)]) > 2})


def cut_at(unit: Unit, offset: int) -> str:
    """Return the unit's text up to one of its `cuts`, ending as a sentence."""
    text = unit.text[:offset]
    return as_sentence(text.replace('"', "") if text.count('"') % 2 else text)


def shorten(unit: Unit, max_words: int) -> str:
    """Return the longest start of the unit that is safe to say within `max_words`, or "" if there is none."""
    if unit.words <= max_words:
        return unit.text
    room = len(" ".join(unit.text.split()[: max(0, max_words)]))
    fitting = [offset for offset in cuts(unit) if offset <= room]
    return cut_at(unit, fitting[-1]) if fitting else ""


def _clause_ends(sentence: str) -> Iterator[tuple[int, bool]]:
    """Give the places where the sentence could end, and whether all that follows is a reason."""
    if sentence.rstrip('"').endswith("?"):
        return
    for joint in _JOINT.finditer(sentence):
        head, tail = sentence[: joint.start()], sentence[joint.end() :]
        if not _is_main_clause(head):
            continue
        if joint["next"]:
            # "Skip this, and it will crack" is a condition, and an inner clause may run on past the "and".
            if joint["next"] == ";" or (_HAS_VERB.search(head) and not _INNER_CLAUSE.search(head)):
                yield joint.end(), False
        elif joint["example"]:
            if _HAS_VERB.search(head) and re.fullmatch(r"[^,]*|.*,? (?:and|or|et cetera)\b[^,]*", tail):
                yield joint.end(), False
        elif not _RESUMES.search(tail) and (
            joint["result"] or not _NEEDS_ITS_REASON.search(head.rpartition(" ")[2] if joint[0] else head)
        ):
            yield joint.end(), not tail.startswith((" which", " so"))
    yield from ((end, False) for end in _item_ends(sentence))


def _is_main_clause(head: str) -> bool:
    """The first part that is no opening phrase or condition must be long enough to be a clause."""
    parts = re.split("[,;:] ", head)
    if dangles(head) or _OPEN_CONDITION.search(parts[-1]):
        return False
    for part in parts:
        is_clause = count_words(part) > (2 if _HAS_VERB.search(part) or len(parts) == 1 else 3)
        if is_clause and not _OPENS_WITH_PHRASE.match(part):
            return True
    return False


def _item_ends(sentence: str) -> list[int]:
    """The ends of the second and later items of a list of short phrases that follows a colon and ends the sentence."""
    start = sentence.find(": ") + 2
    joint = ";" if ";" in sentence[start:] else ","
    items = sentence[start:].split(f"{joint} ")
    if start < 2 or _LIMITS.search(sentence) or re.search(r"\b(?:mix|combine|ingredients|recipe)\b", sentence, re.I):
        return []
    if any(count_words(item) > _MAX_ITEM_WORDS or _HAS_VERB.search(item) for item in items):
        return []
    if any(_OPENS_WITH_PHRASE.match(item) for item in items[:-1]):
        return []
    return [end.end() for end in _ITEM_END.finditer(sentence, start) if end[0] == joint][1:]
