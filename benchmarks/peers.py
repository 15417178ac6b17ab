"""The shipped models beside their peers, in speed: `python -m benchmarks.peers LABELLED_FILE`.

voicear is timed from HTML in to spoken text out. The peers get its units ready-made, and only score them.
`--quality` adds how often each peer puts the best unit first.
"""

import argparse
import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

import numpy as np
import torch
from sentence_transformers import CrossEncoder
from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence
from sumy.summarizers.text_rank import TextRankSummarizer
from transformers import AutoModel, AutoModelForSequenceClassification, AutoTokenizer, pipeline

import voicear_models.auto  # noqa: F401
from benchmarks.released import released_default
from voicear_datasets.ar import load_ar
from voicear_datasets.metrics.uncertainty import bootstrap_interval, mean
from voicear_datasets.row import Row
from voicear_io.markdown import table
from voicear_models import Reformulator
from voicear_models.reformulating.features.exchange import words_of
from voicear_models.reformulating.scores import Scorer, Scores
from voicear_models.runtime.checkpoint import SHIPPED
from voicear_models.runtime.export import export
from voicear_models.runtime.session import Session
from voicear_text import Unit
from voicear_trainers.evaluation.reformulation import measure, score_rows

MODELS = ("default", "fast")
CROSS = "cross-encoder/ms-marco-MiniLM-L6-v2"
BLOCK = 20  # Systems take turns on this many answers, so that all meet the same state of the machine.
EXAMPLE = Path(__file__).parents[1] / "examples/answer.html"
# A child's peak memory starts from its parent's, so a small process stands between this large one and the command.
METER = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)
"""


@dataclass(frozen=True)
class Peer:
    rank: Callable[[str, Sequence[str]], Sequence[float]]

    def score(self, question: str, units: Sequence[Unit]) -> Scores:
        values = np.array(self.rank(question, [unit.text for unit in units]), dtype=float)
        return Scores(values, values, probabilities=False)


def sumy_textrank(question: str, texts: Sequence[str]) -> list[float]:
    sentences = [Sentence(text, SimpleNamespace(to_words=words_of)) for text in texts]
    rated = TextRankSummarizer().rate_sentences(ObjectDocumentModel([Paragraph(sentences)]))
    return [rated[sentence] for sentence in sentences]


def papers_encoder() -> Callable[[Row], object]:
    """bert-base on each pair: the paper's set-up without its features and head, which would only add time."""
    name = "google-bert/bert-base-uncased"
    tokenizer, model = AutoTokenizer.from_pretrained(name), AutoModel.from_pretrained(name)

    @torch.inference_mode()
    def encode(row: Row) -> object:
        pairs = [(row["question"], text) for text in row["units"]]
        return model(**tokenizer(pairs, padding=True, truncation=True, return_tensors="pt"))

    return encode


def exported_cross_encoder() -> Callable[[Row], object]:
    """The CrossEncoder at its fastest: ONNX with int8 weights, each pair unpadded on a thread of its own."""
    tokenizer, model = AutoTokenizer.from_pretrained(CROSS), AutoModelForSequenceClassification.from_pretrained(CROSS)
    example = {name: torch.ones(1, 64, dtype=torch.long) for name in ("input_ids", "attention_mask", "token_type_ids")}
    with TemporaryDirectory() as folder:
        export(
            model,
            example,
            {name: {1: "tokens"} for name in example},
            ["logits"],
            path := Path(folder, "model.onnx"),
            True,
        )
        session = Session(path)

    def score(row: Row) -> object:
        pairs = tokenizer([(row["question"], text) for text in row["units"]], truncation=True)
        return session.map([{name: np.array([pairs[name][at]]) for name in example} for at in range(len(row["units"]))])

    return score


def quality(scorers: dict[str, Scorer], rows: list[Row]) -> str:
    lines = []
    for name, scorer in scorers.items():
        values = measure(rows, score_rows(scorer, rows), rouge=False)["p_at_1"]
        lines.append([name, "{:.3f} ({:.2f} to {:.2f})".format(mean(values), *bootstrap_interval(values))])
    return table([f"{len(rows)} answers", "Best unit first"], lines)


def speed(calls: dict[str, Callable[[Row], object]], rows: list[Row]) -> str:
    seconds: dict[str, list[float]] = {name: [] for name in calls}
    for start in range(0, len(rows), BLOCK):
        for name, call in calls.items():
            call(rows[start - 1])
            for row in rows[start : start + BLOCK]:
                began = time.perf_counter()
                call(row)
                seconds[name].append(time.perf_counter() - began)
    lines = [[name, *(1000 * np.percentile(times, [50, 95]))] for name, times in seconds.items()]
    return table([f"{len(rows)} answers", "Median, ms", "p95, ms"], lines, ".1f")


def throughput(batches: dict[str, Callable[[], object]], count: int) -> str:
    lines = []
    for name, run in batches.items():
        began = time.perf_counter()
        run()
        lines.append([name, f"{count / (time.perf_counter() - began):.1f}"])
    return table(["In one batch", "Answers a second"], lines)


def cold_starts() -> str:
    voicear, lines = Path(sys.executable).with_name("voicear"), []
    for name in MODELS:
        arguments = ["reformulate", "--model", name, "-q", "Why do tomato leaves turn yellow?", os.fspath(EXAMPLE)]
        command = [sys.executable, "-c", METER, voicear, *arguments]
        runs = np.array([subprocess.check_output(command).split() for _ in range(5)], dtype=float)
        lines.append([name, f"{np.median(runs[:, 0]):.2f}", f"{runs[:, 1].max():.0f}"])
    return table(["The command, in a new process", "Median, s", "Peak memory, MB"], lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data")
    parser.add_argument("--split", default="test")
    parser.add_argument("--timed", type=int, default=100, help="how many answers to time")
    parser.add_argument("--quality", action="store_true")
    args = parser.parse_args()
    rows = [row for row in load_ar(args.data, args.split).to_list() if row["units"]]
    timed = [rows[index] for index in np.random.default_rng(0).permutation(len(rows))[: args.timed]]

    ours = {name: Reformulator.from_pretrained(name, device="cpu") for name in (*MODELS, "lead")}
    pipes = {name: pipeline("answer-reformulation", model=str(SHIPPED / name), device="cpu") for name in MODELS}
    cross = CrossEncoder(CROSS, device="cpu")
    peers = {
        "CrossEncoder": Peer(lambda question, texts: cross.predict([(question, text) for text in texts])),
        "sumy TextRank": Peer(sumy_textrank),
    }
    with released_default() as released:
        calls: dict[str, Callable[[Row], object]] = {
            **{name: lambda row, one=one: one(row["question"], row["answer"]) for name, one in ours.items()},
            "fast, through the pipeline": pipes["fast"],
            "0.1.0": lambda row: released(row["question"], row["answer"]),
            **{name: lambda row, peer=peer: peer.rank(row["question"], row["units"]) for name, peer in peers.items()},
            "CrossEncoder, ONNX int8": exported_cross_encoder(),
            "bert-base, as in the paper": papers_encoder(),
        }
        print(speed(calls, timed), end="\n\n", flush=True)
        pairs = [(row["question"], text) for row in timed for text in row["units"]]
        batches = {
            **{name: partial(pipe, timed) for name, pipe in pipes.items()},
            # For these two a plain loop is the batch: one answer's pairs already fill the cores.
            **{name: lambda name=name: list(map(calls[name], timed)) for name in ("0.1.0", "CrossEncoder, ONNX int8")},
            "CrossEncoder": lambda: cross.predict(pairs),
        }
        print(throughput(batches, len(timed)), cold_starts(), sep="\n\n", flush=True)
    if args.quality:
        print("", quality({name: one.scorer for name, one in ours.items()} | peers, rows), sep="\n")


if __name__ == "__main__":
    main()
