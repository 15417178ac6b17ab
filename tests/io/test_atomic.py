import itertools
import os
import shutil
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from safetensors.numpy import save_file

from voicear_io.atomic import check_writable, locked, replacing, scratch
from voicear_io.litter import contents
from voicear_text.errors import VoicearError


def test_a_failure_leaves_the_earlier_folder_and_no_litter(tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "out/earlier").touch()
    with pytest.raises(RuntimeError), replacing(tmp_path / "out") as draft:
        draft.mkdir()
        raise RuntimeError("stopped")
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["earlier", "out"]


def test_a_private_file_stays_private(tmp_path):
    (tmp_path / "rows").touch(mode=0o600)
    with replacing(tmp_path / "rows") as draft:
        draft.write_text("new")
    assert (tmp_path / "rows").read_text() == "new"
    assert stat.S_IMODE((tmp_path / "rows").stat().st_mode) == 0o600


def test_weights_are_as_readable_as_the_files_beside_them(tmp_path):
    with replacing(tmp_path / "model") as draft:
        draft.mkdir()
        (draft / "config.json").touch()
        save_file({"weight": np.zeros(1)}, draft / "model.safetensors")
    assert len({path.stat().st_mode for path in (tmp_path / "model").iterdir()}) == 1


def write(target, **files):
    with replacing(target) as draft:
        draft.mkdir()
        for name, text in files.items():
            (draft / name).write_text(text)


def read(folder):
    return {path.name: path.read_text() for path in contents(folder)}


# Dies without any clean-up just before its nth rename, as a killed run does.
KILLED = """
import itertools, os, sys
from voicear_io.atomic import replacing

renames, replace = itertools.count(), os.replace
os.replace = lambda *paths: os._exit(9) if next(renames) == int(sys.argv[2]) else replace(*paths)
with replacing(sys.argv[1]) as draft:
    draft.mkdir()
    for name in "bc":
        (draft / name).write_text("new")
"""


@pytest.mark.parametrize("inside", [False, True])
def test_a_later_run_finds_the_folder_whole_wherever_a_run_was_killed(tmp_path, inside):
    out, old, new = tmp_path / "out", {"a": "old", "b": "old"}, {"b": "new", "c": "new"}
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    for step in itertools.count():
        write(out, **old)
        command = [sys.executable, "-c", KILLED, out, str(step)]
        status = subprocess.run(command, cwd=out if inside else tmp_path, env=environment).returncode
        with locked(out):
            assert read(out) in (old, new)
        assert {path.name for path in tmp_path.rglob("*")} == {"out", *read(out)}
        if status != 9:
            break
    assert (status, read(out)) == (0, new) and step > 2


def test_a_live_run_keeps_its_scratch_folder(tmp_path):
    with scratch(tmp_path / "out") as folder:
        (folder / "posts").write_text("mine")
        write(tmp_path / "out", a="new")
        assert (folder / "posts").read_text() == "mine"
    assert [path.name for path in tmp_path.iterdir()] == ["out"]


def test_runs_that_share_a_folder_lose_no_change(tmp_path):
    def add(number):
        with locked(tmp_path / "out"):
            write(tmp_path / "out", **read(tmp_path / "out"), **{f"site{number}": ""})

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(add, range(16)))
    assert len(read(tmp_path / "out")) == 16
    assert [path.name for path in tmp_path.iterdir()] == ["out"]


MOUNTED = """
import sys
from pathlib import Path
from voicear_io.atomic import locked, replacing

out, file = map(Path, sys.argv[1:])
(out / "old").touch(), (out / "lost+found").mkdir()
with locked(out), replacing(out) as draft, replacing(file) as text:
    (draft / "encoder").mkdir(parents=True)
    text.write_text("new")
print(*sorted(path.name for path in out.iterdir()), file.read_text())
"""


@pytest.mark.parametrize("mount", ["-t tmpfs none", "--bind volume"])
def test_mount_points_are_replaced(tmp_path, mount):
    if not shutil.which("unshare") or subprocess.run(["unshare", "-rm", "true"]).returncode:
        pytest.skip("this system lets no test mount a folder")
    script = f'mkdir out volume; touch a b; mount {mount} out && mount --bind a b && "$0" -c "$1" out b'
    command = ["unshare", "-rm", "sh", "-c", script, sys.executable, MOUNTED]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    output = subprocess.check_output(command, cwd=tmp_path, env=environment, text=True)
    assert output.split() == ["encoder", "lost+found", "new"]


def test_on_windows_a_folder_with_an_open_file_is_refused_before_the_work(tmp_path, monkeypatch):
    write(tmp_path / "out", vectors="old")

    def sharing_violation(source, destination):
        raise PermissionError(13, "being used by another process")

    monkeypatch.setattr("voicear_io.atomic.WINDOWS", True)
    monkeypatch.setattr(os, "replace", sharing_violation)
    with pytest.raises(VoicearError, match="vectors is open"), locked(tmp_path / "out"):
        pytest.fail("the work began")
    assert read(tmp_path / "out") == {"vectors": "old"}


def test_a_target_that_cannot_be_written_is_refused(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(VoicearError, match="cannot write"):
        check_writable(tmp_path / "file/out")


def test_litter_is_not_taken_for_a_users_files(tmp_path):
    (tmp_path / "encoder").mkdir()
    for name in (".DS_Store", "._notes.txt", "encoder/Thumbs.db", "Desktop.ini", "notes.txt", "encoder/.env"):
        (tmp_path / name).touch()
    assert [path.name for path in contents(tmp_path, recursive=True)] == ["encoder", ".env", "notes.txt"]
