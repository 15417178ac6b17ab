import os
import subprocess
import sys
from itertools import count, islice

import loky
import pytest

from voicear_datasets.parallel import parallel_map

KILLED_PARENT = """
import os, signal, sys
from voicear_datasets.parallel import parallel_map

def sizes():
    yield from [1_000_000] * int(sys.argv[1])
    os.kill(os.getpid(), signal.SIGKILL)

list(parallel_map(bytes, sizes(), workers=2))
"""


def test_an_endless_stream_is_mapped_in_order():
    assert list(islice(parallel_map(str, count(), workers=2), 20)) == list(map(str, range(20)))


@pytest.mark.skipif(os.name == "nt" or loky.cpu_count() < 2, reason="needs SIGKILL and two cores")
@pytest.mark.parametrize("items", [1, 20], ids=["while they start", "while they work"])
def test_workers_end_with_a_killed_parent(items):
    # The workers share the parent's output, so it closes only when they have all ended.
    killed = subprocess.run([sys.executable, "-c", KILLED_PARENT, str(items)], capture_output=True, timeout=120)
    assert killed.returncode == -9
