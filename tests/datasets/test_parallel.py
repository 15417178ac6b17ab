import os
import subprocess
import sys
from itertools import count, islice

import loky
import pytest

from voicear_datasets.parallel import parallel_map

KILLED_PARENT = """
import os, signal
from voicear_datasets.parallel import parallel_map
next(parallel_map(bytes, [1_000_000] * 20, workers=2))
os.kill(os.getpid(), signal.SIGKILL)
"""


def test_an_endless_stream_is_mapped_in_order():
    assert list(islice(parallel_map(str, count(), workers=2), 20)) == list(map(str, range(20)))


@pytest.mark.skipif(os.name == "nt" or loky.cpu_count() < 2, reason="needs SIGKILL and two cores")
def test_workers_end_with_a_killed_parent():
    # The workers share the parent's output, so it closes only when they have all ended.
    killed = subprocess.run([sys.executable, "-c", KILLED_PARENT], capture_output=True, timeout=120)
    assert killed.returncode == -9
