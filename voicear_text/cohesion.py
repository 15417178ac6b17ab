"""Whether a sentence makes sense without the one before it."""

import re

from voicear_text.speech import as_sentence

# These only say how the sentence relates to the one before, so it stays true without them.
_CONNECTIVE = re.compile(
    r"(?:(?:However|Therefore|Thus|Hence|Also|Additionally|In addition|Furthermore|Moreover|Besides|Anyway|Anyhow|"
    r"That (?:being )?said|Having said that|With that (?:being )?said|Nevertheless|Nonetheless|Still|Yet|So|And|But|Now|Plus|"
    r"Consequently|As a result|As such|On the other hand|In other words|In any case|In fact|Indeed|Finally|Lastly|"
    r"First(?:ly| of all| off)?|Second(?:ly)?|Third(?:ly)?|Similarly|Likewise|Again|Conversely|In contrast|Alternatively),"
    r"|But|And(?! so on| yet)|Therefore|Thus(?! far)|Furthermore|Moreover|Additionally|Nevertheless"
    r"|(?:However|So|Also|Hence)(?= (?:I|you|we|it|they|there|the|if|an?|in|for|when|yes|no|this|my|your|to|some|most)\b)) "
)
_STEP = re.compile(r"(?:First|Second|Third|Finally|Lastly), (?!(?:I|you|it|there|the|an?|we|they|if)\b)")
_LEANS = re.compile(
    r"\"?(?:This|That|These|Those|Such|It|Its|They|Their|Them|He|She|His|Her|Both(?= (?:are|of th|have|can|will))|Neither(?= (?:is|of th))|"
    r"The (?:latter|former|same|other|above|rest|second|third|reason(?= is| for th| being))|Another|Others?|Otherwise|Instead(?! of)|Then|Next|Or|Which|"
    r"However|Therefore|Thus|Hence|Also|But|And|So|Yet|Additionally|In addition(?! to)|Furthermore|Moreover|Besides,|Nevertheless|"
    r"Nonetheless|Still,|Consequently|As a result(?! of)|As such|On the other hand|In other words|In contrast(?! to)|Conversely|Similarly|Likewise|"
    r"Alternatively|Second(?:ly)?,|Third(?:ly)?,|Finally|Lastly|Again|For (?:example|instance)|Having said that|If (?:so|not),|"
    r"(?:In|For|After|Because of|With|From|Given|Despite|To do|By doing|Doing|Beyond|Other than|Apart from) (?:this|that|these|those|so)|"
    r"As (?:mentioned|stated|noted|said|shown) (?:above|before|earlier))(?![\w-])"
)
# An "it" that stands for nothing, and a "this" that means the question, need no earlier sentence.
_STANDS_ALONE = re.compile(
    r"It (?:(?:\w+ly |all )?depends|seems|appears|turns out|looks like|sounds like|takes)\b"
    r"|It(?:'s| is| was| would be| may be| might be| can be)(?: not)?(?: \w+ly| very| quite| also| always| often)? "
    r"(?:(?:im)?possible|important|best|better|safe|fine|easy|easier|hard|difficult|common|true|likely|unlikely|worth|"
    r"necessary|recommended|normal|(?:il)?legal|a good idea|a myth|known|clear|unclear)(?: to| that| for| \w+ing)\b"
    r"|This (?:\w+ly )?depends\b|Those who\b|Other than (?!th)"
)


def leans_back(text: str) -> bool:
    """Say whether the text opens on a word that refers to something said before: "This", "However", "The latter"."""
    text = text.removeprefix("In short: ")
    return bool(_LEANS.match(text)) and not _STANDS_ALONE.match(text)


def drop_connective(text: str) -> str:
    """Turn "However, X" into "X". Words that carry meaning, such as "Otherwise" or a step's "First", stay."""
    connective = _CONNECTIVE.match(text)
    if not connective or _STEP.match(text) or text.count(" ", connective.end()) < 2:
        return text
    return drop_connective(as_sentence(text[connective.end() :])) if len(text) < 600 else text
