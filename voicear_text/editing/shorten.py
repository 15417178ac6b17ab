"""Cut a unit that is over the limit where a speaker could stop."""

from voicear_text.rules import word_set
from voicear_text.speech import as_sentence
from voicear_text.unit import Unit

_CLAUSE_OPENERS = word_set(
    "and but or so because which while whereas although though since as where especially including"
)
_BARE_CLAUSE_OPENERS = word_set("but because which whereas although while")
_CONDITIONS = word_set("if when while although though because since unless as after before once given whereas for in")
_LIMITS_THE_CLAIM = word_set("unless except if only provided until")
_ENDS_A_QUANTITY = word_set("celsius fahrenheit per squared cubed thousand million billion percent dollars")
_NEVER_LAST = word_set(
    """a an the and or but nor so of to in on at by for from with without as than that which who whose if when while
    because is are was were be been being has have had will would can could should may might must not no very more
    less most least my your his her its our their about over under between into per minus plus times equals however
    example namely then also i we they he she"""
)


def shorten(unit: Unit, max_words: int) -> str:
    """Return at most `max_words` words from the start of the unit, ending as a sentence.

    The cut falls at a sentence's end if that keeps enough, then at a clause or list item, and only then between words.
    """
    words = unit.text.split()
    if len(words) <= max_words:
        return unit.text
    if max_words < 1:
        return ""
    cuts = {end: _firmness(words, end, "list" in unit.marks) for end in range(1, max_words + 1)}
    # A cut is worth its firmness and the share of the limit that it uses.
    end = max(cuts, key=lambda end: (cuts[end] + 4 * end / max_words if cuts[end] > 0 else cuts[end] - 1, end))
    text = " ".join(words[:end])
    return as_sentence(text.replace('"', "") if text.count('"') % 2 else text)


def _firmness(words: list[str], end: int, is_list: bool) -> float:
    """Rate the place before `words[end]` as the end of what is said."""
    last, following = words[end - 1].rstrip("\"'"), words[end].lower()
    bare = last.rstrip(",;:").lower()
    if last.endswith((".", "!", "?")) and not words[end][0].islower() and (len(last) > 2 and "." not in last[:-1]):
        return 5
    if bare in _NEVER_LAST or bare.endswith("n't") or (last[-1:].isdigit() and following not in _CLAUSE_OPENERS):
        return -1
    if following.rstrip(".,;:") in _ENDS_A_QUANTITY:
        return -1
    if end < 4 or following in _LIMITS_THE_CLAIM:
        return 0
    if last.endswith(";"):
        return 4.5
    if last.endswith(","):
        # The first comma of "If A, B" only ends the condition.
        if words[0].lower() in _CONDITIONS and not any(word.endswith(",") for word in words[: end - 1]):
            return 0
        return 3.5 if is_list or following in _CLAUSE_OPENERS else 2
    if last.endswith(":"):
        return 1
    return 2.5 if following in _BARE_CLAUSE_OPENERS else 0.5 if following in _CLAUSE_OPENERS else 0
