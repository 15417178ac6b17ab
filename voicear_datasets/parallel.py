"""Map over a stream in parallel without reading all of it first, as `Executor.map` would."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


def map_ahead(pool: Executor, job: Callable[[Item], Result], items: Iterable[Item], ahead: int) -> Iterator[Result]:
    """Yield the results in order, with at most `ahead` more in hand."""
    pending: deque[Future[Result]] = deque()
    for item in items:
        pending.append(pool.submit(job, item))
        if len(pending) > ahead:
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()
