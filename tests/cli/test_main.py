import tomllib
from pathlib import Path

import pytest

from voicear_cli.main import main


def test_the_version_is_the_project_s(capsys):
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    assert capsys.readouterr().out == f"voicear {project['version']}\n"


def test_a_missing_file_is_named_plainly(tmp_path, capsys):
    assert main(["reformulate", "-q", "Why?", str(tmp_path / "answer.html")]) == 1
    assert capsys.readouterr().err == f"voicear: {tmp_path / 'answer.html'}: No such file or directory\n"


@pytest.mark.parametrize("command", [["ask", "Why?"], ["chat"], ["serve", "--port", "0"]])
def test_a_missing_index_is_reported_before_a_model_is_loaded(command, tmp_path, capsys):
    assert main([*command, "--index", str(tmp_path / "index"), "--model", str(tmp_path)]) == 1
    assert "is not an index" in capsys.readouterr().err
