"""Share out a stream of work among the processes that torchrun or `accelerate launch` started."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import islice
from typing import Any, TypeVar

ITEMS_PER_RANK = 64
ITEMS_AHEAD_PER_THREAD = 4
Item = TypeVar("Item")
Result = TypeVar("Result")


def launched_ranks() -> tuple[int, int]:
    """This process's rank, and how many there are."""
    if all(name in os.environ for name in ("RANK", "WORLD_SIZE", "MASTER_ADDR")):
        return int(os.environ["RANK"]), int(os.environ["WORLD_SIZE"])
    return 0, 1


def map_over_ranks(
    work: Callable[[Item], Result], items: Iterable[Item], threads: int = 1
) -> Iterator[tuple[Item, Result]]:
    """Yield each item with its result, in order, on rank 0 and nothing on the others.

    Each rank gives all items, and works through its share on `threads` threads.
    """
    rank, ranks = launched_ranks()
    if ranks == 1:
        yield from map_in_order(work, items, threads)
        return

    import torch.distributed as distributed

    # Results are small Python objects, so gloo serves on GPUs too.
    distributed.init_process_group("gloo")
    try:
        items = iter(items)
        while chunk := list(islice(items, ITEMS_PER_RANK * ranks)):
            shares: list[Any] = [None] * ranks
            results = [result for _, result in map_in_order(work, chunk[rank::ranks], threads)]
            distributed.gather_object(results, None if rank else shares)
            if rank == 0:
                yield from ((item, shares[place % ranks][place // ranks]) for place, item in enumerate(chunk))
    finally:
        distributed.destroy_process_group()


def map_in_order(work: Callable[[Item], Result], items: Iterable[Item], threads: int) -> Iterator[tuple[Item, Result]]:
    """Unlike `Executor.map`, this reads only a few items ahead, so that memory does not grow with their number."""
    if threads == 1:
        yield from ((item, work(item)) for item in items)
        return
    pool = ThreadPoolExecutor(threads)
    running: deque[tuple[Item, Future[Result]]] = deque()
    try:
        for item in items:
            running.append((item, pool.submit(work, item)))
            if len(running) > ITEMS_AHEAD_PER_THREAD * threads:
                oldest, future = running.popleft()
                yield oldest, future.result()
        yield from ((item, future.result()) for item, future in running)
    finally:
        pool.shutdown(cancel_futures=True)
