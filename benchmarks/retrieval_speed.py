"""Speed of asking, indexing, searching and encoding: `python -m benchmarks.retrieval_speed SOURCE`."""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np

from voicear_datasets.metrics.ranks import retrieval_metrics
from voicear_datasets.threads import Thread, read_threads
from voicear_io.markdown import table
from voicear_models import Answerer
from voicear_models.asking.draft import Draft
from voicear_models.asking.indexing import build_index
from voicear_models.asking.threads import Passage, stored
from voicear_models.retrieval.encoder import DEFAULT_ENCODER, Encoder
from voicear_models.retrieval.vector_cache import encode_cached
from voicear_models.runtime.vectors import unit_length
from voicear_text import plain_text

QUESTIONS = 40
PASSAGES = 5  # Of a generated thread: about what a real one has.
# Runs in a process of its own, so that the memory is the index's and not the benchmark's.
OPEN_AND_SEARCH = """
import json, statistics, sys, time, psutil
from voicear_models.asking.index import Index
from voicear_models.asking.search import search
def timed(call, *arguments):
    start = time.perf_counter()
    result = call(*arguments)
    return 1000 * (time.perf_counter() - start), result
opening, index = timed(Index, sys.argv[1])
times = [timed(search, index, question, 6)[0] for question in sys.argv[2:]]
print(json.dumps([opening, statistics.median(times), psutil.Process().memory_info().rss / 1e6]))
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
        seconds, reply = timed(answerer, thread.title.lower())
        if reply.text:
            times["ask, warm"].append(seconds)
            times["reformulate, warm"].append(timed(answerer.reformulator, thread.title, bodies[reply.url])[0])
    command = [sys.executable, "-m", "voicear_cli", "ask", threads[0].title, "--index", str(index)]
    run = partial(subprocess.run, capture_output=True, check=True)
    times["`voicear ask`, a new process"] = [timed(run, command)[0] for _ in range(5)]
    rows = [[name, *(1000 * np.quantile(values, [0.5, 0.95])).tolist()] for name, values in times.items()]
    return table(["Call", "Median, ms", "p95, ms"], rows)


def indexing(threads: Sequence[Thread], folder: Path) -> str:
    """Whole runs, each with an empty vector cache."""
    rows, size = [], min(len(threads), 1_000)
    Encoder().exported.encode(["Export the encoder first."], "query")
    for part in (threads[: size // 10 * 10 : 10], threads[:size]):
        uncached = partial(encode_uncached, folder / f"{len(part)}.sqlite")
        with patch("voicear_models.retrieval.encoder.encode_cached", uncached):
            seconds, _ = timed(build_index, part, folder / f"indexed-{len(part)}")
        rows.append([f"{len(part):,}", seconds, 1000 * seconds / len(part)])
    return table(["Threads", "Seconds", "Seconds a thousand threads"], rows)


def encode_uncached(path: Path, _: Path, *arguments: Any) -> np.ndarray:
    return encode_cached(path, *arguments)


def scale(threads: Sequence[Thread], folder: Path, sizes: Sequence[int]) -> str:
    """The site's titles and passages, dealt out again and again, with random vectors.

    The words are those of one topic, which is BM25's worst case. The time of a search by bits does not depend on them.
    """
    real, encoder, generator = [stored(thread).cut() for thread in threads], Encoder(), np.random.default_rng(0)
    passages = cycle(Passage(0, text) for thread in real for _, text in thread.passages or ())
    rows = []
    for size in sizes:
        with tempfile.TemporaryFile(dir=folder) as lines:
            draft, index = Draft(lines), folder / str(size)
            for number, thread in zip(range(size), cycle(real)):
                own = list(islice(passages, PASSAGES))
                draft.add(replace(thread, id=number, answers=thread.answers[:1], passages=own))
            vectors = np.empty((len(draft.entries), encoder.exported.dimension), np.float16)
            for block in np.array_split(vectors, 100):
                block[:] = unit_length(generator.standard_normal(block.shape, np.float32))
            writing, _ = timed(draft.write, index, encoder, draft.keys(), vectors)
        questions = [thread.title for thread in threads[:QUESTIONS]]
        measured = json.loads(subprocess.check_output([sys.executable, "-c", OPEN_AND_SEARCH, index, *questions]))
        rows.append([f"{size:,}", writing, *measured, sum(file.stat().st_size for file in index.rglob("*")) / 1e6])
    return table(["Threads", "Write, s", "Open, ms", "Search, ms", "Memory, MB", "Disk, MB"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source")
    parser.add_argument("--parts", nargs="+", choices=("asking", "indexing", "scale", "encoding"))
    parser.add_argument("--sizes", nargs="+", type=int, default=[20_000, 200_000], help="threads, for the scale part")
    args = parser.parse_args()
    threads = list(read_threads(args.source))
    with tempfile.TemporaryDirectory() as folder:
        parts: dict[str, Callable[[], str]] = {
            "asking": partial(asking, threads, Path(folder, "index")),
            "indexing": partial(indexing, threads, Path(folder)),
            "scale": partial(scale, threads, Path(folder), args.sizes),
            "encoding": partial(encoding, threads),
        }
        for name in args.parts or parts:
            print(parts[name](), end="\n\n", flush=True)


if __name__ == "__main__":
    main()
