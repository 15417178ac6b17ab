"""Find in an answer's units the words of a reply that is known only as text, as a judged reply is."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import groupby

from voicear_models.reformulating.candidates import Candidate, Part
from voicear_text import Unit
from voicear_text.editing.empty import Span

_TOKEN, _SIGNS = re.compile(r"\S+"), re.compile(r"\W")


def align(reply: str, units: Sequence[Unit]) -> Candidate:
    """The reply as parts of the units. It has none if it shares no run of words with them."""
    source = [(index, word) for index, unit in enumerate(units) for word in _TOKEN.finditer(unit.text)]
    words = reply.split()
    said, written = ([_SIGNS.sub("", word).lower() for word in side] for side in (words, [one[0] for _, one in source]))
    places: dict[int, int] = {}
    for at, start, size in SequenceMatcher(None, said, written, autojunk=False).get_matching_blocks():
        if size > 1 or (size == 1 and len(units[source[start][0]].text.split()) == 1):
            places |= {at + step: start + step for step in range(size)}
    if not places:
        return Candidate()
    owners, owner = [], source[places[max(places)]][0]
    for at in reversed(range(len(words))):  # A word that the answer lacks belongs with what follows it.
        owners.append(owner := source[places[at]][0] if at in places else owner)
    parts = []
    for unit, group in groupby(range(len(words)), lambda at: owners[-1 - at]):
        own = list(group)
        spans: list[Span] = []
        for start, end in (source[places[at]][1].span() for at in own if at in places):
            spans.append((spans.pop()[0] if spans and spans[-1][1] == start - 1 else start, end))
        parts.append(Part(unit, " ".join(words[at] for at in own), tuple(spans)))
    return Candidate(tuple(parts))
