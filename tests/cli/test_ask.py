import json
import os
import shutil
import subprocess
import sys

import numpy as np
import pytest

from tests.dumps import GARDEN, write_dump
from voicear_cli.main import main
from voicear_models import Matcher
from voicear_models.asking.index import Index

TITLE = "When is the best time to prune roses?"


@pytest.fixture(scope="module")
def index(tmp_path_factory, tiny_encoder):
    folder = tmp_path_factory.mktemp("ask") / "index"
    assert main(["index", str(GARDEN), "--out", str(folder), "--encoder", str(tiny_encoder)]) == 0
    return folder


def ask(index, *arguments):
    return ["ask", *map(str, arguments), "--index", str(index), "--model", "lead"]


def test_the_text_goes_to_stdout_and_the_credit_to_stderr_without_torch(index):
    Matcher.from_pretrained()  # The first use exports it.
    script = "import sys; from voicear_cli.main import main; main(); assert 'torch' not in sys.modules"
    done = subprocess.run(
        [sys.executable, "-c", script, *ask(index, TITLE)], capture_output=True, text=True, check=True
    )
    assert "late winter" in done.stdout
    assert "CC BY-SA" in done.stderr
    assert "stackexchange" not in done.stderr  # No link is made up for a site that is not known.


def test_silence_is_a_result(index, capsys):
    assert main(ask(index, "猫", "--json")) == 0
    printed = capsys.readouterr()
    assert json.loads(printed.out)["matched_question"] is None
    assert "no good match" in printed.err


def test_a_file_of_questions(index, tmp_path):
    (tmp_path / "in.csv").write_text(f"n,Question\n1,{TITLE}\n2,???\n3,\n")
    assert main(ask(index, "--input", tmp_path / "in.csv", "--output", tmp_path / "out.jsonl")) == 1
    found, silent, empty = map(json.loads, (tmp_path / "out.jsonl").read_text().splitlines())
    assert (found["n"], found["matched_question"]) == ("1", TITLE)
    assert (silent["text"], silent["matched_question"]) == ("", None)
    assert "empty" in empty["error"]


def test_mistakes_get_one_line(index, tmp_path, capsys):
    empty = write_dump(tmp_path / "shed", [])
    commands = [ask(index, ""), ask(index), ask(tmp_path, TITLE), ["index", str(empty), "--out", str(tmp_path / "new")]]
    for command in commands:
        assert main(command) == 1
        assert capsys.readouterr().err.count("voicear: ") == 1
    assert not (tmp_path / "new").exists()


def test_two_ranks_share_the_encoding_and_one_writes(index, tiny_encoder, two_ranks, tmp_path):
    command = [*two_ranks, "index", GARDEN, "--out", tmp_path / "index", "--encoder", tiny_encoder]
    cold = os.environ | {"HF_ASSETS_CACHE": str(tmp_path / "cache")}
    done = subprocess.run(command, capture_output=True, text=True, env=cold)
    assert done.returncode == 0, done.stderr
    assert done.stdout.count("garden: 30 threads") == 1
    assert list(Index(tmp_path / "index")) == list(Index(index))
    np.testing.assert_array_equal(Index(tmp_path / "index").vectors, Index(index).vectors)


def test_an_faq_is_added_listed_asked_and_dropped(index, tmp_path, capsys):
    folder = str(shutil.copytree(index, tmp_path / "index"))
    (tmp_path / "shop.md").write_text("## Do you deliver on Sundays?\n\nNo. We deliver from Monday to Friday.\n")
    assert main(["index", str(tmp_path / "shop.md"), "--out", folder]) == 0
    capsys.readouterr()
    assert main(["index", "--list", "--out", folder]) == 0
    assert capsys.readouterr().out == "shop\t1\ngarden\t30\n"
    assert main(ask(folder, "do you deliver on sundays", "--json")) == 0
    reply = json.loads(capsys.readouterr().out)
    assert reply["speech"] == reply["text"] == "No. We deliver from Monday to Friday."
    assert (reply["url"], reply["author"], reply["license"]) == (None, None, None)
    assert main(["index", "--drop", "shop", "--out", folder]) == 0
    assert Index(folder).sources == {"garden": 30}
