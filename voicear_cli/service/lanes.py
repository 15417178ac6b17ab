"""Queues for the models' work. Jobs of a like size share one, so that a long job holds up only other long ones."""

import asyncio
import itertools
import math
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from queue import PriorityQueue
from typing import Any, TypeVar

from voicear_cli.service.problems import BusyError

Result = TypeVar("Result")


class Lane:
    """Threads, and room for a number of jobs to wait or run. Use it from one event loop."""

    def __init__(self, threads: int, room: int) -> None:
        self._threads, self.room, self.jobs = ThreadPoolExecutor(threads), room, 0
        self._waiting: PriorityQueue[tuple[float, int, Future[Any], Callable[[], Any]]] = PriorityQueue()
        self._arrivals = itertools.count()

    async def run(self, job: Callable[[], Result], due: float | None = None) -> Result:
        """The job that is due first, on the monotonic clock, runs first. One that is cancelled meanwhile never does."""
        if self.jobs >= self.room:
            raise BusyError("the queue is full; try again shortly")
        future: Future[Result] = Future()
        self._waiting.put((due or time.monotonic(), next(self._arrivals), future, job))
        self._threads.submit(self._run_next)
        self.jobs += 1
        try:
            return await asyncio.wrap_future(future)
        finally:
            self.jobs -= 1

    def _run_next(self) -> None:
        *_, future, job = self._waiting.get()
        if future.set_running_or_notify_cancel():
            try:
                future.set_result(job())
            except BaseException as error:
                future.set_exception(error)


class Lanes:
    def __init__(self, max_queue: int) -> None:
        # One answer already uses every core. A second thread cleans the next meanwhile; more would only add memory.
        # Long answers get a share of the queue, so that a burst of them leaves room for short ones.
        share = math.ceil(max_queue / 4)
        self._by_size = {4_000: Lane(2, max_queue), 30_000: Lane(1, 2 * share), math.inf: Lane(1, share)}
        self.speech = Lane(1, max_queue)

    def for_size(self, characters: int) -> Lane:
        return next(lane for most, lane in self._by_size.items() if characters <= most)
