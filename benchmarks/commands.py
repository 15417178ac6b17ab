"""Time each command and documented call from a cold start, on a small input and on one ten times as large.

    python -m benchmarks.commands data/exports/windowsphone data/labelled/stackexchange.jsonl.gz

The models are `lead` or go by features alone, so that the figures are voicear's own overhead; only `index` and `ask`
run encoders. Those are exported beforehand, but no vector or dataset is cached. Pushes go to the tests' stand-in Hub.
"""

import argparse
import csv
import gzip
import json
import os
import random
import shlex
import sys
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from huggingface_hub.constants import HF_ASSETS_CACHE

from benchmarks.measuring import measure
from tests.hub import LoopbackHub
from voicear_datasets.threads import Thread, read_threads

SITE = "timed"
SMALL = {"threads": 340, "indexed": 30, "questions": 10, "rows": 400, "labels": 200, "votes": 30}
"""How many of each the small input has."""
FEATURES = "--features positional lexical_similarity lexical structural --grid {{}} --epochs 1"

# By name: the input that gives its size, the step whose output it reads, and what it runs.
STEPS = {
    "reformulate --input": ("rows", None, "voicear reformulate --input rows.jsonl --output out.csv --model lead"),
    "serve": ("rows", None, "serve rows.jsonl"),
    "build": ("threads", None, f"voicear build threads.csv --site {SITE} --out corpora"),
    "push": ("threads", "build", "voicear push corpora owner-{scale}"),
    "load_dataset": ("threads", "build", f"load_dataset corpora/stackexchange-qa {SITE}"),
    "evaluate retrieval": ("threads", "build", "voicear evaluate retrieval --data corpora --model bm25"),
    "index": ("indexed", None, f"voicear index indexed.csv --site {SITE} --out found"),
    "ask --input": ("questions", "index", "voicear ask --input questions.jsonl --index found --model lead"),
    "label": ("votes", None, "label threads.csv votes.csv {size}"),
    "load_ar": ("labels", None, "load_ar labels.jsonl"),
    "evaluate reformulation": ("labels", None, "voicear evaluate reformulation --data labels.jsonl --model jaccard"),
    "train": ("labels", None, f"voicear train seqfeats --data labels.jsonl {FEATURES} --out trained"),
    "ReformulationCollator": ("labels", None, "collate labels.jsonl"),
    "save_pretrained": (None, None, "save_pretrained fast saved"),
}


def write_export(threads: Iterable[Thread], path: Path) -> None:
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(["Id", "PostTypeId", "ParentId", "Score", "Title", "Body"])
        for thread in threads:
            writer.writerow([thread.id, 1, "", thread.score, thread.title, thread.body])
            writer.writerows([answer.id, 2, thread.id, answer.score, "", answer.body] for answer in thread.answers)


def write_inputs(threads: Sequence[Thread], labels: Sequence[Any], scale: int, folder: Path) -> None:
    rows = [{"question": thread.title, "answer": answer.body} for thread in threads for answer in thread.answers]
    pools = {"rows": rows, "labels": labels, "questions": [{"question": thread.title} for thread in threads]}
    for name, pool in (pools | {"threads": threads, "indexed": threads}).items():
        drawn = random.Random(scale).sample(pool, SMALL[name] * scale)
        if name in pools:
            (folder / f"{name}.jsonl").write_text("".join(f"{json.dumps(row)}\n" for row in drawn))
        else:
            write_export(drawn, folder / f"{name}.csv")


def cold_caches(folder: Path) -> dict[str, str]:
    """Variables for caches that hold the exported models, and nothing else."""
    (assets := folder / "assets" / "voicear").mkdir(parents=True)
    for cached in Path(HF_ASSETS_CACHE, "voicear").glob("*/"):
        if not (cached / "vectors.sqlite").exists():
            (assets / cached.name).symlink_to(cached)
    return {"HF_ASSETS_CACHE": str(assets.parent), "HF_DATASETS_CACHE": str(folder / "datasets")}


def run(line: str, folder: Path, env: Mapping[str, str]) -> tuple[float, float, float]:
    words = shlex.split(line)
    module = ["voicear_cli", *words[1:]] if words[0] == "voicear" else ["benchmarks.calls", *words]
    path = os.pathsep.join(filter(None, [str(Path(__file__).parents[1]), env.get("PYTHONPATH")]))
    return measure([sys.executable, "-m", *module], {**env, "PYTHONPATH": path}, folder)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("dump", help="a site of at least 3,400 questions and 4,000 answers")
    parser.add_argument("labels", help="at least 2,000 labelled answers, as .jsonl.gz")
    parser.add_argument("--only", nargs="+", choices=STEPS, default=STEPS, metavar="NAME", help="the table's names")
    parser.add_argument("--scales", type=int, nargs="+", default=[1, 10], metavar="N")
    args = parser.parse_args()

    names = [name for name in STEPS if name in args.only or any(STEPS[one][1] == name for one in args.only)]
    threads = list(read_threads(args.dump))
    with gzip.open(args.labels) as lines:
        labels = list(map(json.loads, lines))
    with tempfile.TemporaryDirectory() as scratch, LoopbackHub(Path(scratch, "hub")) as on_hub:
        root, envs = Path(scratch), {}
        if {"index", "save_pretrained"} & set(names):
            write_export(threads[:5], root / "few.csv")
            for line in ("voicear index few.csv --out few", "voicear ask why --index few --model fast"):
                run(line, root, os.environ)
        for scale in args.scales:
            (folder := root / str(scale)).mkdir()
            write_inputs(threads, labels, scale, folder)
            envs[scale] = os.environ | cold_caches(folder)

        print("| Command | Size | Seconds | CPU seconds | Peak memory, MB |\n" + "|---" * 5 + "|")
        for name in names:
            unit, _, line = STEPS[name]
            for scale in args.scales if unit else args.scales[:1]:
                size = SMALL[unit] * scale if unit else 1
                env = on_hub if name == "push" else envs[scale]
                seconds, cpu, memory = run(line.format(scale=scale, size=size), root / str(scale), env)
                counted = {"indexed": "threads", None: "model"}.get(unit, unit)
                print(f"| `{name}` | {size:,} {counted} | {seconds:.1f} | {cpu:.1f} | {memory:,.0f} |", flush=True)


if __name__ == "__main__":
    main()
