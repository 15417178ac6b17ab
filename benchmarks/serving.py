"""Start `voicear serve` or `voicear label` on loopback for a benchmark."""

import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import psutil


@contextmanager
def serving(*options: str, name: str = "serve") -> Iterator[tuple[psutil.Process, int]]:
    """The service's process and its port."""
    command = [sys.executable, "-m", "voicear_cli", name, "--port", "0", *options]
    with psutil.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            for line in server.stderr:
                if started := re.search(r"(?:serving on|label at) http://127\.0\.0\.1:(\d+)", line):
                    yield server, int(started[1])
                    return
                print(line, end="", file=sys.stderr)
            sys.exit("the service did not start")
        finally:
            server.terminate()
