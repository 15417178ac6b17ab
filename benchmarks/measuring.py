"""The time and memory of a command, with all the processes that it starts."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import psutil


def measure(
    command: list[str], env: Mapping[str, str] | None = None, folder: Path | None = None
) -> tuple[float, float, float]:
    """Run a command, and return its seconds on the clock and of CPU, and its peak megabytes."""
    with tempfile.TemporaryFile("w+") as messages:
        start, before, peak = time.perf_counter(), os.times(), 0
        process = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=messages, env=env, cwd=folder)
        while process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, sum(each.memory_info().rss for each in [process, *process.children(recursive=True)]))
            time.sleep(0.1)
        if process.returncode:
            messages.seek(0)
            sys.exit(f"{messages.read()}failed: {' '.join(command)}")
    after = os.times()
    cpu = after.children_user + after.children_system - before.children_user - before.children_system
    return time.perf_counter() - start, cpu, peak / 1e6
