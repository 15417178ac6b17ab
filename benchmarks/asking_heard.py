"""The listener's test of `ask`, end to end: write a blind sheet, then read a judge's verdicts on it.

    python -m benchmarks.asking_heard sheet data/ --out DIR [--split test] [--other NAME=REPLIES.jsonl]
    python -m benchmarks.asking_heard verdicts DIR

The judge gets DIR/sheet.txt alone, and writes DIR/verdicts.txt. Another system's replies are what its
`voicear ask --input benchmarks/questions/spoken.jsonl` prints, from an index of beer and vegetarianism.
"""

import argparse
import json
import random
from pathlib import Path
from typing import Any

from tqdm import tqdm

from benchmarks.asking import add_arguments, answering, spoken_cases, unseen_threads
from voicear_io.markdown import table
from voicear_text import plain_text

VERDICTS = ("good", "weak", "bad")
INSTRUCTIONS = """\
Someone asked aloud, and hears only the reply. Judge each reply on its own, strictly. Write one line for each to
verdicts.txt: its name and a verdict, as in "12a good".

good   it answers the question that was asked, makes sense alone with no audible flaw, and does not mislead
weak   it is of some use and not wrong, but is partial, or has a flaw: a dangling word, a jump, chatter, a cut-off list
bad    it is wrong or useless: it answers another question, says nothing, or misleads about what its source says
"""
SOURCE_WORDS = 200


def write_sheet(args: argparse.Namespace) -> None:
    threads = unseen_threads(args.data)
    cases, bodies = list(spoken_cases(threads, args.split)), {a.url: a.body for t in threads for a in t.answers}
    systems: dict[str, dict[str, Any]] = {}
    for name, file in (other.split("=", 1) for other in args.other):
        systems[name] = {row["question"]: row for row in map(json.loads, Path(file).read_text("utf-8").splitlines())}
    with answering(threads, args, args.index) as answerer:
        systems["voicear"] = {case.question: answerer(case.question).to_dict() for case in tqdm(cases, disable=None)}

    generator, lines, key = random.Random(0), [INSTRUCTIONS], []
    for number, case in enumerate(cases, 1):
        replies = {name: rows[case.question] for name, rows in systems.items() if rows[case.question]["text"]}
        heard = {name: reply.get("speech") or reply["text"] for name, reply in replies.items()}
        texts = sorted(set(heard.values()))
        names = {text: f"{number}{chr(97 + at)}" for at, text in enumerate(generator.sample(texts, len(texts)))}
        key.append(
            {"answerable": bool(case.right), "replies": {name: names.get(heard.get(name, "")) for name in systems}}
        )
        lines += [f"#{number} {case.question}"] * bool(names)
        for text, label in names.items():
            url = next(replies[name]["url"] for name in heard if heard[name] == text)
            lines.append(
                f"{label} REPLY: {text}\n    SOURCE: {' '.join(plain_text(bodies[url]).split()[:SOURCE_WORDS])}\n"
            )
    args.out.mkdir(parents=True, exist_ok=True)
    (args.out / "sheet.txt").write_text("\n".join(lines), "utf-8")
    (args.out / "key.json").write_text(json.dumps(key))


def read_verdicts(args: argparse.Namespace) -> None:
    key = json.loads((args.out / "key.json").read_bytes())
    verdicts = dict(line.split() for line in (args.out / "verdicts.txt").read_text().splitlines() if line.strip())
    rows = []
    for name in key[0]["replies"]:
        heard = [(row["answerable"], verdicts.get(label)) for row in key if (label := row["replies"][name])]
        if any(verdict not in VERDICTS for _, verdict in heard):
            raise SystemExit(f"every reply needs one of {', '.join(VERDICTS)}")
        answerable, bad = sum(row["answerable"] for row in key), sum(verdict == "bad" for _, verdict in heard)
        good = heard.count((True, "good")) / answerable
        rows.append([name, answerable, f"{good:.1%}", len(heard), f"{bad / max(len(heard), 1):.1%}"])
    print(table(["System", "Answerable", "With a good reply", "Spoken replies", "Wrong or useless"], rows))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    steps = parser.add_subparsers(required=True)
    sheet, verdicts = steps.add_parser("sheet"), steps.add_parser("verdicts")
    add_arguments(sheet)
    sheet.add_argument("--out", type=Path, required=True)
    sheet.add_argument("--split", choices=("validation", "test", "all"), default="test")
    sheet.add_argument("--other", action="append", default=[], metavar="NAME=REPLIES")
    sheet.set_defaults(run=write_sheet)
    verdicts.add_argument("out", type=Path)
    verdicts.set_defaults(run=read_verdicts)
    args = parser.parse_args()
    args.run(args)


if __name__ == "__main__":
    main()
