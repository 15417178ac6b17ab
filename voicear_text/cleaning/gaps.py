"""What is said in the place of an address, a formula or code that cannot be spoken."""

import re

from voicear_text.reading.inserts import CODE_GAP, FOREIGN_GAP, FORMULA_GAP, GAPS, IMAGE_GAP, PATH_GAP, WEB_GAP
from voicear_text.rules import after, before, word_set

STAND_INS = {
    FORMULA_GAP: "a formula",
    CODE_GAP: "some code",
    WEB_GAP: "a website",
    PATH_GAP: "a file path",
    FOREIGN_GAP: "a foreign word",
}
GAP = re.compile(f"[{GAPS}]")

_NEEDS_MORE = word_set("""
    a an the is are was were be as by of to at in on from for with via into under about that like and or then so if out
    say says said state states writes give gives get have use using try run see visit check read open do add type think
    becomes include includes shows instance example only enter install download pronounced
""")
_NO_NOUN = r"(?:of|to|as|by|in|for|with|and|or|if|that|which|from|is|are|will|can|\w+[^s]s)\b"
_RUN = re.compile(f'"?([{GAPS}])"?(?:(?:[ ,]| and | or | equals )*+"?[{GAPS}]"?)*+')
_LAST = re.compile(f'([{GAPS}])[ ,."]*+$')
_ARTICLE = re.compile(r"\b(?:the|an?|this|each|any|your) $", re.IGNORECASE)
_NOUN_BEFORE = re.compile(rf"\b(?:the|an?|this|each|any|your) (?!{_NO_NOUN})\w+ $", re.IGNORECASE)
_NOUN_AFTER = re.compile(rf" (?!{_NO_NOUN})[a-z]")


def dangles(text: str) -> bool:
    """Say whether the last word calls for more, as "is" or "with" does."""
    *_, previous, last = ["", "", *text[-40:].lower().rstrip(":, ").split()]
    is_object = previous in ("the", "a", "an") or (last == "that" and previous in ("for", "of", "with", "to", "do"))
    return last in _NEEDS_MORE and not is_object


def cut_closing_gap(text: str) -> tuple[str, str]:
    """Split off a gap that the sentence only shows, after a colon or after all has been said."""
    text = _RUN.sub(r"\1", text).lstrip(IMAGE_GAP)
    last = _LAST.search(text)
    if not last:
        return text, ""
    rest, gap = text[: last.start()].rstrip(), last[1]
    is_appended = gap == IMAGE_GAP or (gap == WEB_GAP and rest.count(" ") >= 3 and not dangles(rest))
    if not rest or rest.endswith((":", ".", "!", "?")) or is_appended:
        return rest, gap
    return text, ""


def fill_gaps(text: str) -> str:
    return " ".join(GAP.sub(_stand_in, text).split())


def _beside_address(left: str, right: str) -> str | None:
    """The pause in the place of an address that the sentence only shows, or None if the sentence needs it."""
    is_set_off = left.rstrip().endswith((":", ".", '."'))
    if re.match(r" [A-Z][a-z]*,? [a-z]", right) and (is_set_off or (left[-2:-1].isalnum() and not dangles(left))):
        return " " if left.rstrip().endswith((".", '."')) else ". "
    return None


def _stand_in(gap: re.Match[str]) -> str:
    """Say "a formula" where the sentence needs a noun, and nothing where it has one: "the sum ... grows"."""
    left, words = before(gap, 30), STAND_INS.get(gap[0], "")
    if gap[0] == WEB_GAP and (pause := _beside_address(left, after(gap))) is not None:
        return pause
    if _ARTICLE.search(left):
        return " " if _NOUN_AFTER.match(after(gap)) else f" {words.partition(' ')[2] or 'image'} "
    return " " if gap[0] != WEB_GAP and _NOUN_BEFORE.search(left) else f" {words} "
