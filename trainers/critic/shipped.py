"""The model-made verdicts that ship, as digests of answers, units and replies. They hold no text of any post."""

import gzip
import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import astuple
from pathlib import Path
from typing import Any

from voicear_datasets.ar.fingerprints import digest
from voicear_datasets.verdicts.files import Judgement
from voicear_io.atomic import replacing
from voicear_models.reformulating.candidates import Candidate, wordings_of
from voicear_text import MAX_WORDS, Unit
from voicear_trainers.settings import require

FOLDER, SUFFIX = Path(__file__).parent / "verdicts", ".jsonl.gz"
DIGITS = 5

Packed = list[Any]


def fingerprint(reply: Candidate, units: Sequence[Unit]) -> str:
    """The digest of the reply's words, and then that of each unit in it."""
    return " ".join(digest(text)[:DIGITS] for text in (reply.text, *(units[index].text for index in reply.indices)))


def write_round(name: str, answers: Mapping[str, Mapping[str, Judgement]]) -> Path:
    """`answers` has the verdict on each reply's `fingerprint`, by the answer's key."""
    lines = (
        [key, [[mark, *astuple(verdict)] for mark, verdict in replies.items()]] for key, replies in answers.items()
    )
    with replacing(target := FOLDER / f"{name}{SUFFIX}") as draft:
        draft.write_bytes(gzip.compress("".join(json.dumps(line) + "\n" for line in lines).encode(), mtime=0))
    return target


def read_rounds(names: Sequence[str] = ()) -> dict[str, Packed]:
    """The verdicts of these rounds, or of all, by the answer's key."""
    paths = {path.name.removesuffix(SUFFIX): path for path in sorted(FOLDER.glob(f"*{SUFFIX}"))}
    require(set(names) <= paths.keys(), f"the shipped rounds of verdicts are {', '.join(paths)}")
    packed: dict[str, Packed] = {}
    for name in names or paths:
        for key, replies in map(json.loads, gzip.decompress(paths[name].read_bytes()).splitlines()):
            packed.setdefault(key, []).extend(replies)
    return packed


def find_replies(question: str, units: Sequence[Unit], packed: Packed) -> Iterator[tuple[Candidate, Judgement]]:
    """A verdict holds only for the very words that were judged, so one whose reply is now worded otherwise is lost."""
    digests = [digest(unit.text)[:DIGITS] for unit in units]
    for mark, *verdict in packed:
        _, *said = mark.split()
        ahead = iter(enumerate(digests))  # An answer may say a sentence twice, so each is sought after the last.
        places = [next((index for index, own in ahead if own == unit), -1) for unit in said]
        if -1 not in places:
            replies = wordings_of(question, units, places, MAX_WORDS)
            if reply := next((reply for reply in replies if fingerprint(reply, units) == mark), None):
                yield reply, Judgement(*verdict)
