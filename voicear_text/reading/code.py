"""Decide which inline code can be said, and how."""

import re

from voicear_text.lexical import STOP_WORDS
from voicear_text.reading.inserts import CODE_GAP
from voicear_text.rules import Rule, rewrite

_NAME = r"[.@$#]?[^\W\d][\w+#]*+(?:(?:[.-]|::)\w++)*+(?:\(\))?"
_IDENTIFIER = re.compile(rf"{_NAME}|<[a-zA-Z]\w*+ ?/?>")
# Authors also set menu paths, quantities and whole phrases as code, to highlight them.
_WORD = r"(?:[\"'(]?[$€£]?\w++(?:['’.,+/-]\w++)*+[%°.,:?!\"')]*+|-\d[\d.]*+|[&+/-])"
_MENU_ARROW = re.compile(r"(?<! ) ?(?:[-=]{0,2}>+|→) ?")
_PHRASE = re.compile(rf"{_WORD}(?: {_WORD})*+|https?://\S+")
_SETTING = re.compile(r"[A-Za-z_]\w*+ ?[=<>]=? ?-?\d[\d.,]*+")
_HASH = re.compile(r"(?=[a-zA-Z]*\d)(?=\d*[a-zA-Z])[a-zA-Z\d]{20}")
_MAX_NAME_CHARS = 40

_NAME_RULES = (
    Rule("(<@$#", r"\(\)|^[<@$#]| ?/?>$", ""),
    Rule(".", r"\.(?=[^\W\d])", " dot "),
    Rule(":_", r"::|_+", " "),
    Rule("ABCDEFGHIJKLMNOPQRSTUVWXYZ", r"(?<=[a-z]{2})(?=[A-Z])|(?<=[A-Z]{2})(?=[A-Z][a-z]{2})", " "),
)
_CODE_SIGNS = re.compile(r"[{}\\]|[=!]==?|\);|\w\(\)|</\w|/>|\w=[\"'\w]|&&|\|\||:=|;$")
_NEVER_IN_PROSE = re.compile(r"[{}\\=<>_#$|]|\w[(\[]|//|/\*|--|[:;]\n")
_PLAIN_WORD = re.compile(r"(?<!\S)[A-Za-z][a-z]+[,.]?(?!\S)")


def speak_code(code: str) -> str:
    """Return a name or phrase as words, and a gap for any other code."""
    code = " ".join(code.split())
    if len(code) <= _MAX_NAME_CHARS and _IDENTIFIER.fullmatch(code) and not _HASH.search(code):
        return rewrite(code, _NAME_RULES).strip()
    if _SETTING.fullmatch(code):
        return code
    phrase = _MENU_ARROW.sub(" ", code) if re.match(r"[A-Z][a-z]|[Ss]ettings", code) else code
    if _PHRASE.fullmatch(phrase) and (code.startswith("http") or max(map(len, phrase.split())) < 24):
        return code
    return CODE_GAP if code else ""


def looks_like_prose(block: str) -> bool:
    """Recognise sentences in a code block, which a stray indent is enough to make."""
    words = block.split()
    is_sentence = len(words) >= 6 and words[0].istitle() and words[-1].endswith((".", "?", "!"))
    if not (is_sentence or len(words) >= 20) or _NEVER_IN_PROSE.search(block):
        return False
    return sum(word.lower() in STOP_WORDS for word in words) >= len(words) / 3


def looks_like_code(text: str) -> bool:
    """Recognise code that its author did not mark as such."""
    if "=" not in text and "{" not in text and "}" not in text and ";" not in text and "<" not in text:
        return False
    signs = _CODE_SIGNS.findall(text)
    are_equations = all(sign[1:2] == "=" and sign[0].isalnum() and sign[-1].isalnum() for sign in signs)
    if are_equations and text.rstrip().endswith((".", "?", "!")):
        return False
    return len(signs) >= 2 and len(signs) >= len(_PLAIN_WORD.findall(text))
