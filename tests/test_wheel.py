"""What users get: the built wheel, outside the checkout, through the real command."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import venv
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PACKAGES = {path.name: path.name for path in ROOT.glob("voicear_*")} | {"trainers": "voicear_trainers"}


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    for name in PACKAGES:
        shutil.copytree(ROOT / name, folder / name)
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, folder)
    subprocess.run([sys.executable, "-m", "build", "--no-isolation", folder], check=True, capture_output=True)
    return next((folder / "dist").glob("*.whl"))


def test_the_wheel_holds_every_file_of_the_packages_and_nothing_else(wheel):
    expected = {
        f"{installed}/{path.relative_to(ROOT / source).as_posix()}"
        for source, installed in PACKAGES.items()
        for path in (ROOT / source).rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    }
    assert {name for name in zipfile.ZipFile(wheel).namelist() if ".dist-info/" not in name} == expected


def test_the_installed_wheel_does_the_main_job(wheel, tmp_path):
    """The new environment borrows this one's libraries as a plain path, which leaves the editable voicear behind."""
    venv.create(tmp_path / "env", symlinks=True)
    python = tmp_path / "env/bin/python"
    pip = [sys.executable, "-m", "pip", "--python", python, "install", "--no-deps", "--no-index", wheel]
    subprocess.run(pip, check=True, capture_output=True)
    (next(tmp_path.glob("env/lib/*/site-packages")) / "libraries.pth").write_text(sysconfig.get_path("purelib"))

    question = "Why are the leaves of my tomato plants turning yellow?"
    command = [python.with_name("voicear"), "reformulate", "-q", question, "--json", ROOT / "examples/answer.html"]
    env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    result = json.loads(subprocess.check_output(command, cwd=tmp_path, env=env))
    assert "overwatering" in result["text"]
    assert result["words"] <= 55
