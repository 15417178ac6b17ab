import json
import re
import shutil

import pytest
import torch
from accelerate import Accelerator
from huggingface_hub import ModelCard
from safetensors.torch import load_file

from tests.checkpoints import with_critic
from voicear_cli.main import main
from voicear_models import Reformulator
from voicear_trainers.launch import plan
from voicear_trainers.reformulation.assembly import build_inputs, build_network
from voicear_trainers.reformulation.data import prepare, read_splits
from voicear_trainers.reformulation.trainer import Trainer

# Each system, with those of the telltale settings that it uses.
LEARNED = {
    "bert": "epochs encoder_lr max_pair_tokens mlp_layers",
    "lambdamart": "trees word_vectors",
    "mlp": "epochs head_size mlp_layers word_vectors",
    "bert-plus": "epochs encoder_lr max_pair_tokens head_size mlp_layers word_vectors",
    "seqbert": "epochs encoder_lr max_pair_tokens head_size",
    "seqfeats": "epochs head_size word_vectors",
    "seqbert-plus": "epochs encoder_lr max_pair_tokens head_size word_vectors",
}
TELLTALE = {"window_tokens", *" ".join(LEARNED.values()).split()}


@pytest.fixture
def tiny(tiny_encoder, labelled_file):
    """The flags that shrink a recipe to the tiny encoder."""

    def settings(recipe, **more):
        encoder = {} if recipe in ("mlp", "seqfeats") else {"encoder": str(tiny_encoder)}
        vectors = {"word_vectors": str(tiny_encoder), "sentence_encoder": str(tiny_encoder)}
        rates = {"encoder_lr": "3e-3", "head_lr": "0.02", "head_size": "16", "epochs": "1", "grid": "{}"}
        return {"data": str(labelled_file), **encoder, **vectors, **rates, **more}

    return settings


def train(recipe, out, settings, *flags):
    pairs = [part for name, value in settings.items() for part in (f"--{name.replace('_', '-')}", value)]
    return main(["train", str(recipe), "--out", str(out), *pairs, *flags])


def card_rows(folder, heading):
    section = (folder / "README.md").read_text().split(f"## {heading}\n")[1].split("\n## ")[0]
    return {name: cells for name, *cells in (row.split(" | ") for row in re.findall(r"\| (.*) \|", section)[2:])}


def trainer_for(recipe, tmp_path):
    accelerator, inputs = Accelerator(), build_inputs(recipe)
    examples = [prepare(rows, inputs, accelerator) for rows in read_splits(recipe)]
    return Trainer(build_network(recipe, inputs), recipe, *examples, accelerator, tmp_path / "state")


@pytest.mark.parametrize("name", LEARNED)
def test_each_learned_system_overfits_and_reloads(name, tiny, labelled_file, tmp_path):
    assert train(name, tmp_path / name, tiny(name, epochs="10", patience="10", batch_size="4", eval_steps="60")) == 0
    reformulator = Reformulator.from_pretrained(tmp_path / name, backend="torch")
    for row in map(json.loads, labelled_file.read_text().splitlines()[:21]):
        assert reformulator(row["question"], row["answer"], single=True).text == row["sentences"][row["best"]]

    reformulator.save_pretrained(tmp_path / "copy")
    pair = (row["question"], row["answer"])
    assert Reformulator.from_pretrained(tmp_path / "copy", backend="torch")(*pair) == reformulator(*pair)
    assert TELLTALE & card_rows(tmp_path / "copy", "Settings").keys() == set(LEARNED[name].split())


@pytest.mark.parametrize(("name", "rank"), [("seqbert-plus", "0"), ("bert-plus", "0"), ("seqbert-plus", "2")])
def test_each_trainable_parameter_moves(name, rank, tiny, tmp_path):
    trainer = trainer_for(plan(name, tiny(name, lora_rank=rank, weight_decay="0"), several=False)[1], tmp_path)
    before = {key: parameter.detach().clone() for key, parameter in trainer.state.parameters.items()}
    assert [group["peak"] for group in trainer.optimizer.param_groups] == [3e-3, 0.02]
    trainer.run()
    # Softmax ignores a constant, so a key's bias has no gradient beyond rounding.
    assert [key for key in before if torch.equal(before[key], trainer.state.best[key]) and "key.bias" not in key] == []
    assert any(key.startswith("encoder.") for key in before)


def test_training_stops_early_and_returns_the_best_weights(tiny, tmp_path):
    trainer = trainer_for(plan("seqfeats", tiny("seqfeats", epochs="200", patience="2"), several=False)[1], tmp_path)
    model = trainer.run()
    assert trainer.state.progress.step < 100
    torch.testing.assert_close(dict(model.named_parameters()), trainer.state.best)


def test_the_grid_keeps_its_best_point_and_the_card_tells_the_run(tiny, tmp_path):
    settings = tiny("mlp", task="multi", epochs="4", grid="{head_lr: [1e-9, 0.05, 1e-8]}", metric="ndcg_at_3")
    del settings["head_lr"]
    assert train("mlp", tmp_path / "m", settings) == 0
    run = json.loads((tmp_path / "m/training.json").read_text())
    assert run["settings"]["head_lr"] == 0.05
    assert len(run["searched"]) == 3
    card = ModelCard.load(tmp_path / "m/README.md")
    indexed = {result.metric_type: result.metric_value for result in card.data.eval_results}
    for metric in ("p_at_1", "ndcg_at_3", "f1", "accuracy"):
        assert indexed[metric] == pytest.approx(run["validation"][metric], abs=1e-4)
    assert run["data"][0][2:] == [21, 7]
    assert str(tmp_path.parent) not in card.content
    assert [path.name for path in tmp_path.iterdir()] == ["m"]


def test_fine_tuning_starts_from_the_checkpoint(tiny, tmp_path):
    assert train("seqbert", tmp_path / "first", tiny("seqbert")) == 0
    gentle = tiny("seqbert", init_from=str(tmp_path / "first"), encoder_lr="1e-5", head_lr="1e-5", lora_rank="2")
    assert train("seqbert", tmp_path / "second", gentle) == 0
    first, second = (load_file(tmp_path / name / "model.safetensors") for name in ("first", "second"))
    torch.testing.assert_close(second, first, atol=1e-3, rtol=0)
    assert not torch.equal(second["tagger.weight"], first["tagger.weight"])
    assert str(tmp_path.parent) not in (tmp_path / "second/config.json").read_text()

    assert train("seqbert", tmp_path / "first", tiny("seqbert", seed="1"), "--overwrite") == 0
    assert train("seqbert", tmp_path / "second", gentle) == 1  # It no longer is the run that these settings describe.


def test_a_fine_tuned_model_keeps_the_critic_and_its_card_tells_where_it_started(
    tiny, tiny_encoder, labelled_file, tmp_path, capsys
):
    with_critic(tmp_path / "first", tiny_encoder, reads="answer", window_tokens=64)
    assert train("seqbert-plus", tmp_path / "second", tiny("seqbert-plus", init_from=str(tmp_path / "first"))) == 0
    assert "in 1 process on" in capsys.readouterr().err
    (tmp_path / "other.jsonl").write_text(labelled_file.read_text().replace('"home"', '"shed"'))
    again = tiny("seqbert-plus", init_from=str(tmp_path / "second"), data=str(tmp_path / "other.jsonl"))
    assert train("seqbert-plus", tmp_path / "third", again) == 0

    assert Reformulator.from_pretrained(tmp_path / "third", backend="torch")("Why?", "It is dry.").verdict
    second, third = (card_rows(tmp_path / name, "Validation") for name in ("second", "third"))
    assert {metric: cells[1] for metric, cells in third.items()} == {name: cells[0] for name, cells in second.items()}
    assert card_rows(tmp_path / "third", "Data").keys() >= {"shed", "home"}
    assert "`first` learned, of which there is no record" in (tmp_path / "third/README.md").read_text()
    settings = card_rows(tmp_path / "third", "Settings")
    assert (settings["reads"], settings["window_tokens"], settings["head_size"]) == (["answer"], ["64"], ["8"])
    assert not {"max_pair_tokens", "word_vectors", "sentence_encoder", "trees"} & settings.keys()


def test_a_card_takes_the_licence_of_its_encoders_folder(tiny, tiny_encoder, tmp_path):
    (shutil.copytree(tiny_encoder, tmp_path / "base") / "README.md").write_text("---\nlicense: cc-by-nc-4.0\n---\n")
    assert train("seqbert", tmp_path / "out", tiny("seqbert", encoder=str(tmp_path / "base"))) == 0
    assert ModelCard.load(tmp_path / "out/README.md").data.license == "cc-by-nc-4.0"


def test_evaluation_takes_only_the_labels_of_the_makers_named(tmp_path, capsys):
    rows = [
        f"When do I sow {crop}?,<p>I love them.</p><p>Sow them in March.</p>,{best},test,{maker}"
        for crop, best, maker in [("peas", "I love them.", "model"), ("beans", "Sow them in March.", "people")]
    ]
    (tmp_path / "mixed.csv").write_text("\n".join(["question,answer,best,split,labelled_by", *rows]))
    command = ["evaluate", "reformulation", "--data", str(tmp_path / "mixed.csv"), "--model", "lead", "--labelled-by"]
    for makers, hits in [("model", 1), ("people", 0), ("model people", 0.5)]:
        assert main([*command, *makers.split(), "--out", str(tmp_path)]) == 0
        tables = json.loads((tmp_path / "reformulation.json").read_text())["tables"]
        assert tables["single"]["systems"]["Lead"]["p_at_1"]["mean"] == hits
    assert main([*command, "robots"]) == 1
    assert "it has model, people" in capsys.readouterr().err


def test_a_fixed_setting_leaves_the_inherited_grid(tmp_path):
    (tmp_path / "mine.yaml").write_text("extends: mlp\nhead_lr: 0.05\ndata: x")
    _, recipe = plan(str(tmp_path / "mine.yaml"), {}, several=False)
    assert [(trial.head_lr, trial.mlp_layers) for trial in recipe.trials()] == [(0.05, 1), (0.05, 2)]


def test_several_recipes_get_a_folder_each(labelled_file, tmp_path):
    assert main(["train", "lead", "textrank", "--data", str(labelled_file), "--out", str(tmp_path)]) == 0
    for name in ("lead", "textrank"):
        assert Reformulator.from_pretrained(tmp_path / name).scorer is Reformulator.from_pretrained(name).scorer
        assert card_rows(tmp_path / name, "Settings").keys() == {"data", "system", "remove_brackets"}


def test_nothing_at_out_is_lost(labelled_file, tmp_path, capsys):
    data = {"data": str(labelled_file)}
    (tmp_path / "thesis.txt").write_text("mine")
    assert train("lead", tmp_path, data, "--overwrite") == 1
    assert (tmp_path / "thesis.txt").read_text() == "mine"

    assert train("lead", tmp_path / "run", data) == train("lead", tmp_path / "run", data) == 0
    assert train("jaccard", tmp_path / "run", data) == 1
    assert "--overwrite" in capsys.readouterr().err
    assert train("jaccard", tmp_path / "run", data, "--overwrite") == 0


@pytest.mark.parametrize(
    ("recipe", "named"),
    [
        ("epoch: 3", "epoch is not a setting"),
        ("epochs: many", "epochs cannot be 'many'"),
        ("epochs: 0", "epochs must be above 0"),
        ("system: forest", "system cannot be"),
        ("features: [colour]", "features must be among"),
        ("metric: bleu", "cannot give bleu"),
        ("grid: {head_lr: [-1]}", "head_lr must be above 0"),
        ("extends: mine.yaml", "extends itself"),
        ("exclude_sites: [hom]", "no answer from hom"),
        ("init_from: default\ntask: single", "has task both"),
        ("a: [", "not valid YAML"),
    ],
)
def test_a_mistake_in_a_recipe_gets_one_line(recipe, named, labelled_file, tmp_path, capsys):
    (tmp_path / "mine.yaml").write_text(recipe)
    assert train(tmp_path / "mine.yaml", tmp_path / "out", {"data": str(labelled_file)}) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert named in line
