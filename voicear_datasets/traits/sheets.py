"""Sheets that show each answer as its numbered units, and the lines in which a labeller marks them."""

import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from voicear_datasets.verdicts.files import JudgedAnswer
from voicear_datasets.verdicts.sheets import KEY_FILE, write_folder
from voicear_text import split_units
from voicear_text.errors import VoicearError

INSTRUCTIONS = """Someone asks the question aloud, and a voice assistant will read out a few units of the answer, at
most 55 words. Each unit is shown as it would be spoken, behind its number and its count of words. Read the whole
answer, and then give each unit every letter that applies. Be strict.

What to say:

- b, best: the one unit that best answers the question. Exactly one unit has it.
- s, spoken: it belongs in the best reply: a concise answer of at most 55 words in all, that gives the main point, makes
  sense alone and does not mislead. Stop when the point is made. One to three units is usual.
- a, answers: it states the answer's main point for this question, so that a listener who understood this unit alone
  would be served. Several units may have it, or none.
- w, warning: it holds a condition, exception or warning without which the main point would mislead. This is rare.

What a listener would stumble over, if the reply opened or closed on this unit. Mark every unit, needed or not:

- d, dangling: heard straight after the question, it leans on an earlier unit: "this", "it", "they", "the study",
  "another", "also", a name, example or step that was introduced before. What the question itself supplies is not
  dangling, and neither is an opening "However," or "So", which is removed.
- u, unfinished: it announces things, reasons or steps that it does not give, or asks what it does not answer.
- p, pointer: it points at links, pages, pictures, other answers or the asker's post.
- c, chatter: it is or holds padding, an anecdote or a preamble.
- h, heading: it reads out a heading or label.
- g, garbled: bad notation, a missing formula or code, or wording so broken that a listener would notice.

For sheet-N.txt write labels-N.txt, with one line for each item: its number, then the number and letters of each unit
that has any. For example: `17 1cu 2bsa 3sd 4dw 6pg`
"""
UNCLEAR = "If the question cannot be understood alone, or the answer does not answer it, give no b, s or a."
FOUND = """These answers were found by a search, and many are about something else: another thing, number or
direction, or only the same topic. Give a only to a unit that truly answers the question as it was asked. If none does,
give no a, but still give b and s to the unit that comes nearest."""
LETTERS = {name: letter for letter, name in re.findall(r"^- (\w), (\w+):", INSTRUCTIONS, re.MULTILINE)}
_UNIT = re.compile(rf"(\d+)([{''.join(LETTERS.values())}]*)")


def write_sheets(folder: Path, answers: Sequence[JudgedAnswer], found: bool) -> None:
    key, items = [], []
    for answer in answers:
        units = split_units(answer.answer)
        key.append({"key": answer.key, "units": [unit.source for unit in units]})
        lines = (f"{number} ({unit.words}) {unit.text}" for number, unit in enumerate(units, 1))
        items.append([f"Question: {answer.question}", *lines])
    write_folder(folder, key, INSTRUCTIONS + (FOUND if found else UNCLEAR), items)


def read_sheets(folder: Path) -> Iterator[tuple[str, dict[str, str]]]:
    """The key of each labelled answer, and the letters of its units by their visible text."""
    key = json.loads((folder / KEY_FILE).read_bytes())
    for path in sorted(folder.glob("sheets/labels-*.txt")):
        for line in filter(str.strip, path.read_text().splitlines()):
            number, *marks = line.split()
            units = key[int(number)]["units"] if number.isdecimal() and int(number) < len(key) else []
            found = {int(match[1]): match[2] for mark in marks if (match := _UNIT.fullmatch(mark))}
            if not units or len(found) < len(marks) or not all(0 < unit <= len(units) for unit in found):
                raise VoicearError(f"{path}: the line {line!r} does not mark the units of an item")
            yield key[int(number)]["key"], {unit: found.get(at, "") for at, unit in enumerate(units, 1)}
