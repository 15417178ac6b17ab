"""Load `voicear serve` on loopback: one client, then eight, with the same real answers, then one beside a huge answer.

python -m benchmarks.service data/labelled/stackexchange.jsonl.gz
"""

import argparse
import http.client
import json
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import cycle
from typing import NamedTuple

import numpy as np
import psutil

from benchmarks.serving import serving
from voicear_io.tables import read_rows

CLIENTS = 8
ROUNDS = 5
HUGE = json.dumps(
    {
        "question": "How should I store flour?",
        "answer": " ".join(f"Bag {n} of the flour kept well in a cool, dry and dark cupboard." for n in range(1_999)),
    }
)


class Reply(NamedTuple):
    request: str
    status: int
    content: bytes
    seconds: float


def client(port: int, bodies: Sequence[str]) -> list[Reply]:
    replies = []
    with closing(http.client.HTTPConnection("127.0.0.1", port)) as connection:
        for body in bodies:
            start = time.perf_counter()
            connection.request("POST", "/reformulate", body.encode(), {"Content-Type": "application/json"})
            response = connection.getresponse()
            replies.append(Reply(body, response.status, response.read(), time.perf_counter() - start))
    return replies


def load(port: int, bodies: Sequence[str], clients: int) -> tuple[list[Reply], float]:
    start = time.perf_counter()
    with ThreadPoolExecutor(clients) as pool:
        shares = list(pool.map(lambda first: client(port, bodies[first::clients]), range(clients)))
    return [reply for share in shares for reply in share], time.perf_counter() - start


def report(server: psutil.Process, port: int, bodies: Sequence[str]) -> None:
    client(port, bodies[:10])
    expected: dict[str, bytes] = {}
    print("| Clients | Requests | Errors | Differ from one client | Requests/s | Median ms | p95 ms | Memory, MB |")
    print("|---|---|---|---|---|---|---|---|")
    for clients, rounds in ((1, 1), (CLIENTS, ROUNDS)):
        replies, seconds, memory = [], 0.0, []
        for _ in range(rounds):
            more, taken = load(port, bodies, clients)
            replies += more
            seconds += taken
            memory.append(f"{server.memory_info().rss / 1e6:.0f}")
        errors = sum(reply.status != 200 for reply in replies)
        differ = sum(expected.setdefault(reply.request, reply.content) != reply.content for reply in replies)
        median, p95 = np.percentile([1000 * reply.seconds for reply in replies], [50, 95])
        print(
            f"| {clients} | {len(replies):,} | {errors} | {differ} | {len(replies) / seconds:.1f} "
            f"| {median:.0f} | {p95:.0f} | {', '.join(memory)} |",
            flush=True,
        )


def beside_huge(port: int, bodies: Sequence[str]) -> None:
    replies: list[Reply] = []
    with ThreadPoolExecutor(1) as pool:
        huge = pool.submit(client, port, [HUGE])
        for body in cycle(bodies):
            replies += client(port, [body])
            if huge.done():
                break
    (long,), times = huge.result(), [1000 * reply.seconds for reply in replies]
    print("\n| Seconds for 1,999 sentences | Real answers meanwhile | Errors | Median ms | Slowest ms |")
    print("|---|---|---|---|---|")
    errors = sum(reply.status != 200 for reply in (long, *replies))
    print(f"| {long.seconds:.1f} | {len(replies)} | {errors} | {np.median(times):.0f} | {max(times):.0f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", help="a file with question and answer columns")
    parser.add_argument("--model", default="default")
    parser.add_argument("--requests", type=int, default=400)
    args = parser.parse_args()
    rows = [json.dumps(row.values) for row in read_rows(args.rows, ["question", "answer"]).checked()]
    bodies = [rows[place] for place in np.linspace(0, len(rows) - 1, args.requests // ROUNDS, dtype=int)]
    with serving("--model", args.model) as (server, port):
        report(server, port, bodies)
        beside_huge(port, bodies)


if __name__ == "__main__":
    main()
