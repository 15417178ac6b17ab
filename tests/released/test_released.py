"""What release 0.1.0 wrote still opens whole and gives its results, and what its manual showed still resolves."""

import json
import pkgutil
import shlex
import shutil
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pytest
from datasets import get_dataset_config_names, load_dataset

from tests.dumps import answer, question, write_dump
from voicear_cli.main import main, parse
from voicear_datasets import load_ar, read_threads
from voicear_models import Answerer, Reformulator, Retriever, build_index

HERE = Path(__file__).parent
RESULTS, DOCUMENTED = (json.loads((HERE / f"{name}.json").read_bytes()) for name in ("results", "documented"))
NAMED_IN_PROSE = [
    "voicear_datasets:push",
    "voicear_datasets:StackExchangeAR",
    "voicear_datasets:StackExchangeQA",
    "voicear_datasets.ar:SOSum",
    "voicear_datasets.metrics.sentence_selection:SentenceSelection",
    "voicear_datasets.metrics.summary_rouge:SummaryRouge",
    "voicear_text.errors:VoicearError",
    "voicear_trainers.reformulation.recipe:Recipe",
    "voicear_trainers.reformulation.run:train_reformulator",
]


@pytest.fixture
def stored(tmp_path, monkeypatch):
    """Work in a copy. The artefacts name their base encoder as the relative folder `encoder`."""
    monkeypatch.chdir(shutil.copytree(HERE / "stored", tmp_path / "stored"))


@pytest.fixture
def other_site(tmp_path):
    return str(write_dump(tmp_path / "diy", [question(1), answer(2, 1)]))


@pytest.mark.parametrize(("backend", "tolerance"), [("torch", 1e-4), ("auto", 0.02)])
@pytest.mark.parametrize("name", RESULTS["checkpoints"])
def test_a_checkpoint_gives_its_scores(stored, name, backend, tolerance):
    units = Reformulator.from_pretrained(name, backend=backend)(RESULTS["question"], RESULTS["answer"]).units
    expected = {unit["text"]: unit["score"] for unit in RESULTS["checkpoints"][name]}
    assert {unit.text: unit.score for unit in units} == pytest.approx(expected, abs=tolerance)


@pytest.mark.parametrize("name", RESULTS["retrievers"])
def test_a_retriever_gives_its_scores(stored, name):
    scores = Retriever.from_pretrained(name).index(RESULTS["documents"])(RESULTS["queries"])
    np.testing.assert_allclose(scores, RESULTS["retrievers"][name], atol=0.2 if "fusion" in name else 1e-4)


def credits(titles):
    answerer = Answerer.from_index("index", model="lead", min_confidence=0)
    replies = {title: answerer(title) for title in titles}
    return {title: [reply.url, reply.author, reply.license] for title, reply in replies.items() if reply.text}


def test_the_index_answers_every_question_without_its_encoders_folder(stored):
    shutil.rmtree("encoder")
    assert credits(RESULTS["index"]) == RESULTS["index"]


def test_the_index_takes_another_site_and_keeps_its_own(stored, other_site):
    assert build_index(read_threads(other_site), "index").threads == {"diy": 1, "garden": 30}
    assert credits(RESULTS["index"]) == RESULTS["index"]


@pytest.mark.parametrize("extended", [False, True])
def test_the_corpus_loads_whole_also_after_another_site_is_added(stored, other_site, extended):
    if extended:
        assert main(["build", other_site, "--out", "corpus", "--ar-min-units", "1", "--ar-min-words", "1"]) == 0
    for name, configs in RESULTS["corpus"].items():
        assert set(get_dataset_config_names(f"corpus/{name}")) == {*configs, *["diy"] * extended}
        assert {config: load_dataset(f"corpus/{name}", config).num_rows for config in configs} == configs
    assert load_ar("corpus", "test").select_columns(list(RESULTS["labels"][0])).to_list() == RESULTS["labels"]


def test_the_names_of_the_manual_resolve():
    for statement in DOCUMENTED["imports"]:
        exec(statement, {})
    assert all(callable(pkgutil.resolve_name(name)) for name in NAMED_IN_PROSE)
    assert all(map(find_spec, DOCUMENTED["programs"]))


def test_the_commands_of_the_manual_parse():
    for command in DOCUMENTED["commands"]:
        assert callable(parse(shlex.split(command, comments=True)).run), command


def test_the_text_functions_of_the_manual_are_where_they_were():
    from voicear_text import Unit, cohesion, lexical, overlap, shorten

    assert shorten.shorten(Unit("Keep it dry. Eat it soon."), 3) == "Keep it dry."
    assert cohesion.drop_connective("However, the roots rot.") == "The roots rot."
    assert cohesion.leans_back("This rots them.") and cohesion.points_away("See this link.")
    assert overlap.locate(["the roots rot"], [Unit("Dry it."), Unit("The roots rot.")]) == [1]
    assert lexical.lemmatize(tokens := lexical.tokenize("roots rot")) == ["root", "rot"]
    assert lexical.tag(tokens)[0] == "NNS"
