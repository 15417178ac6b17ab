import gzip
import json
import sys

import numpy as np
import pytest
from transformers import AutoModel, AutoProcessor

import voicear_models.auto  # noqa: F401
from tests.conftest import POINT
from tests.trainers.test_critic import train
from voicear_datasets.traits import __main__ as command
from voicear_datasets.traits import shipped
from voicear_models import Reformulator
from voicear_models.reformulating.scores import TRAITS
from voicear_text import split_units
from voicear_text.errors import VoicearError

SETTINGS = {"window_tokens": 64, "head_size": 8, "head_lr": 0.02, "lora_rank": 2}


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    (empty := tmp_path / "labels.jsonl.gz").write_bytes(gzip.compress(b""))
    monkeypatch.setattr(shipped, "FILE", empty)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["traits", *map(str, arguments)])
        capsys.readouterr()
        command.main()
        return capsys.readouterr().out

    return run


@pytest.fixture
def sheets(run, labelled_file, tmp_path):
    """The point is marked as such, and every other unit as chatter."""
    run("sheets", tmp_path / "round", "--data", labelled_file, "--found")
    sheets, lines = tmp_path / "round" / "sheets", []
    for item in (sheets / "sheet-0.txt").read_text().split("### ")[1:]:
        number, _, *units = item.strip().splitlines()
        lines.append(" ".join([number, *(unit.split()[0] + ("bsa" if POINT[:8] in unit else "c") for unit in units)]))
    (sheets / "labels-0.txt").write_text("\n".join(lines))
    return sheets


def test_marks_ship_without_text_and_a_fine_tuned_scorer_gains_them(run, sheets, labelled_file, tiny_encoder, tmp_path):
    plain = train("fast", tmp_path / "plain", data=labelled_file, encoder=tiny_encoder, **SETTINGS)
    assert AutoModel.from_pretrained(plain).describer is None

    run("ship", sheets.parent)
    assert b"keep" not in gzip.decompress(shipped.FILE.read_bytes())
    (rows := tmp_path / "rows.jsonl").write_text(run("rows", labelled_file))
    found = [json.loads(line) for line in rows.read_text().splitlines()]
    assert len(found) == 28
    assert all(row["sentences"][row["best"]].startswith(POINT[:8]) and row["split"] != "test" for row in found)

    tuned = train("fast", tmp_path / "tuned", data=rows, init_from=plain, epochs=8, **SETTINGS)
    row = json.loads(labelled_file.read_text().splitlines()[-1])
    exact = AutoModel.from_pretrained(tuned)(**AutoProcessor.from_pretrained(tuned)(row["question"], row["answer"]))
    traits = Reformulator.from_pretrained(tuned).scorer.score(row["question"], split_units(row["answer"])).traits
    assert exact.scores.shape[-1] == 2
    np.testing.assert_allclose(traits, exact.traits[0].detach(), atol=0.03)
    assert traits[:, TRAITS.index("answers")].argmax() == traits[:, TRAITS.index("chatter")].argmin() == row["best"]


@pytest.mark.parametrize("line", ["0 9b", "0 1x", "99 1b", "0 1b 1s"])
def test_a_line_that_fits_no_unit_is_named(run, sheets, line):
    (sheets / "labels-0.txt").write_text(line)
    with pytest.raises(VoicearError, match=line):
        run("ship", sheets.parent)
