import json
import sys

import pytest
from transformers import AutoModel

import voicear_models.auto  # noqa: F401
from tests.conftest import POINT
from voicear_cli.main import main
from voicear_datasets.verdicts.files import read_judged
from voicear_datasets.verdicts.sheets import read_sheets
from voicear_models import Reformulator
from voicear_text.errors import VoicearError
from voicear_trainers.critic import judging, shipped
from voicear_trainers.critic.data import read_splits
from voicear_trainers.critic.recipe import CriticRecipe
from voicear_trainers.reformulation.distil import choices


def train(recipe, out, **settings):
    flags = [part for name, value in settings.items() for part in (f"--{name.replace('_', '-')}", str(value))]
    assert main(["train", recipe, "--out", str(out), *flags]) == 0
    return out


@pytest.fixture(scope="module")
def answers(labelled_file):
    return [json.loads(line) for line in labelled_file.read_text().splitlines()]


@pytest.fixture(scope="module")
def judged(answers, tmp_path_factory):
    """Only the point is a good reply, and only if it stands alone."""
    lines = []
    for row in answers:
        post, (point, sentences) = (
            {key: row[key] for key in ("question", "answer", "split")},
            (row["best"], row["sentences"]),
        )
        for said in (
            [point],
            *([other] for other in range(3) if other != point),
            *(sorted({point, other}) for other in range(len(sentences)) if other != point),
        ):
            marks = {"answers": point in said, "clean": len(said) == 1, "misleads": False}
            lines.append(json.dumps(post | {"reply": " ".join(sentences[index] for index in said), **marks}))
    (path := tmp_path_factory.mktemp("judged") / "judged.jsonl").write_text("\n".join(lines))
    return path


@pytest.fixture(scope="module")
def scorer(labelled_file, tiny_encoder, tmp_path_factory):
    settings = {"data": labelled_file, "encoder": tiny_encoder, "window_tokens": 64, "head_size": 8, "head_lr": 0.02}
    return train("fast", tmp_path_factory.mktemp("scorer") / "out", epochs=6, lora_rank=2, **settings)


@pytest.fixture(scope="module")
def critic(judged, scorer, tiny_encoder, tmp_path_factory):
    settings = {"data": judged, "scorer": scorer, "encoder": tiny_encoder, "frozen_layers": 1, "lora_rank": 2}
    return train(
        "critic", tmp_path_factory.mktemp("critic") / "out", epochs=15, eval_steps=1000, head_lr=3e-3, **settings
    )


def test_a_trained_critic_speaks_the_point_alone_on_both_runtimes(answers, scorer, critic):
    fast, exact = (Reformulator.from_pretrained(scorer, critic=critic, backend=name) for name in ("auto", "torch"))
    for row in answers[-7:]:
        result, expected = (model(row["question"], row["answer"]) for model in (fast, exact))
        assert result.text == row["sentences"][row["best"]]
        assert [unit.spoken for unit in result.units if unit.selected] == [[[0, len(result.text)]]]
        assert result.verdict.good == pytest.approx(expected.verdict.good, abs=0.03)
    assert AutoModel.from_pretrained(critic).config.threshold == fast.critic.config["threshold"] > 0


def test_a_critic_is_fine_tuned_and_its_card_keeps_the_earlier_run(judged, scorer, critic, tmp_path):
    tuned = train("critic", tmp_path / "tuned", data=judged, scorer=scorer, init_from=critic, frozen_layers=1)
    assert (tuned / "README.md").read_text().count("| judged.jsonl | 1 |") == 2
    with pytest.raises(VoicearError, match="is a critic"):
        Reformulator.from_pretrained(tuned)


def test_a_round_of_judging_ships_without_text_and_is_found_again(labelled_file, scorer, critic, tmp_path, monkeypatch):
    monkeypatch.setattr(shipped, "FOLDER", tmp_path / "shipped")

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["judging", *map(str, arguments)])
        judging.main()

    run("sheets", tmp_path / "round", "--data", labelled_file, "--model", scorer, "--critic", critic)
    sheets, lines = tmp_path / "round" / "sheets", []
    for item in (sheets / "sheet-0.txt").read_text().split("### ")[1:]:
        number, replies = item.split()[0], [line for line in item.splitlines() if line.startswith("(")]
        lines.append(" ".join([number, *(line[1] + ("110" if POINT[:8] in line else "000c") for line in replies)]))
    (sheets / "verdicts-0.txt").write_text("\n".join(lines))
    run("collect", tmp_path / "round", "--ship", "own")

    expected = [
        {text: verdict.good for text, verdict in verdicts.items()} for _, verdicts in read_sheets(sheets.parent)
    ]
    splits = read_splits(CriticRecipe(data=[str(labelled_file)]))
    found = [{reply.text: verdict.good for reply, verdict in one.replies.items()} for split in splits for one in split]
    assert len(found) == len(expected) > 20
    assert all(replies in expected and replies == {text: POINT[:8] in text for text in replies} for replies in found)
    assert "keep" not in str(shipped.read_rounds())

    (sheets / "verdicts-0.txt").write_text("0 a110")
    with pytest.raises(VoicearError, match="each reply"):
        read_sheets(sheets.parent)


def test_distilled_labels_are_the_teachers_choices_on_training_answers(answers, labelled_file, scorer, critic):
    rows = list(choices([labelled_file], Reformulator.from_pretrained(scorer, critic=critic), most_words=300))
    assert 0 < len(rows) <= sum(row["split"] == "train" for row in answers)
    assert all([row["sentences"][index][:8] for index in row["summary"]] == [POINT[:8]] for row in rows)


def test_a_reply_without_its_verdicts_names_its_row(tmp_path):
    (path := tmp_path / "judged.csv").write_text(
        "question,answer,reply,answers,clean\nWhy?,It is so.,It is so.,yes,no\n"
    )
    with pytest.raises(VoicearError, match="row 2 needs yes or no for misleads"):
        read_judged([path])
