"""The model that ships, with its real base encoder from the Hub."""

import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from transformers import pipeline

import voicear_models.auto  # noqa: F401
from voicear_datasets.ar import load_ar
from voicear_models import Reformulator
from voicear_models.runtime.checkpoint import DEFAULT_MODEL
from voicear_trainers.evaluation.reformulation import measure, score_rows

ROOT = Path(__file__).parents[3]
QUESTION = "Why are the leaves of my tomato plants turning yellow?"
ANSWER = (ROOT / "examples/answer.html").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def default():
    return Reformulator.from_pretrained(device="cpu")


def test_it_finds_the_point_of_answers_that_it_never_saw(default):
    rows = load_ar(ROOT / "examples/labelled.csv", "train")
    assert measure(rows, score_rows(default.scorer, rows), rouge=False)["p_at_1"].mean() >= 0.8


def test_the_pipeline_and_torch_agree_with_it(default):
    result = default(QUESTION, ANSWER)
    assert result.text.startswith("Yellow leaves on tomato plants are most often caused by overwatering")
    assert pipeline("answer-reformulation", device="cpu")({"question": QUESTION, "answer": ANSWER}) == result.to_dict()
    exact = Reformulator.from_pretrained(backend="torch")(QUESTION, ANSWER)
    np.testing.assert_allclose([unit.score for unit in result.units], [unit.score for unit in exact.units], atol=0.05)


@pytest.mark.parametrize(
    "answer",
    ["water them less " * 300, "<p>Water <b>less<i> often</p></div><ul><li>and feed them <a href=", ANSWER * 15],
    ids=["unpunctuated", "broken", "long"],
)
def test_awkward_answers_get_a_short_clean_result(default, answer):
    result = default(QUESTION, answer)
    assert 0 < result.words <= 55
    assert "water" in result.text.lower()
    assert "<" not in result.text


@pytest.mark.usefixtures("default")
def test_a_later_run_needs_neither_torch_nor_the_network():
    program = f"""
import sys
from voicear_cli.main import main
assert main(["reformulate", "-q", {QUESTION!r}]) == 0
assert not {{"torch", "transformers", "huggingface_hub.file_download"}} & set(sys.modules)
"""
    env = os.environ | {"HF_HUB_OFFLINE": "1", "PATH": ""}
    assert "overwatering" in subprocess.check_output([sys.executable, "-c", program], input=ANSWER, env=env, text=True)


def test_the_repository_holds_only_a_small_adapter_and_its_card():
    assert sum(path.stat().st_size for path in DEFAULT_MODEL.iterdir()) < 15_000_000
    assert (ROOT / "model_cards/default.md").read_bytes() == (DEFAULT_MODEL / "README.md").read_bytes()
