"""An ONNX model that runs each input unpadded on a thread of its own.

No time goes on padding, and int8 activations are scaled per input, so a result never depends on its neighbours.
"""

import os
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from threading import Semaphore

import numpy as np
import onnxruntime

from voicear_models.runtime.device import cores

Feed = Mapping[str, np.ndarray]


@cache
def workers(process_id: int) -> ThreadPoolExecutor:
    """One pool for each process: a forked child does not inherit its parent's threads."""
    return ThreadPoolExecutor(cores(), thread_name_prefix=f"voicear-{process_id}")


class Session:
    def __init__(self, path: Path, wide: bool = False) -> None:
        """A `wide` session spreads one input over all cores, for a model that mostly gets one long input at a time."""
        self._wide = wide
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = cores() if wide else 1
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
        if self._wide:
            return [self.run(feed) for feed in feeds]
        pool = workers(os.getpid())
        order = sorted(range(len(feeds)), key=lambda index: -feeds[index][self._inputs[0]].size)
        room, running = Semaphore(cores() + 1), {}  # A long list must not fill the pool: other callers take turns.
        for index in order:
            room.acquire()
            running[index] = pool.submit(self.run, feeds[index])
            running[index].add_done_callback(lambda _: room.release())
        return [running[index].result() for index in range(len(feeds))]
