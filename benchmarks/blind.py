"""A blind comparison of what voicear and Lead speak.

`python -m benchmarks.blind sheet LABELLED_FILE` prints 100 test questions, each with both texts in a secret order. A
judge who sees only the sheet writes a line `ITEM ANSWERS SENSE` for each text, as in `17b y n`: does it answer the
question, and does it make sense alone? `python -m benchmarks.blind score VERDICTS` counts them.
"""

import argparse
import random
from pathlib import Path

import numpy as np

from voicear_datasets.ar import load_ar
from voicear_datasets.metrics.uncertainty import paired_p_value
from voicear_io.markdown import table
from voicear_models import Reformulator

COUNT = 100
SYSTEMS = ("default", "lead")
CRITERIA = ("Answers the question", "Makes sense alone")


def letters(item: int) -> dict[str, str]:
    """The system behind each of an item's two letters."""
    return dict(zip("ab", random.Random(item).sample(SYSTEMS, 2), strict=True))


def sheet(data: Path) -> None:
    systems = {name: Reformulator.from_pretrained(name) for name in SYSTEMS}
    for item, row in enumerate(random.Random(0).sample(load_ar(data, "test").to_list(), COUNT)):
        print(f"\n{row['question']}")
        for letter, name in letters(item).items():
            print(f"{item}{letter}: {systems[name](row['question'], row['answer']).text}")


def score(verdicts: Path) -> None:
    given = {key: marks for key, *marks in map(str.split, verdicts.read_text().splitlines())}
    passed: dict[str, list[list[bool]]] = {name: [] for name in SYSTEMS}
    for item in range(COUNT):
        for letter, name in letters(item).items():
            passed[name].append([mark == "y" for mark in given[f"{item}{letter}"]])
    lines = [[name, *np.sum(marks, axis=0)] for name, marks in passed.items()]
    print(table([f"Of {COUNT}", *CRITERIA], [*lines, ["p, paired", *paired_p_value(*passed.values())]]))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("step", choices=["sheet", "score"])
    parser.add_argument("file", type=Path)
    args = parser.parse_args()
    {"sheet": sheet, "score": score}[args.step](args.file)
