"""The models that ship, with their real base encoders from the Hub."""

import json
import os
import subprocess
import sys
from functools import cache
from hashlib import sha256
from pathlib import Path

import numpy as np
import pytest
from transformers import pipeline

from voicear_datasets.ar import load_ar
from voicear_io.tables import read_rows
from voicear_models import Reformulator
from voicear_models.auto import shipped
from voicear_models.reformulating.candidates import propose
from voicear_models.reformulating.critic.features import Glance
from voicear_models.reformulating.scores import Scores
from voicear_models.runtime.checkpoint import SHIPPED
from voicear_text import split_units
from voicear_trainers.evaluation.reformulation import measure, score_rows

ROOT = Path(__file__).parents[3]
SNAPSHOT = Path(__file__).with_name("snapshot.json")
QUESTION = "Why are the leaves of my tomato plants turning yellow?"
ANSWER = (ROOT / "examples/answer.html").read_text(encoding="utf-8")
each_model = pytest.mark.parametrize("name", ["default", "fast"])


@cache
def load(name):
    return Reformulator.from_pretrained(name, device="cpu")


def seen_and_said(model, question, answer):
    """The critic's inputs are made from fixed scores, since int8's last digits differ between processors."""
    units = split_units(answer)
    inputs, critic, scores = (
        model.scorer.inputs(question, units),
        model.critic.runtime.inputs,
        0.6 ** np.arange(len(units)),
    )
    replies, glance = (
        propose(question, units, Scores(scores, scores), 55, False),
        Glance(question, units, Scores(scores, scores)),
    )
    seen = {
        "scorer": [inputs.sequences, inputs.features.astype(float).round(3).tolist()],
        "critic": [
            critic.sequences(question, glance, replies),
            critic.features(glance, replies).astype(float).round(3).tolist(),
        ],
    }
    digests = {name: sha256(json.dumps(value, default=vars).encode()).hexdigest()[:12] for name, value in seen.items()}
    return digests | {"said": model(question, answer).text}


@each_model
def test_its_inputs_and_choices_are_as_they_were(name):
    """If a change is meant, check that the weights still suit it, then run this with UPDATE_SNAPSHOT=1."""
    rows = [row.values for row in read_rows(ROOT / "examples/labelled.csv", ["question", "answer"])][:4]
    found = [seen_and_said(load(name), **row) for row in [{"question": QUESTION, "answer": ANSWER}, *rows]]
    stored = json.loads(SNAPSHOT.read_bytes())
    if os.environ.get("UPDATE_SNAPSHOT"):
        SNAPSHOT.write_text(json.dumps(stored | {name: found}, indent=1) + "\n")
    assert found == stored[name]


@each_model
def test_it_finds_the_point_of_answers_that_it_never_saw(name):
    rows = load_ar(ROOT / "examples/labelled.csv", "train")
    assert measure(rows, score_rows(load(name).scorer, rows), rouge=False)["p_at_1"].mean() >= 0.8


@each_model
def test_torch_agrees_with_the_export(name):
    result, exact = load(name)(QUESTION, ANSWER), Reformulator.from_pretrained(name, backend="torch")(QUESTION, ANSWER)
    np.testing.assert_allclose([unit.score for unit in result.units], [unit.score for unit in exact.units], atol=0.05)
    assert result.verdict.good == pytest.approx(exact.verdict.good, abs=0.05)


def test_the_pipeline_gives_the_same():
    pipe = pipeline("answer-reformulation", model=shipped("fast"), device="cpu")
    assert pipe({"question": QUESTION, "answer": ANSWER}) == load("fast")(QUESTION, ANSWER).to_dict()


def test_the_readme_shows_what_the_default_says():
    readme = " ".join((ROOT / "README.md").read_text(encoding="utf-8").replace("\n>", "\n").split())
    assert load("default")(QUESTION, ANSWER).text in readme


@each_model
@pytest.mark.parametrize(
    "answer",
    ["<p>Water <b>less<i> often</p></div><ul><li>and feed them <a href=", "<p>My uncle had a boat.</p>" * 200 + ANSWER],
    ids=["broken", "past the window"],
)
def test_awkward_answers_get_a_short_clean_result(name, answer):
    result = load(name)(QUESTION, answer)
    assert 0 < result.words <= 55
    assert "water" in result.text.lower()
    assert "<" not in result.text


@each_model
def test_a_later_run_needs_neither_torch_nor_the_network(name):
    load(name)
    program = f"""
import sys
from voicear_cli.main import main
assert main(["reformulate", "-q", {QUESTION!r}, "--model", {name!r}]) == 0
assert not {{"torch", "transformers", "huggingface_hub.file_download"}} & set(sys.modules)
"""
    env = os.environ | {"HF_HUB_OFFLINE": "1", "PATH": ""}
    assert "overwatering" in subprocess.check_output([sys.executable, "-c", program], input=ANSWER, env=env, text=True)


def test_the_repository_holds_only_small_adapters_and_their_cards():
    assert sum(path.stat().st_size for path in SHIPPED.rglob("*") if path.is_file()) < 40_000_000
    for card in SHIPPED.rglob("README.md"):
        name = "-".join(card.parent.relative_to(SHIPPED).parts)
        assert (ROOT / f"model_cards/{name}.md").read_bytes() == card.read_bytes()
