"""The parts of a post that speak of the post: labels such as "Edit:", greetings, sign-offs and source lines."""

import re

_END = r"\s*+(?:[:.–—*=-]++(?:\s|$)|:|$)\s*"
_MONTH = r"(?:[A-Z][a-z]{2,8}\.?\s)?"
_WHEN = rf"(?:\s?#?\d[\d/.-]*+|\s\([^()]{{0,40}}\)|\sto add|,?\s{_MONTH}(?:\d\d?,?\s)?{_MONTH}\d{{4}})?"
_EDIT = re.compile(
    rf"[\s*=_\[-]*+(?i:(?:final |later |second )?(?:edit(?:ed)?|updated?)|addendum"
    rf"|eta(?!\W{{0,3}}\d)){_WHEN}(?:\]:?|{_END})"
    r"|\s*+(?:EDIT|UPDATE)\s++(?=[A-Z][a-z ])"
)
_SUMMARY = re.compile(
    r"\s*+(?:tl[;:,/ ]{0,2}dr\b(?: version| answer)?[\s:;.,–—-]*"
    rf"|(?:(?:the |my )?(?:short|quick|simple|brief) (?:answer|version)|summary|conclusions?"
    rf"|bottom line|to sum up|to summari[sz]e){_END})",
    re.IGNORECASE,
)
_FILLER = re.compile(
    r"\s*+(?:p\.? ?p?\.?s\b(?:[.:]+\s|(?<=\.s)\s|\s(?=(?-i:[A-Z][a-z' ])))|[QA]:\s(?!.{0,200}\bB:)"
    r"|(?:(?:the )?(?:long(?:er)?|full|detailed|original|old|my) (?:answer|version)"
    rf"|answer|solution|abstract|details|explanation|introduction|background){_END})",
    re.IGNORECASE,
)
_PLEASANTRIES = (
    r"(?:i )?(?:really |do )?hope(?:fully)? (?:that )?(?:this|that|it|these|i)\b(?: \w+){0,3}? "
    r"(?:helps?|helped|helpful|useful|answers?)(?: you| out| a bit| someone| your question)*",
    r"hope helps|hth|cheers|enjoy|have fun|(?:good|best of) luck|happy \w+ing|(?:best |kind )?regards|best wishes",
    r"(?:many )?thanks(?: in advance| for (?:reading|asking))?|thank you|hi(?: there| all)?|hello(?: there)?",
    r"(?:(?:that's|this is|what) an? )?(?:very |really )?(?:good|great|nice|interesting|excellent) question",
    r"(?:another )?(?:link|reference|source|homepage)(?: here)?",
    r"welcome to (?:the site|stack ?\w+|[\w ]{1,20}\bse)",
    r"(?:please )?let (?:me|us) know (?:if|how) [\w ',]{1,60}",
)
_PLEASANTRY = re.compile(
    rf"(?:(?:anyway|so|and|well),? )?(?:{'|'.join(_PLEASANTRIES)})(?:,? (?:and )?(?:good luck|cheers))?[.!, ]*",
    re.IGNORECASE,
)
_INTRODUCES_ADDRESS = re.compile(
    r"(?:(?:see|also|here|here's|is|at|on|the|an?|this|that|their|my|full|original|more|for|from|read|check|out|visit"
    r"|details|info|information|(?:web ?)?site|link|url|address|article|page|paper|video|post|it|found|can|be)"
    r"\b[ ,:.]*)+",
    re.IGNORECASE,
)
_SOURCES = re.compile(
    r"[\s(\[–—-]*+(?:(?:image |photo |main |my )?(?:sources?|src|credits?)|references?|refs?|citations?|bibliography"
    r"|footnotes?|(?:further|suggested) reading|read more|see also"
    r"|(?:useful |related )?links|via)\s*+(?::|(?=http)|[-–—] |\.?\s*$)",
    re.IGNORECASE,
)


def strip_label(sentence: str) -> tuple[str, bool]:
    """Remove an opening label, or say "In short:" for one that announces the point. Also say if it was an edit's."""
    edit = _EDIT.match(sentence)
    if edit:
        sentence = sentence[edit.end() :]
    if summary := _SUMMARY.match(sentence):
        sentence = "In short: " + sentence[summary.end() :]
    elif filler := _FILLER.match(sentence):
        sentence = sentence[filler.end() :]
    return sentence, bool(edit)


def only_points(spoken: str) -> bool:
    """Say whether the words before an address do nothing but introduce it: "See:", "The site is:"."""
    return bool(_INTRODUCES_ADDRESS.fullmatch(spoken))


def is_pleasantry(spoken: str) -> bool:
    return bool(_PLEASANTRY.fullmatch(spoken))


def source_label(text: str) -> str | None:
    """If the text opens with "Source:", "References" or the like, return what follows the label."""
    label = _SOURCES.match(text)
    return text[label.end() :].strip() if label else None
