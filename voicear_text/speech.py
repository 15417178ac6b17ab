"""Turn one sentence into the words that a voice says."""

import re
from dataclasses import dataclass

from voicear_text.cleaning.asides import speak_asides
from voicear_text.cleaning.gaps import GAP, cut_closing_gap, fill_gaps
from voicear_text.cleaning.noise import normalize, remove_noise
from voicear_text.cleaning.run_ons import part_sentences
from voicear_text.reading.formulas import DISPLAY_END
from voicear_text.reading.inserts import WEB_GAP
from voicear_text.rules import Rule, rewrite
from voicear_text.spelling import spell_out
from voicear_text.spelling.abbreviations import expand_abbreviations

_NOT_PLAIN = re.compile(r"[^A-Za-z ,;:.'?!-]|[.:;?!][^ ]|-(?:[^a-z]|(?<![a-z]-))")
_HAS_SOUND = re.compile(r"[^\W_]")

_LOOSE_START = re.compile(r"""^\W*?(?=["']?\w)""")
_UNTIDY = re.compile(r"""[".,;:!?'-](?:(?<=[ .,;:!?].)|(?<=[,;])\S|(?<=")|(?<=^.))""")
_TIDY = (
    Rule('"', r'( ?)"([^"]*)"', lambda m: f'{m[1]}"{m[2].strip()}"' if _HAS_SOUND.search(m[2]) else m[2]),
    Rule(" ", r" (?=[,;!?]|:(?!\d)|\.(?!\w))", ""),
    Rule(",;:", r"(?<![,;:])[,;:]++(?=[.!?](?!\w))|(?<=[:;!?])[,;:]++|(?<!,),++(?=[;:])", ""),
    Rule(",", r"(?<=[a-z]{3}[.!?]), ([a-z])", lambda m: f" {m[1].upper()}"),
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
    closing_gap: str = ""
    """The gap of the address, formula, code or image that the sentence ended by showing."""


def to_speech(sentence: str, remove_brackets: bool = False) -> Speech:
    """Speak a sentence in which the inserts are already in their spoken form."""
    text = normalize(sentence.replace(DISPLAY_END, ""))
    incomplete, closing_gap = False, ""
    if _NOT_PLAIN.search(text):
        text = spell_out(" ".join(speak_asides(remove_noise(text), remove_brackets).split()))
        if gap := GAP.search(text):
            if not _HAS_SOUND.search(text):
                return Speech("", closing_gap=gap[0])
            text, closing_gap = cut_closing_gap(text)
            incomplete = bool(GAP.search(text.replace(WEB_GAP, "")))
            text = fill_gaps(text)
    else:
        text = expand_abbreviations(text)
    return Speech(_tidy(part_sentences(text)) if _HAS_SOUND.search(text) else "", incomplete, closing_gap)


def _tidy(text: str) -> str:
    """Clear away the punctuation that is left over when its neighbours have gone."""
    if not text[0].isalnum():
        text = _LOOSE_START.sub("", text)
    if text.count('"') % 2:
        text = " ".join(text.replace('"', " ").split())
    return " ".join(rewrite(text, _TIDY).split()) if _UNTIDY.search(text) else text


def capitalize(text: str) -> str:
    """Open with a capital, unless the first word is a name such as "iPhone"."""
    return text[0].upper() + text[1:] if text.partition(" ")[0].islower() else text


def is_closed(text: str) -> bool:
    """Say whether the text ends as a sentence does."""
    return text.rstrip("\"'").endswith((".", "!", "?"))


def as_sentence(text: str) -> str:
    text = capitalize(text.rstrip(",;:- "))
    return text if is_closed(text) or not text else text + "."
