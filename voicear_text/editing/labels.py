"""The labels that name only a part of the post. Any other may be a condition or the subject: "For children:"."""

import re

from voicear_text.lexical import STOP_WORDS

_KIND = (
    r"(?:the|my|an?|some|here(?:'s| is| are)|short(?:er)?|long(?:er)?|simple(?:st)?|quick|direct|detailed|basic|real"
    r"|actual|final|additional|general|brief|full|technical|little|few|more|further|extra|side|bonus|ELI5)"
)
_PART = (
    r"(?:answers?|version|summary|conclusion|background|introduction|overview|explanation|solution|resolution"
    r"|work-?around|details|description|definition|info|information|(?:side)?notes?|tips?|hint|fun fact|ELI5|TL;? ?DR)"
)
_OF_THE_POST = re.compile(rf"(?:(?:{_KIND} ){{0,4}}{_PART}:|ELI5,) (?=\S+ \S)", re.IGNORECASE)
_NUMBERED = re.compile(
    r"(?:(?i:option|method|solution|answer|approach|reason|part|point|note|tip|idea) (?:number )?(\d)"
    r"(?:[:,.]|(?= [A-Z][a-z]* [a-z]))|(\d):) (?=[A-Za-z]+\W? \S+ \S)"
)
_ANY = re.compile(r"([A-Z][\w' -]{1,40})(?::|(?P<stop>\.)) (?=[A-Za-z]\S* \S+ \S)")
_RESTRICTS = re.compile(r"(?i)(?:yes|no|not|never|warning|caution|danger|myth|false|wrong|bad|pros?|cons?)\b")
_LEANS = re.compile(r"[.:;,\"]|^\w+(?:s|ed) |\b(?:it|its|this|these|they|their|he|she|that|other|not|no|than|like)\b")


def label_end(text: str, start: int) -> int:
    """Where the sentence starts, behind a label that says nothing or that the sentence itself repeats."""
    if label := _OF_THE_POST.match(text, start):
        return label.end()
    return _repeated_end(text, start)


def numbering_end(text: str, start: int) -> int:
    """Where X starts in "Option 2: X", unless the text goes on to the next of the series."""
    label = _NUMBERED.match(text, start)
    if not label or re.search(rf"\b{int(label[1] or label[2]) + 1}\b", text[label.end() :]):
        return start
    return label.end()


def _repeated_end(text: str, start: int) -> int:
    label = _ANY.match(text, start)
    if not label or _RESTRICTS.match(label[1]) or (label["stop"] and STOP_WORDS & set(label[1].lower().split())):
        return start
    words, rest = label[1].lower(), text[label.end() : label.end() + 100].lower()
    position = rest.find(words)
    lead = rest[: max(position, 0)]
    is_whole = position >= 0 and not lead[-1:].isalnum() and not rest[position + len(words) :][:1].isalnum()
    opens = lead in ("", "the ", "a ", "an ")
    # Further in, the label may be what a pronoun or a clause without a subject speaks of.
    is_inside = not label["stop"] and lead.count(" ") < 9 and text[label.end()].isupper() and not _LEANS.search(lead)
    return label.end() if is_whole and (opens or is_inside) else start
