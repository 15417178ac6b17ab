"""Turn one sentence into the words that a voice says."""

import re
from dataclasses import dataclass

from voicear_text.asides import remove_asides
from voicear_text.formulas import DISPLAY_END
from voicear_text.inserts import CODE_GAP, FOREIGN_GAP, FORMULA_GAP, GAPS, IMAGE_GAP, PATH_GAP, WEB_GAP
from voicear_text.noise import normalize, remove_noise
from voicear_text.rules import Rule, before, rewrite
from voicear_text.spelling import spell_out
from voicear_text.spelling.abbreviations import expand_abbreviations

_STAND_INS = {
    FORMULA_GAP: "a formula",
    CODE_GAP: "some code",
    WEB_GAP: "a website",
    PATH_GAP: "a file path",
    FOREIGN_GAP: "a foreign word",
}
_NOT_PLAIN = re.compile(r"[^A-Za-z ,;:.'?!-]|[.:;][^ ]|-(?:[^a-z]|(?<![a-z]-))")
_HAS_SOUND = re.compile(r"[^\W_]")
_GAP = re.compile(f"[{GAPS}]")
_GAP_RUN = re.compile(f'"?([{GAPS}])"?(?:(?:[ ,]| and | or | equals )*+"?[{GAPS}]"?)*+')
_POINTED_AT = re.compile(f'(?<=[:.!?])[ "]*[{GAPS}][{GAPS} ,."]*$')
_NAMED = re.compile(
    r"\b(?:the|an?|this|each|any|your) (?!(?:of|to|as|by|in|for|with|and|or|that|from|\w+[^s]s|is)\b)\w+ $",
    re.IGNORECASE,
)
_ARTICLE_BEFORE = re.compile(r"\b(?:the|an?|this|each|any|your) $", re.IGNORECASE)
_NOUN_AFTER = re.compile(r" (?!(?:is|are|and|or|to|in|of|for|with|as|if|which|that|will|can)\b)[a-z]")

_UNTIDY = re.compile(r"""[".,;:!?'-](?:(?<=[ .,;:!?].)|(?<=[,;])\S|(?<=")|(?<=^.))""")
_TIDY = (
    Rule('"', r'( ?)"([^"]*)"', lambda m: f'{m[1]}"{m[2].strip()}"' if _HAS_SOUND.search(m[2]) else m[2]),
    Rule(" ", r" (?=[,;:!?]|\.(?!\w))", ""),
    Rule(",;:", r"(?<![,;:])[,;:]++(?=[.!?](?!\w))|(?<=[:;!?])[,;:]++|(?<!,),++(?=[;:])", ""),
    Rule("!?", r"([!?])[!?.]+", r"\1"),
    Rule(".", r"\.\.+", "."),
    Rule(",;", r"[,;](?=[A-Za-z])", r"\g<0> "),
    Rule("-", r"(?<!\S)-+(?!\w)|(?<!\S)-(?=[a-zA-Z])", ""),
    Rule("'", r"(?<!\S)'+(?![^\s.,])", ""),
    Rule(".,;:!?\"'-", r" ++([.,;:!?\"'-]++)(?!\S)", r"\1"),
    Rule(",", r",,+", ","),
)


@dataclass(frozen=True)
class Speech:
    """A sentence as spoken, with its author's closing punctuation, if any."""

    text: str
    incomplete: bool = False
    """Something that the sentence needs could not be spoken."""
    points_at_gap: bool = False
    """The sentence ended by showing an address, a formula, code or an image, which is left out."""


def to_speech(sentence: str) -> Speech:
    """Speak a sentence in which the inserts are already in their spoken form."""
    text = normalize(sentence.replace(DISPLAY_END, ""))
    incomplete = points_at_gap = False
    if _NOT_PLAIN.search(text):
        text = spell_out(" ".join(remove_asides(remove_noise(text)).split()))
        if _GAP.search(text):
            if not _HAS_SOUND.search(text):
                return Speech("", points_at_gap=True)
            text, points_at_gap, incomplete = _fill_gaps(text)
    else:
        text = expand_abbreviations(text)
    if text.count('"') % 2:
        text = " ".join(text.replace('"', " ").split())
    if _UNTIDY.search(text):
        text = " ".join(rewrite(text, _TIDY).split())
    text = text.lstrip(".,;:!?- ")
    return Speech(text if _HAS_SOUND.search(text) else "", incomplete, points_at_gap)


def _fill_gaps(text: str) -> tuple[str, bool, bool]:
    text = _GAP_RUN.sub(r"\1", text)
    text, shown = _POINTED_AT.subn("", text)
    if text.endswith(IMAGE_GAP):
        text, shown = text[:-1], 1
    text = text.lstrip(IMAGE_GAP)
    incomplete = any(gap != WEB_GAP for gap in _GAP.findall(text))
    return " ".join(_GAP.sub(_stand_in, text).split()), bool(shown), incomplete


def _stand_in(gap: re.Match[str]) -> str:
    """Say "a formula" where the sentence needs a noun, and nothing where it has one: "the state, ..., is"."""
    left = before(gap, 30)
    words = _STAND_INS.get(gap[0], "")
    if _ARTICLE_BEFORE.search(left):
        return " " if _NOUN_AFTER.match(gap.string, gap.end()) else f" {words.partition(' ')[2] or 'image'} "
    return " " if gap[0] != WEB_GAP and _NAMED.search(left) else f" {words} "


def capitalize(text: str) -> str:
    """Open with a capital, unless the first word is a name such as "iPhone"."""
    return text[0].upper() + text[1:] if text.partition(" ")[0].islower() else text


def is_closed(text: str) -> bool:
    """Say whether the text ends as a sentence does."""
    return text.rstrip("\"'").endswith((".", "!", "?"))


def as_sentence(text: str) -> str:
    text = capitalize(text.rstrip(",;:- "))
    return text if is_closed(text) or not text else text + "."
