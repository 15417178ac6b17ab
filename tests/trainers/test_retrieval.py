import json
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
import torch
from huggingface_hub import ModelCard
from safetensors.torch import load_file

from tests.dumps import GARDEN
from tests.hub import LoopbackHub
from voicear_cli.main import main
from voicear_models.retrieval.retriever import Retriever
from voicear_text.errors import VoicearError
from voicear_trainers.retrieval.card import RUN_FILE
from voicear_trainers.retrieval.evaluation import measure, run_evaluation
from voicear_trainers.retrieval.recipe import RetrieverRecipe
from voicear_trainers.retrieval.tasks import Query, load_tasks
from voicear_trainers.retrieval.training import train_retriever
from voicear_trainers.state import TrainingState


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("retrieval") / "voicear"
    assert main(["build", str(GARDEN), "--out", str(folder), "--corpora", "qq", "qa", "--raw-only", "--mteb"]) == 0
    return str(folder)


@pytest.fixture
def recipe(built, tiny_encoder, tmp_path):
    settings = {"corpora": ["qq"], "encoder_lr": 3e-3, "batch_size": 8, "epochs": 2, "save_steps": 1}
    return RetrieverRecipe([built], str(tmp_path / "tuned"), encoder=str(tiny_encoder), **settings)


def test_the_whole_site_is_searched_and_only_train_is_learnt_from(built):
    qq, qa, duplicates = load_tasks(built)
    assert [task.name for task in (qq, qa, duplicates)] == ["qq", "qa", "duplicates"]
    assert len(qq.documents) == len(qq.queries) > len(qq.pairs())
    assert not {query.text for query in qq.asked("test") + qq.asked("validation")} & dict(qq.pairs()).keys()
    for query in duplicates.queries:
        assert not any(document.startswith(query.text) for document in duplicates.documents)
    found = {query.text: duplicates.documents[query.relevant[0]] for query in duplicates.queries}
    assert found["How much water does a tomato plant in a container need?"].startswith("How often should I water tom")


def test_a_duplicate_does_not_compete_with_itself():
    query = Query("tea", [1], "test", None, itself=0)
    assert measure(lambda _: np.array([[3.0, 2, 1]]), [query])["map"] == 1


def test_the_tables_show_what_the_json_holds(built, tiny_encoder, tmp_path, capsys):
    pytest.importorskip("gensim")
    models = ["sentemb", "mappsent", "bm25", f"bm25+{tiny_encoder}"]
    assert main(["evaluate", "retrieval", "--data", built, "--model", *models, "--out", str(tmp_path)]) == 0
    printed = capsys.readouterr().out
    results = json.loads((tmp_path / "retrieval.json").read_text())["results"]
    (qq,) = load_tasks(built, ["qq"])
    expected = measure(Retriever.from_pretrained("bm25").index(qq.documents), qq.asked("test"))
    assert results[0]["systems"]["bm25"]["test"] == expected
    assert f" / {100 * expected['map']:.1f} |" in printed
    assert printed == (tmp_path / "retrieval.md").read_text()
    assert str(tiny_encoder.parent) not in printed


def test_evaluation_names_a_mistake(built, tmp_path):
    with pytest.raises(VoicearError, match=r"no site 'beer'; it has garden$"):
        run_evaluation(built, ["bm25"], sites=["beer"])
    with pytest.raises(VoicearError, match="from 2999-01-01 on"):
        run_evaluation(built, ["bm25"], since="2999-01-01")
    with pytest.raises(VoicearError, match="voicear build"):
        run_evaluation(str(tmp_path), ["bm25"])


def test_fine_tuning_moves_every_weight_and_fits_its_pairs(recipe, built, tiny_encoder):
    out = train_retriever(replace(recipe, epochs=12, save_steps=100))
    before, after = (load_file(folder / "model.safetensors") for folder in (tiny_encoder, out))
    assert [name for name in before if "pooler" not in name and torch.equal(before[name], after[name])] == []
    (result,) = run_evaluation(built, [str(tiny_encoder), str(out)], ["qq"], splits=["train"])["results"]
    untuned, tuned = (scores["train"]["map"] for scores in result["systems"].values())
    assert tuned > untuned + 0.2
    assert ModelCard.load(out / "README.md").data.eval_results[0].metric_type == "map"


def test_a_broken_fine_tuning_resumes_to_the_same_weights(recipe, tmp_path, monkeypatch):
    unbroken = train_retriever(replace(recipe, out=str(tmp_path / "unbroken")))
    save, saved = TrainingState.save, []

    def save_then_stop_once(state):
        save(state)
        saved.append(state.progress.step)
        if saved == [1]:
            raise KeyboardInterrupt

    monkeypatch.setattr(TrainingState, "save", save_then_stop_once)
    with pytest.raises(KeyboardInterrupt):
        train_retriever(recipe)
    resumed = train_retriever(recipe)
    assert saved[:2] == [1, 2]
    torch.testing.assert_close(*(load_file(folder / "model.safetensors") for folder in (resumed, unbroken)))
    assert sorted(path.name for path in tmp_path.iterdir()) == ["tuned", "unbroken"]


def test_only_its_own_output_is_replaced(recipe, tmp_path):
    out = train_retriever(replace(recipe, system="bm25"))
    with pytest.raises(VoicearError, match="--overwrite"):
        train_retriever(replace(recipe, system="fusion"))
    train_retriever(replace(recipe, system="fusion", overwrite=True))
    assert json.loads((out / RUN_FILE).read_text())["settings"]["system"] == "fusion"
    with pytest.raises(VoicearError, match="left as it is"):
        train_retriever(replace(recipe, out=str(tmp_path), overwrite=True))


def test_a_pushed_retriever_loads_by_name_with_the_same_scores(recipe, tmp_path):
    pytest.importorskip("gensim")
    out = train_retriever(replace(recipe, system="mappsent"))
    script = """if True:
        import sys
        from voicear_datasets.publishing import push
        from voicear_models.retrieval.retriever import Retriever
        push(sys.argv[1], "me/mappsent")
        print(Retriever.from_pretrained("me/mappsent").index(["water pots", "roses"])(["tomatoes"]).tolist())
    """
    with (hub := LoopbackHub(tmp_path / "home")) as env:
        printed = subprocess.check_output([sys.executable, "-c", script, out], env=env)
    expected = Retriever.from_pretrained(out).index(["water pots", "roses"])(["tomatoes"])
    np.testing.assert_allclose(json.loads(printed), expected, atol=1e-6)
    assert len(hub.repos) == 1


def test_two_ranks_fine_tune_and_one_writes(recipe, tiny_encoder, two_ranks, tmp_path):
    settings = ["--data", *recipe.data, "--encoder", tiny_encoder, "--batch-size", "4", "--out", recipe.out]
    done = subprocess.run([*two_ranks, "train", "encoder", *settings], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert done.stdout.split() == [recipe.out]
    before, after = (load_file(folder / "model.safetensors") for folder in (tiny_encoder, tmp_path / "tuned"))
    assert not torch.equal(before["embeddings.LayerNorm.bias"], after["embeddings.LayerNorm.bias"])
