import json
import subprocess
import sys

import pytest

from voicear_models.runtime.cache import SIZES_FILE, cached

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
    folder = cached(str(tmp_path), lambda folder: (folder / "whole").touch())
    assert [path.name for path in folder.glob("[!.]*")] == ["whole"]


def build(folder):
    (folder / "config.json").write_text("[1, 2]")


def read(folder):
    return json.loads((folder / "config.json").read_text())


@pytest.mark.parametrize("name", ["config.json", SIZES_FILE])
@pytest.mark.parametrize("content", [None, b"", b"[1]", bytes(6)])
def test_a_damaged_folder_is_built_again(tmp_path, name, content):
    file = cached(str(tmp_path), build) / name
    file.unlink()
    if content is not None:
        file.write_bytes(content)
    assert cached(str(tmp_path), build, read) == [1, 2]
    assert cached(str(tmp_path), pytest.fail, read) == [1, 2]


def test_a_fault_that_a_new_build_does_not_cure_is_raised(tmp_path):
    with pytest.raises(FileNotFoundError):
        cached(str(tmp_path), lambda folder: None, read)
