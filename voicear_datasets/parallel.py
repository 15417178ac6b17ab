"""Map over a stream on every core, without reading all of it first as `Executor.map` would."""

import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from typing import TypeVar

import loky

Item = TypeVar("Item")
Result = TypeVar("Result")

_MAX_WORKERS = 16
_ITEMS_PER_WORKER = 3
_IDLE_SECONDS = 30


def parallel_map(job: Callable[[Item], Result], items: Iterable[Item], workers: int) -> Iterator[Result]:
    """Yield the results in order. `workers` is how many processes the job is worth; under two, it runs in this one."""
    workers = min(workers, loky.cpu_count(), _MAX_WORKERS)
    if workers < 2:
        yield from map(job, items)
        return
    # Unlike the standard pool, loky's neither forks DuckDB's threads nor runs the user's script again.
    pool = loky.get_reusable_executor(workers, timeout=_IDLE_SECONDS, initializer=_follow, initargs=(os.getpid(),))
    pending: deque[Future[Result]] = deque()
    for item in items:
        pending.append(pool.submit(job, item))
        if len(pending) >= workers * _ITEMS_PER_WORKER:
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()


def _follow(parent: int) -> None:
    """Leave Ctrl-C to the parent, and end when it does: a killed parent would leave its workers waiting for ever.

    The parent gives its own id, because it may be gone by the time that a worker has started.
    """

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(1)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
