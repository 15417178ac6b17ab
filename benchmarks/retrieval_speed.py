"""Speed of encoding, asking and searching: `python -m benchmarks.retrieval_speed SOURCE`."""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np

from voicear_datasets.metrics.ranks import retrieval_metrics
from voicear_datasets.threads import Answer, Thread, read_threads
from voicear_io.markdown import table
from voicear_models import Answerer
from voicear_models.asking.indexing import build_index
from voicear_models.retrieval.encoder import DEFAULT_ENCODER, Encoder
from voicear_models.runtime.vectors import unit_length
from voicear_text import plain_text

SIZES = (20_000, 200_000)
QUESTIONS = 100
# Runs in a process of its own, so that the memory is the index's and not the benchmark's.
OPEN_AND_SEARCH = """
import json, statistics, sys, time, psutil
from voicear_models.asking.index import Index
from voicear_models.asking.matching import best_matches
def timed(call, *arguments):
    start = time.perf_counter()
    result = call(*arguments)
    return 1000 * (time.perf_counter() - start), result
opening, index = timed(Index, sys.argv[1])
search = statistics.median(timed(index.nearest, index.search[row], 11)[0] for row in range(30))
match = statistics.median(timed(best_matches, index, f"How long does beer keep at {n} degrees?")[0] for n in range(30))
print(json.dumps([opening, search, match, psutil.Process().memory_info().rss / 1e6]))
"""


def timed(call: Callable[..., Any], *arguments: Any) -> tuple[float, Any]:
    start = time.perf_counter()
    result = call(*arguments)
    return time.perf_counter() - start, result


def encoding(threads: Sequence[Thread]) -> str:
    """Both get all the texts in one call, and voicear's cache is not used."""
    from sentence_transformers import SentenceTransformer

    asking = [thread for thread in threads if "?" in thread.title]
    texts = [*(thread.title for thread in asking), *(plain_text(thread.body) for thread in asking)]
    systems: dict[str, Callable[..., Any]] = {
        "SentenceTransformer.encode": SentenceTransformer(DEFAULT_ENCODER, device="cpu").encode,
        "voicear": partial(Encoder().exported.encode, role="document"),
    }
    rows = []
    for name, encode in systems.items():
        encode(texts[-32:])
        seconds, vectors = timed(encode, texts)
        titles, bodies = np.split(vectors, 2)
        quality = np.mean([retrieval_metrics(scores, [row])["map"] for row, scores in enumerate(titles @ bodies.T)])
        rows.append([name, len(texts), seconds, len(texts) / seconds, 100 * quality])
    return table(["Encoder", "Texts", "Seconds", "Texts a second", "Q/Q MAP"], rows)


def asking(threads: Sequence[Thread], index: Path) -> str:
    """Each `ask` is followed by a `reformulate` of the very answer that it spoke."""
    build_index(threads, index)
    answerer = Answerer.from_index(index)
    bodies = {answer.url: answer.body for thread in threads for answer in thread.answers}
    times: dict[str, list[float]] = {"ask, warm": [], "reformulate, warm": []}
    for thread in threads[:: max(1, len(threads) // QUESTIONS)]:
        seconds, reply = timed(answerer, thread.title)
        if reply.text:
            times["ask, warm"].append(seconds)
            times["reformulate, warm"].append(timed(answerer.reformulator, thread.title, bodies[reply.url])[0])
    command = [sys.executable, "-m", "voicear_cli", "ask", threads[0].title, "--index", str(index)]
    run = partial(subprocess.run, capture_output=True, check=True)
    times["`voicear ask`, a new process"] = [timed(run, command)[0] for _ in range(5)]
    rows = [[name, *(1000 * np.quantile(values, [0.5, 0.95])).tolist()] for name, values in times.items()]
    return table(["Call", "Median, ms", "p95, ms"], rows)


def generated_vectors(_: Any, shares: Iterable[tuple[int, np.ndarray]]) -> Iterator[tuple[Any, np.ndarray]]:
    """Takes the place of the encoding: the time of an exact search does not depend on the values."""
    generator, dimension = np.random.default_rng(0), Encoder().exported.dimension
    for share in shares:
        yield share, unit_length(generator.standard_normal((len(share[1]), dimension), np.float32))


def scale(folder: Path) -> str:
    rows = []
    for size in SIZES:
        answers = [Answer(0, "<p>Keep it cool and in the dark, and it will last for months.</p>" * 10)]
        threads = (Thread("generated", n, f"How long does beer number {n} keep?", answers=answers) for n in range(size))
        index = folder / str(size)
        with patch("voicear_models.asking.indexing.map_over_ranks", generated_vectors):
            writing, _ = timed(partial(build_index, threads, index))
        measured = json.loads(subprocess.check_output([sys.executable, "-c", OPEN_AND_SEARCH, index]))
        rows.append([f"{size:,}", writing, *measured, sum(file.stat().st_size for file in index.rglob("*")) / 1e6])
    header = ["Threads", "Write, s", "Open, ms", "Search, ms", "Whole match, ms", "Memory, MB", "Disk, MB"]
    return table(header, rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source")
    parser.add_argument("--parts", nargs="+", choices=("asking", "scale", "encoding"))
    args = parser.parse_args()
    threads = list(read_threads(args.source))
    with tempfile.TemporaryDirectory() as folder:
        parts: dict[str, Callable[[], str]] = {
            "asking": partial(asking, threads, Path(folder, "index")),
            "scale": partial(scale, Path(folder)),
            "encoding": partial(encoding, threads),
        }
        for name in args.parts or parts:
            print(parts[name](), end="\n\n", flush=True)


if __name__ == "__main__":
    main()
