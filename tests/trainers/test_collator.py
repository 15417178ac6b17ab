"""Training with `transformers.Trainer`."""

import pytest
import torch
from transformers import AutoModel, AutoProcessor, Trainer, TrainingArguments

import voicear_models.auto  # noqa: F401
from tests.checkpoints import untrained, with_critic
from voicear_datasets.ar import load_ar
from voicear_models import Reformulator
from voicear_text.errors import VoicearError
from voicear_trainers.reformulation.collator import ReformulationCollator


def trainer_for(checkpoint, labelled_file, out, **settings):
    model, processor = AutoModel.from_pretrained(checkpoint), AutoProcessor.from_pretrained(checkpoint)
    args = TrainingArguments(out, learning_rate=0.02, use_cpu=True, disable_tqdm=True, **settings)
    data = {"train_dataset": load_ar(labelled_file, "train"), "eval_dataset": load_ar(labelled_file, "validation")}
    return Trainer(model, args, data_collator=ReformulationCollator(processor), processing_class=processor, **data)


def test_the_trainers_checkpoints_load_with_their_critic(tiny_encoder, labelled_file, tmp_path):
    first = with_critic(tmp_path / "out/checkpoint-0", tiny_encoder, reads="answer", window_tokens=64)
    saving = {"max_steps": 12, "save_steps": 4, "save_total_limit": 1}
    trainer = trainer_for(first, labelled_file, tmp_path / "out", activation_checkpointing=True, **saving)
    before = trainer.evaluate()["eval_loss"]
    trainer.train()
    predicted = trainer.predict(trainer.eval_dataset)
    assert predicted.metrics["test_loss"] < before / 2

    (last,) = (tmp_path / "out").glob("checkpoint-*")  # The one that it started from is deleted too.
    reformulator = Reformulator.from_pretrained(last, backend="torch")
    for row, scores, labels in zip(trainer.eval_dataset, predicted.predictions, predicted.label_ids, strict=True):
        result = reformulator(row["question"], row["answer"])
        assert [unit.score for unit in result.units] == pytest.approx(scores[labels[:, 0] >= 0, 0], abs=1e-5)
        assert labels[:, 0].argmax() == row["best"]
        assert result.verdict


def test_a_model_of_one_task_and_no_encoder_learns_too(tiny_encoder, labelled_file, tmp_path):
    untrained(tmp_path / "first", tiny_encoder, encoder=None, task="multi")
    trainer = trainer_for(tmp_path / "first", labelled_file, tmp_path / "out", max_steps=6)
    before = trainer.evaluate()["eval_loss"]
    trainer.train()
    assert trainer.evaluate()["eval_loss"] < before


def test_rows_without_labels_or_units_keep_their_place_and_teach_nothing(tiny_encoder, labelled_file, tmp_path):
    model = untrained(tmp_path, tiny_encoder, listwise_weight=1.0)
    collator, row = ReformulationCollator(AutoProcessor.from_pretrained(tmp_path)), load_ar(labelled_file, "train")[0]
    unlabelled = row | {"best": None, "summary": []}
    batch = collator([row, unlabelled, unlabelled | {"units": [], "marks": []}])
    assert (batch["labels"][1:] == -100).all()
    torch.testing.assert_close(3 * model(**batch).loss, model(**collator([row])).loss)
    with pytest.raises(VoicearError, match="load_ar"):
        collator([{"question": "Why?", "answer": "Because.", "best": "Because."}])
