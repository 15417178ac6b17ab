"""The manual's Python calls and the servers' clients, each as a program that `benchmarks.commands` can time."""

import json
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

SPLITS = ("train", "validation", "test")
LABELS_A_BATCH = 8


def _poster(port: int) -> Callable[..., Any]:
    from http.client import HTTPConnection

    connection = HTTPConnection("127.0.0.1", port)

    def post(route: str, **body: Any) -> Any:
        connection.request("POST", route, json.dumps(body), {"Content-Type": "application/json"})
        response = connection.getresponse()
        content = response.read()
        if response.status >= 300:
            sys.exit(f"{route}: {content.decode()}")
        return json.loads(content or "null")

    return post


def serve(rows: str) -> None:
    from benchmarks.serving import serving

    with serving("--model", "lead") as (_, port):
        post = _poster(port)
        for line in Path(rows).read_text().splitlines():
            post("/reformulate", **json.loads(line))


def label(source: str, out: str, votes: str) -> None:
    from benchmarks.serving import serving

    with serving(source, "--out", out, name="label") as (_, port):
        post, vote = _poster(port), {"best": 0, "enough": True, "summary": [0], "clear": True}
        for _ in range(int(votes)):
            turn = post("/turn", annotator="timer")
            post("/vote", annotator="timer", id=turn["id"], units=turn["units"], vote=vote)


def load_dataset(corpus: str, site: str) -> None:
    import datasets

    datasets.load_dataset(corpus, site)


def load_ar(labels: str) -> None:
    from voicear_datasets import ar

    for split in SPLITS:
        ar.load_ar(labels, split)


def collate(labels: str) -> None:
    from voicear_datasets import ar
    from voicear_models.reformulating.processing import ReformulationProcessor
    from voicear_models.runtime.source import shipped
    from voicear_trainers.reformulation.collator import ReformulationCollator

    collator = ReformulationCollator(ReformulationProcessor.from_pretrained(shipped("fast")))
    rows = ar.load_ar(labels, "train").to_list()
    for start in range(0, len(rows), LABELS_A_BATCH):
        collator(rows[start : start + LABELS_A_BATCH])


def save_pretrained(model: str, out: str) -> None:
    from voicear_models import Reformulator

    Reformulator.from_pretrained(model).save_pretrained(out)


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
