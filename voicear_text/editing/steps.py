"""Tell a list of steps, of which none may be skipped in silence, from a numbered list of options or reasons."""

import re
from collections.abc import Sequence
from itertools import groupby

from voicear_text.lexical import STOP_WORDS
from voicear_text.reading.sentences import split_sentences
from voicear_text.unit import Unit

MORE_STEPS = "More steps follow."

_STEPS = re.compile(r"\b(?:steps?|procedure|instructions|process|do the following)\b", re.IGNORECASE)
_OPTIONS = re.compile(
    r"\b(?:ways|options|reasons|things|factors|tips|alternatives|choices|points|suggestions|ideas|examples|methods"
    r"|approaches|possibilities|solutions|types|kinds|either)\b",
    re.IGNORECASE,
)
_STATES = re.compile(r"(?:\S+ ){1,4}(?:is|are|was|were|has|have|can|may|will)\b|\S+(?:ing|[^s]s|ed|:)(?: |$)")
_COMMANDS = re.compile(r'\w+(?: \w+)? (?:["\d]|(?:the|an?|your|it|them|to|on|in|up|off|all|some|for|with)\b)')
_IN_ORDER = re.compile(r"(?:first|then|next|now|finally|after|once|when)\b", re.IGNORECASE)


def procedures(units: Sequence[Unit]) -> list[range]:
    """The positions of each list of steps that spans several units."""
    found = []
    for is_numbered, group in groupby(range(len(units)), lambda index: "step" in units[index].marks):
        run = list(group)
        if not is_numbered or len(run) < 2:
            continue
        lead = " ".join(
            split_sentences(units[run[0] - 1].text)[-1:] * (run[0] > 0) + units[run[0]].text.split(":")[:-1]
        )
        items = [units[index].text for index in run if "block_start" in units[index].marks]
        if _STEPS.search(lead) or (not _OPTIONS.search(lead) and 2 * sum(map(_instructs, items)) >= len(items)):
            found.append(range(run[0], run[-1] + 1))
    return found


def _instructs(item: str) -> bool:
    is_command = item.partition(" ")[0].lower() not in STOP_WORDS and _COMMANDS.match(item) and not _STATES.match(item)
    return bool(is_command or _IN_ORDER.match(item))
