"""An ONNX model that runs each input unpadded on a thread of its own.

No time goes on padding, and int8 activations are scaled per input, so a result never depends on its neighbours.
"""

import os
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from threading import Lock, Semaphore

import numpy as np
import onnxruntime

from voicear_models.runtime.device import cores

Feed = Mapping[str, np.ndarray]
CROWDED_CALLS = 16  # After two callers have met, this many calls keep to one core each.


@cache
def workers(process_id: int) -> ThreadPoolExecutor:
    """One pool for each process: a forked child does not inherit its parent's threads."""
    return ThreadPoolExecutor(cores(), thread_name_prefix=f"voicear-{process_id}")


class Session:
    def __init__(self, path: Path, threads: int = 1) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        options.add_session_config_entry("session.force_spinning_stop", "1")  # An idle thread must leave its core.
        options.enable_mem_pattern = False  # A pattern is stored for every input length, and none is faster.
        options.log_severity_level = 3
        self._session = onnxruntime.InferenceSession(
            str(path),
            options,
            providers=["CPUExecutionProvider"],
            disabled_optimizers=["SkipLayerNormFusion"],  # The fused kernel is slower than its two parts.
        )
        self._inputs = [node.name for node in self._session.get_inputs()]

    def run(self, feed: Feed) -> list[np.ndarray]:
        """The model's outputs, in order. Inputs that the export found unused are ignored."""
        return self._session.run(None, {name: feed[name] for name in self._inputs})

    def map(self, feeds: Sequence[Feed]) -> list[list[np.ndarray]]:
        """`run` for each feed on all cores, the largest first so that the threads finish together."""
        pool = workers(os.getpid())
        order = sorted(range(len(feeds)), key=lambda index: -feeds[index][self._inputs[0]].size)
        room, running = Semaphore(cores() + 1), {}  # A long list must not fill the pool: other callers take turns.
        for index in order:
            room.acquire()
            running[index] = pool.submit(self.run, feeds[index])
            running[index].add_done_callback(lambda _: room.release())
        return [running[index].result() for index in range(len(feeds))]


class WideSession:
    """For a model that gets few, long inputs. They share all cores, unless there are enough to have one each."""

    def __init__(self, path: Path) -> None:
        self._path, self._wide = path, Session(path, cores())
        self._narrow = self._wide if cores() == 1 else None
        self._lock, self._callers, self._crowded = Lock(), 0, 0

    def map(self, feeds: Sequence[Feed]) -> list[list[np.ndarray]]:
        with self._lock:
            self._crowded = CROWDED_CALLS if self._callers else max(0, self._crowded - 1)
            crowded, many = self._crowded > 0, len(feeds) >= cores()
            if (crowded or many) and self._narrow is None and self._path.exists():  # The cache can be emptied.
                self._narrow = Session(self._path)
            session = self._narrow if (crowded or many) and self._narrow else self._wide
            self._callers += 1
        try:
            return session.map(feeds) if many and not crowded else [session.run(feed) for feed in feeds]
        finally:
            with self._lock:
                self._callers -= 1
