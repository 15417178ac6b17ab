import json
import os
import subprocess
import sys
import wave
from pathlib import Path

import pytest

from voicear_cli.main import main
from voicear_models import Reformulator
from voicear_text import MAX_ANSWER_CHARS

EXAMPLES = Path(__file__).parents[2] / "examples"
ANSWER = EXAMPLES / "answer.html"
QUESTION = "Why are the leaves of my tomato plants turning yellow?"
COMMAND = ["reformulate", "--model", "jaccard"]


@pytest.mark.parametrize(
    ("flags", "options"), [([], {}), (["--single"], {"single": True}), (["--max-words", "9"], {"max_words": 9})]
)
def test_the_command_gives_what_python_gives(capsys, flags, options):
    expected = Reformulator.from_pretrained("jaccard")(QUESTION, ANSWER.read_text(encoding="utf-8"), **options)
    assert main([*COMMAND, "-q", QUESTION, str(ANSWER), *flags]) == 0
    assert capsys.readouterr() == (expected.text + "\n", "")
    assert main([*COMMAND, "-q", QUESTION, str(ANSWER), *flags, "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == expected.to_dict()


@pytest.mark.parametrize("answer", ["", "<pre><code>rm -r build</code></pre>", '<img src="a.png">'])
def test_nothing_speakable_is_said_on_stderr(tmp_path, capsys, answer):
    (tmp_path / "a.txt").write_text(answer)
    assert main([*COMMAND, "-q", "How?", str(tmp_path / "a.txt")]) == 0
    out, err = capsys.readouterr()
    assert out == "" and "nothing speakable" in err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([str(ANSWER)], "-q QUESTION"),
        (["-q", " ", str(ANSWER)], "question is empty"),
        (["-q", "Why?", "absent.html"], "absent.html"),
        (["-q", "Why?", "latin.html"], "not UTF-8"),
        (["-q", "Why?", "long.html"], "limit"),
        (["-q", "Why?", "rows.csv"], "--input"),
        (["-q", "Why?", str(ANSWER), "--output", "out.csv"], "--input"),
        (["-q", "Why?", "--input", "rows.csv"], "leave out -q"),
        (["--input", "rows.csv", "--audio", "out.wav"], "--audio"),
        (["--input", str(EXAMPLES / "rows.csv"), "--output", "out.xlsx"], ".csv"),
    ],
)
def test_a_mistake_gets_one_line(tmp_path, monkeypatch, capsys, arguments, cause):
    monkeypatch.chdir(tmp_path)
    Path("latin.html").write_bytes(b"Caf\xe9.")
    Path("long.html").write_text("x" * (MAX_ANSWER_CHARS + 1))
    assert main([*COMMAND, *arguments]) == 1
    out, err = capsys.readouterr()
    assert out == "" and cause in err and err.count("\n") == 1


def test_audio_is_written_beside_the_text(tmp_path, capsys):
    (tmp_path / "a.txt").write_text("Keep it dry.")
    assert main([*COMMAND, "-q", "How?", str(tmp_path / "a.txt"), "--audio", str(tmp_path / "a.wav")]) == 0
    assert capsys.readouterr().out == "Keep it dry.\n"
    with wave.open(str(tmp_path / "a.wav")) as speech:
        assert 0.3 < speech.getnframes() / speech.getframerate() < 3


def test_audio_never_writes_over_a_file_of_another_kind(tmp_path, capsys):
    (answer := tmp_path / "answer.html").write_text("Mine.")
    with pytest.raises(SystemExit):
        main([*COMMAND, "-q", "Why?", "--audio", str(answer)])
    assert ".wav" in capsys.readouterr().err
    assert answer.read_text() == "Mine."


@pytest.mark.parametrize(
    ("arguments", "stdin"),
    [
        (["-q", "Which café?"], "The café by the bridge."),
        (["--input", "-"], '{"question": "Which?", "answer": "The café by the bridge."}'),
    ],
)
def test_a_pipe_works_in_an_ascii_locale_and_loads_nothing_heavy(arguments, stdin):
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "voicear_cli", *COMMAND, *arguments, "--json"],
        input=stdin.encode(),
        env=os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"},
        capture_output=True,
        check=True,
    )
    assert json.loads(done.stdout)["text"] == "The café by the bridge."
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.decode().splitlines()}
    assert "voicear_text" in imported
    assert not imported & {"torch", "transformers", "pyarrow", "datasets", "fastapi"}
