"""Label answers with a model's choices, for a smaller one: python -m voicear_trainers.reformulation.distil"""

import argparse
import json
import random
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from tqdm import tqdm

from voicear_datasets.row import Row
from voicear_datasets.traits.shipped import is_labelled
from voicear_datasets.verdicts.files import read_judged
from voicear_models import Reformulator
from voicear_text import MAX_WORDS, split_units


def choices(paths: Sequence[Path], teacher: Reformulator, most_words: int) -> Iterator[Row]:
    """Its likeliest unit is `best`, and the units that it speaks are `summary`. It skips held-out or marked ones."""
    answers = [answer for answer in read_judged(paths) if answer.split == "train" and not is_labelled(answer.key)]
    for answer in random.Random(1).sample(answers, len(answers)):
        units = split_units(answer.answer)
        if not MAX_WORDS < sum(unit.words for unit in units) <= most_words:
            continue
        scored = teacher.choose(answer.question, units).units
        if summary := [index for index, unit in enumerate(scored) if unit.selected]:
            best = max(range(len(scored)), key=lambda index: scored[index].score)
            post = {name: getattr(answer, name) for name in ("site", "question", "answer", "split")}
            label = {"sentences": [unit.source for unit in units], "best": best, "summary": summary}
            yield post | label | {"labelled_by": "model", "label_set": "distilled"}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="+", type=Path, help="tables with question and answer")
    parser.add_argument("--model", default="default")
    parser.add_argument("--critic")
    parser.add_argument("--count", type=int, default=5000)
    parser.add_argument("--most-words", type=int, default=300, help="pass over longer answers")
    args = parser.parse_args()
    rows = choices(args.data, Reformulator.from_pretrained(args.model, critic=args.critic), args.most_words)
    for row in tqdm(islice(rows, args.count), total=args.count, mininterval=1):
        print(json.dumps(row), flush=True)
