"""Find the clauses that claim nothing: a label, "as Sam said", "see the link", the question said again."""

import re

from voicear_text.lexical import STOP_WORDS
from voicear_text.reading.sentences import sentence_spans

Span = tuple[int, int]

_SOMEONE = (
    r"(?:(?:some|many|several|most|a few|all)(?: of)? )?(?:the )?(?:others|people|you|I"
    r"|everyone(?: else)?|someone(?: else)?"
    r"|OP|(?:\w+'s|other|another|previous|accepted|existing|one|an?) (?:answers?|posters?|comment\w*)"
    r"|(?:at )?(?-i:[A-Z]\w+(?: [A-Z]\w+)?|user\d+))(?:'ve)?"
)
_SAID = (
    r"(?:said|says?|mention(?:ed|s)?|noted?s?|stated?s?|point(?:ed|s)? out|comment(?:ed|s)|answered|indicate[ds]|wrote)"
)
_WHERE = (
    r"(?: (?:above|below|earlier|before|here|already|elsewhere|previously|by \w+(?: \w+)?"
    r"|in (?:\w+ ){0,2}(?:answers?|comments?|question|post)))"
)
_ADVERB = r"(?:(?:already|also|correctly|rightly|previously) )?"
_AS_SAID = (
    rf"(?:as|like) (?:{_SOMEONE} )?(?:(?:has|have|had|was) )?{_ADVERB}(?:been )?{_SAID}{_WHERE}{{0,2}}"
    r"|as (?:shown|seen|described|explained|discussed|detailed|outlined|suggested"
    rf"|you can see){_WHERE}{{1,2}}|as you can see"
)
_OTHER_ANSWER = (
    r"(?:what [^,.]{1,30} (?:said|wrote|mentioned)|[^,.]{0,40}\b(?:answers?|comments?)(?: (?:above|here"
    r"|given|already))*)"
)
_OPENER = re.compile(
    rf"(?:(?:and )?(?:I agree with (?-i:[A-Z]\w+(?: [A-Z]\w+)?)(?=:|, (?:it|you|the|there)\b)"
    rf"|{_AS_SAID}|(?:just )?(?:to add|adding|in addition|further|to expand|expanding|building"
    rf"|to build) (?:to|on|upon) {_OTHER_ANSWER}"
    r"|(?:to answer|answering|in answer to|to address|getting back to|back to) (?:your"
    r"|the) (?:\w+ )?questions?(?: directly)?"
    r"|well|okay|ok|oh|ah|hmm+|anyway|honestly|to be honest|for what it's worth|FWIW|by the way|BTW|incidentally|again"
    r"|for the record|at the end of the day|in any case|that being said|with that said|all that said"
    r"|long story short)[,:]"
    r"|(?:(?:the |my )?(?:short|long|longer|simple|quick|direct|detailed) (?:answer|version)|answer|summary|conclusion"
    r"|background|introduction|overview|explanation|solution|details|ELI5|TL;? ?DR):) (?=\S+ \S)",
    re.IGNORECASE,
)
_LINK = (
    r"(?:(?:this|these|the|the following|my) (?:\w+ )?(?:links?|pages?|posts?|articles?|videos?|answers?"
    r"|questions?|threads?|pictures?|images?)|here|below|above)"
)
_SEE = (
    r"(?:(?:please|you can|also) )?(?:see|read|check(?: out)?|(?:have|take) a look at|refer to"
    rf"|click)(?: also| more)? {_LINK}"
    r"(?: (?:above|below))?(?: for (?:\w+ ){0,2}(?:details?|information|info|more|examples?|reference|explanation))?"
)
_CLOSER = re.compile(rf"(?:[,;]? (?:{_AS_SAID})|[,;] (?:{_SEE}))(?=[.!]?$)", re.IGNORECASE)
_INNER = re.compile(rf", (?:{_AS_SAID}),(?= )", re.IGNORECASE)
_SENTENCE = re.compile(
    rf"(?:{_SEE}|(?:for )?more (?:details?|information|info)(?: (?:can be found|is|are))?,? (?:{_SEE}|here)"
    r"|here(?:'s| is) (?:a|the) (?:link|source|picture|screenshot)|(?:that's a |this is a )?(?:good|great"
    r"|interesting) question)[.!]*",
    re.IGNORECASE,
)
_LABEL = re.compile(r"([A-Z][\w' -]{1,40}): (?=[A-Z]\S* \S+ \S)")
_WORD = re.compile(r"[\w']+")
_FUNCTION_WORDS = STOP_WORDS - {"no", "not", "nor", "only"}


def content_words(text: str) -> set[str]:
    return {word.removesuffix("s") for word in _WORD.findall(text.lower()) if word not in _FUNCTION_WORDS}


def empty_clauses(text: str, question: str) -> list[Span]:
    """The stretches of a unit that can go without loss, in order. What is left joins up as it is."""
    found, asked = [], content_words(question)
    for start, following in sentence_spans(text):
        sentence = text[start:following].rstrip()
        end = start + len(sentence)
        echoes = sentence.endswith("?") and content_words(sentence) and content_words(sentence) == asked
        if echoes or _SENTENCE.fullmatch(sentence):
            found.append((start, following))
            continue
        opening = start
        while opener := _OPENER.match(text, opening, end) or _repeated_label(text, opening, end):
            opening = opener.end()
        found += [(start, opening)] * (opening > start)
        closer = _CLOSER.search(text, opening, end)
        inner = _INNER.finditer(text, opening, closer.start() if closer else end)
        found += [
            (remark.start(), remark.end() - 1) for remark in inner if text.count(" ", opening, remark.start()) > 3
        ]
        found += [closer.span()] if closer and text.count(" ", opening, closer.start()) > 1 else []
    return found


def _repeated_label(text: str, start: int, end: int) -> re.Match[str] | None:
    """A heading can be a condition ("For children:"), so it goes only if the sentence opens on its words again."""
    label = _LABEL.match(text, start, end)
    if label and re.match(rf"(?:(?:the|an?) )?{re.escape(label[1])}\b", text[label.end() : end], re.IGNORECASE):
        return label
    return None
