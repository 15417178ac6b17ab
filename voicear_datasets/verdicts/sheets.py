"""Blind sheets: each answer with its replies in a shuffled order, and the lines in which a judge rates them."""

import json
import random
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from string import ascii_lowercase
from typing import Any

from voicear_datasets.verdicts.files import Judgement
from voicear_io.atomic import replacing
from voicear_text import plain_text
from voicear_text.errors import VoicearError

KEY_FILE, SHEET_ANSWERS = "key.json", 40
INSTRUCTIONS = """Someone asked the question aloud and hears only one reply. You see the question, the full answer, and
several replies made from it. Rate each reply on its own, strictly, with 1 or 0 for each of:

- answers: it gives the full answer's main point for this question, so that the listener is served.
- clean: it makes sense alone and has no audible flaw.
- misleads: it leaves the listener believing what the answer does not say: a lost condition or warning, an opposite
  claim, a skipped step.

If it is not clean, add the letter of its main flaw:

- d, dangling: "this", "it", "also" or "third" with no referent
- j, jump: sentences that do not connect
- u, unfinished: announces several things or steps and gives fewer, or is cut off
- p, pointer: links, pages, other answers, the asker's post
- c, chatter: padding, an anecdote or a preamble
- h, heading: a heading or label read out
- g, garbled: bad notation, or wording broken by cleaning
- t, terse: a bare verdict that needs its reason

For sheet-N.txt write verdicts-N.txt, with one line for each item: its number, then each reply's letter and marks in
the order answers, clean, misleads. For example: `17 a110 b100d c011`
"""
FOUND = """These answers were found by a search, and many are about something else. A reply answers only if it truly
answers the question as it was asked, and misleads if the listener would take it for an answer that it is not."""
FLAWS = {name[0]: name for name in re.findall(r"^- \w, (\w+):", INSTRUCTIONS, re.MULTILINE)}
_MARKS = re.compile(r"([a-z])([01])([01])([01])([a-z]?)")


def write_sheets(folder: Path, items: Sequence[Mapping[str, Any]], found: bool = False) -> None:
    """An item has a `question`, an `answer` and its `replies` as texts. All else in it is kept for `read_sheets`."""
    shuffle = random.Random(0)
    key = [
        {**item, "replies": shuffle.sample(sorted(texts := set(item["replies"]) - {""}), len(texts))} for item in items
    ]
    shown = [
        [
            f"Question: {item['question']}",
            f"Answer: {plain_text(item['answer'])}",
            *(f"({letter}) {text}" for letter, text in zip(ascii_lowercase, item["replies"], strict=False)),
        ]
        for item in key
    ]
    write_folder(folder, key, INSTRUCTIONS + FOUND * found, shown)


def write_folder(folder: Path, key: Sequence[Any], instructions: str, items: Sequence[Sequence[str]]) -> None:
    """Number the items, each a list of lines, and put them on sheets. The key lies apart from what a judge opens."""
    if folder.exists():
        raise VoicearError(f"{folder} exists, and may hold verdicts; choose a new folder")
    with replacing(folder) as draft:
        (draft / "sheets").mkdir(parents=True)
        (draft / KEY_FILE).write_text(json.dumps(key))
        (draft / "sheets" / "instructions.txt").write_text(instructions)
        for start in range(0, len(items), SHEET_ANSWERS):
            numbered = enumerate(items[start : start + SHEET_ANSWERS], start)
            text = "\n".join(line for number, lines in numbered for line in (f"\n### {number}", *lines))
            (draft / "sheets" / f"sheet-{start // SHEET_ANSWERS}.txt").write_text(text, encoding="utf-8")


def read_sheets(folder: Path) -> list[tuple[dict[str, Any], dict[str, Judgement]]]:
    """Each item that was judged, with the verdict on each of its replies."""
    key, judged = json.loads((folder / KEY_FILE).read_bytes()), {}
    for path in sorted(folder.glob("sheets/verdicts-*.txt")):
        for line in filter(str.strip, path.read_text().splitlines()):
            number = line.split()[0]
            marks = {found[0]: found[1:] for found in _MARKS.findall(line)}
            item = key[int(number)] if number.isdecimal() and int(number) < len(key) else None
            if item is None or sorted(marks) != list(ascii_lowercase[: len(item["replies"])]):
                raise VoicearError(f"{path}: the line {line!r} does not rate each reply of an item once")
            verdicts = (
                Judgement(a == "1", c == "1", m == "1", FLAWS.get(f)) for _, (a, c, m, f) in sorted(marks.items())
            )
            judged[int(number)] = item, dict(zip(item["replies"], verdicts, strict=True))
    return [judged[number] for number in sorted(judged)]
