"""The listener's test: `python -m benchmarks.listening` prints it from the verdicts that are kept beside this file.

To run it anew, `sheets FOLDER --data SOURCE...` writes each test answer with every system's reply, shuffled and
unnamed. A judge who sees only FOLDER/sheets rates them, and `collect FOLDER` keeps the verdicts.
"""

import argparse
import json
from collections import Counter
from dataclasses import asdict
from pathlib import Path

import numpy as np
from tqdm import tqdm

from benchmarks.released import released_default
from voicear_datasets.ar import load_ar
from voicear_datasets.metrics.uncertainty import bootstrap_interval
from voicear_datasets.verdicts.files import CRITERIA, Judgement
from voicear_datasets.verdicts.sheets import read_sheets, write_sheets
from voicear_io.markdown import table
from voicear_models import Reformulator
from voicear_text import count_words

VERDICTS = Path(__file__).with_name("listening_verdicts.jsonl")
LONG_WORDS = 400
SILENCE = Judgement(answers=False, clean=False, misleads=False)


def sheets(folder: Path, data: list[str], split: str) -> None:
    models, items = {name: Reformulator.from_pretrained(name) for name in ("default", "fast", "lead")}, []
    rows = {row["id"]: row for row in load_ar(data, split).to_list()}
    with released_default() as released:
        for row in tqdm(rows.values(), mininterval=1):
            question, answer = row["question"], row["answer"]
            results = {name: model(question, answer) for name, model in models.items()}
            texts = {name: result.text for name, result in results.items()} | {"0.1.0": released(question, answer)}
            firsts = {name: np.argmax([unit.score for unit in one.units] or 0) for name, one in results.items()}
            kept = {
                "id": row["id"],
                "long": sum(map(count_words, row["units"])) > LONG_WORDS,
                "best_first": {name: int(first) == row["best"] for name, first in firsts.items()},
                "accepted": {name: one.verdict.accepted for name, one in results.items() if one.verdict},
            }
            items.append({"question": question, "answer": answer, "replies": [*texts.values()], "texts": texts, **kept})
    write_sheets(folder, items)


def collect(folder: Path) -> None:
    judged = {item["id"]: (item, verdicts) for item, verdicts in read_sheets(folder)}
    with VERDICTS.open("w") as file:
        for item, verdicts in judged.values():
            systems = {
                name: asdict(verdicts.get(text, SILENCE))
                | {"words": count_words(text), **{key: item[key].get(name) for key in ("best_first", "accepted")}}
                for name, text in item["texts"].items()
            }
            print(json.dumps({"id": item["id"], "long": item["long"], "systems": systems}), file=file)


def is_good(verdict: dict) -> bool:
    return Judgement(*(verdict[name] for name in CRITERIA)).good


def summary(title: str, items: list[dict]) -> str:
    lines = []
    for name in items[0]["systems"]:
        verdicts = [item["systems"][name] for item in items]
        good = np.array(list(map(is_good, verdicts)), float)
        shares = [np.mean([one[key] for one in verdicts]) for key in CRITERIA]
        first = "" if verdicts[0]["best_first"] is None else np.mean([one["best_first"] for one in verdicts])
        flaws = ", ".join(
            f"{flaw} {count}" for flaw, count in Counter(filter(None, (one["flaw"] for one in verdicts))).most_common(3)
        )
        interval = "{:.3f} ({:.2f} to {:.2f})".format(good.mean(), *bootstrap_interval(good))
        lines.append([name, interval, *shares, first, f"{np.mean([one['words'] for one in verdicts]):.0f}", flaws])
    header = [f"{len(items)} {title}", "Good", "Answers", "Clean", "Misleads", "Best unit first", "Words", "Main flaws"]
    return table(header, lines, ".3f")


def report() -> None:
    items = [json.loads(line) for line in VERDICTS.read_text().splitlines()]
    print(summary("answers", items), end="\n\n")
    for title, long in ((f"of up to {LONG_WORDS} words", False), ("longer ones", True)):
        print(summary(title, [item for item in items if item["long"] == long]), end="\n\n")
    for name in ("default", "fast"):
        for accepted in (True, False):
            good = [is_good(one) for item in items if (one := item["systems"][name])["accepted"] is accepted]
            print(
                f"{name}, {'accepted' if accepted else 'declined'} by its critic: {sum(good)} of {len(good)} are good"
            )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("step", nargs="?", choices=["sheets", "collect"])
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("--data", nargs="+")
    parser.add_argument("--split", default="test")
    args = parser.parse_args()
    if args.step == "sheets":
        sheets(args.folder, args.data, args.split)
    else:
        if args.step:
            collect(args.folder)
        report()
