"""Tags that a text talks about, as in "set the <title> of the page", which a parser would obey."""

import re

from voicear_text.rules import after, before, word_set

_TAG = re.compile(r"<(/?)([a-zA-Z][a-zA-Z\d]*+)(?:\s[^<>]*+|/)?>")
_HIDING = """title script style textarea select template noscript iframe svg math video audio object canvas button nav
    head table pre code s del strike figcaption picture plaintext xmp"""
_HIDES = word_set(_HIDING)
_MAY_HIDE = re.compile(rf"\s<(?:{'|'.join(_HIDING.split())})>[\s.,;:]", re.IGNORECASE)
_VOID = word_set("br hr img wbr source meta")
_CALLED_A_TAG = re.compile(r" (?:tag|element)s?\b|(?: and | or | ?\.\.\. ?)</")
_INTRODUCED = re.compile(r"\b(?:an?|the|use|add|insert) $", re.IGNORECASE)


def escape_named_tags(text: str, less_than: str, is_html: bool) -> str:
    """Write `less_than` for the "<" of each tag that stands as a word. In HTML, only of those that would hide text."""
    if "<" not in text or (is_html and not _MAY_HIDE.search(text)):
        return text
    named: list[int] = []
    unclosed: dict[str, list[re.Match[str]]] = {}
    for tag in _TAG.finditer(text):
        name = tag[2].lower()
        opened = unclosed.setdefault(name, [])
        if not is_html and (_CALLED_A_TAG.match(after(tag)) or name in ("title", "textarea", "button")):
            named.append(tag.start())
        elif not tag[1]:
            opened.append(tag)
        elif opened:
            opened.pop()
        elif not is_html and before(tag, 1) == " ":
            named.append(tag.start())
    named += [tag.start() for tags in unclosed.values() for tag in tags if _is_named(tag, is_html)]
    characters = list(text)
    for position in named:
        characters[position] = less_than
    return "".join(characters)


def _is_named(tag: re.Match[str], is_html: bool) -> bool:
    name = tag[2].lower()
    is_word = before(tag, 1) in ' \n("' and after(tag, 1) in ' \n.,;:!?)"'
    if name in _HIDES:
        return is_word or not is_html
    return is_word and not is_html and (name not in _VOID or bool(_INTRODUCED.search(before(tag))))
