"""Share out a stream of work among the processes that torchrun or `accelerate launch` started."""

import os
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any, TypeVar

ITEMS_PER_RANK = 64
Item = TypeVar("Item")
Result = TypeVar("Result")


def launched_ranks() -> tuple[int, int]:
    """This process's rank, and how many there are."""
    if all(name in os.environ for name in ("RANK", "WORLD_SIZE", "MASTER_ADDR")):
        return int(os.environ["RANK"]), int(os.environ["WORLD_SIZE"])
    return 0, 1


def map_over_ranks(work: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[tuple[Item, Result]]:
    """Yield each item with its result, in order, on rank 0 and nothing on the others. Each rank gives all items."""
    rank, ranks = launched_ranks()
    if ranks == 1:
        yield from ((item, work(item)) for item in items)
        return

    import torch.distributed as distributed

    # Results are small Python objects, so gloo serves on GPUs too.
    distributed.init_process_group("gloo")
    try:
        items = iter(items)
        while chunk := list(islice(items, ITEMS_PER_RANK * ranks)):
            shares: list[Any] = [None] * ranks
            distributed.gather_object([work(item) for item in chunk[rank::ranks]], None if rank else shares)
            if rank == 0:
                yield from ((item, shares[place % ranks][place // ranks]) for place, item in enumerate(chunk))
    finally:
        distributed.destroy_process_group()
