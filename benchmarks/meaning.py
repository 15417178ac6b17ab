"""How often a sentence that is heavy in notation changes or loses meaning when it is spoken.

`python -m benchmarks.meaning sheet SENTENCES` reads one sentence a line and prints each with its spoken form, as JSON.
A judge who has not seen the rules adds `"kept": true` or `false` to each line, and `"why"` to those that fail.
`python -m benchmarks.meaning` counts the verdicts in benchmarks/sentences. A set is fresh until rules are changed to
suit it, and only fresh ones are kept. A verdict holds only while the sentence is still spoken as it was judged.
"""

import argparse
import json
from pathlib import Path

from voicear_io.markdown import table
from voicear_text import split_units

SETS = Path(__file__).with_name("sentences")


def spoken(written: str) -> str:
    return " ".join(unit.text for unit in split_units(written))


def sheet(sentences: Path) -> None:
    for written in filter(str.strip, sentences.read_text("utf-8").splitlines()):
        print(json.dumps({"written": written, "spoken": spoken(written)}, ensure_ascii=False))


def score() -> None:
    lines = []
    for path in sorted(SETS.glob("*.jsonl")):
        rows = [json.loads(line) for line in path.read_text("utf-8").splitlines()]
        failed = sum(not row["kept"] for row in rows)
        differing = sum(spoken(row["written"]) != row["spoken"] for row in rows)
        lines.append([path.stem, str(len(rows)), f"{failed} ({failed / len(rows):.1%})", str(differing)])
    print(table(["Set", "Sentences", "Changed or lost meaning (model-judged)", "Spoken differently since"], lines))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("step", nargs="?", choices=["sheet", "score"], default="score")
    parser.add_argument("sentences", nargs="?", type=Path)
    args = parser.parse_args()
    if args.step == "score":
        score()
    elif args.sentences:
        sheet(args.sentences)
    else:
        parser.error("sheet needs a file of sentences")
