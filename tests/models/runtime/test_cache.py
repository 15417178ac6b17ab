import subprocess
import sys

import pytest

from voicear_models.runtime.cache import cached

RACER = """
import sys, time
from voicear_models.runtime.cache import cached

def build(folder):
    print("built")
    time.sleep(0.5)
    (folder / "result").write_text("whole")

print((cached(sys.argv[1], build) / "result").read_text())
"""


def test_processes_that_start_together_build_once(tmp_path):
    command = [sys.executable, "-c", RACER, str(tmp_path)]
    racers = [subprocess.Popen(command, stdout=subprocess.PIPE, text=True) for _ in range(3)]
    assert sorted(word for racer in racers for word in racer.communicate()[0].split()) == ["built", *["whole"] * 3]


def test_a_failed_build_leaves_nothing_to_be_mistaken_for_a_result(tmp_path):
    def fail(folder):
        (folder / "half").touch()
        raise RuntimeError("stopped")

    with pytest.raises(RuntimeError):
        cached(str(tmp_path), fail)
    assert [path.name for path in cached(str(tmp_path), lambda folder: (folder / "whole").touch()).iterdir()] == [
        "whole"
    ]
