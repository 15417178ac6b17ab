"""Queues for the models' work. Jobs of a like size share one, so that a long job holds up only other long ones."""

import asyncio
import math
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from voicear_cli.service.problems import BusyError

Result = TypeVar("Result")


class Lane:
    """Threads, and room for a number of jobs to wait or run. Use it from one event loop."""

    def __init__(self, threads: int, room: int) -> None:
        self._threads, self.room, self.jobs = ThreadPoolExecutor(threads), room, 0

    async def run(self, job: Callable[[], Result]) -> Result:
        """A job that is cancelled while it waits never starts."""
        if self.jobs >= self.room:
            raise BusyError("the queue is full; try again shortly")
        self.jobs += 1
        try:
            return await asyncio.wrap_future(self._threads.submit(job))
        finally:
            self.jobs -= 1


class Lanes:
    def __init__(self, max_queue: int) -> None:
        # One answer already uses every core. A second thread cleans the next meanwhile; more would only add memory.
        # Long answers get a share of the queue, so that a burst of them leaves room for short ones.
        share = math.ceil(max_queue / 4)
        self._by_size = {4_000: Lane(2, max_queue), 30_000: Lane(1, 2 * share), math.inf: Lane(1, share)}
        self.speech = Lane(1, max_queue)

    def for_size(self, characters: int) -> Lane:
        return next(lane for most, lane in self._by_size.items() if characters <= most)
