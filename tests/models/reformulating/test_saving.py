"""Every way of saving keeps the whole model, its critic included."""

import shutil

import pytest
import torch
from transformers import AutoModel, AutoProcessor, AutoTokenizer, pipeline

from tests.checkpoints import LONG, QUESTION, SHORT, as_adapters, scores, untrained, with_critic
from voicear_models import Reformulator
from voicear_models.auto import shipped
from voicear_text.errors import VoicearError

TASK, ROW = "answer-reformulation", {"question": QUESTION, "answer": LONG}
SAVERS = {
    "reformulator": Reformulator.from_pretrained,
    "pipeline": lambda name: pipeline(TASK, model=str(name), backend="torch"),
    "model alone": AutoModel.from_pretrained,
}


@pytest.fixture(scope="module")
def checkpoint(tmp_path_factory, tiny_encoder):
    return with_critic(tmp_path_factory.mktemp("checkpoint"), tiny_encoder)


@pytest.fixture(scope="module")
def adapters(tmp_path_factory, checkpoint):
    return as_adapters(checkpoint, tmp_path_factory.mktemp("adapters"))


def exact(folder):
    return Reformulator.from_pretrained(folder, backend="torch")(**ROW)


@pytest.mark.parametrize("saver", SAVERS)
def test_what_is_saved_gives_the_same_reply_and_verdict(saver, checkpoint, adapters, tmp_path):
    SAVERS[saver](adapters).save_pretrained(tmp_path / "saved")
    assert exact(tmp_path / "saved") == exact(checkpoint)
    assert exact(checkpoint).verdict


def test_a_saved_reformulator_needs_no_base_encoder_and_spares_other_files(tiny_encoder, tmp_path):
    base = shutil.copytree(tiny_encoder, tmp_path / "base")
    small = as_adapters(with_critic(tmp_path / "whole", base), tmp_path / "small")
    (saved := tmp_path / "saved").mkdir()
    (saved / "README.md").write_text("mine")
    Reformulator.from_pretrained(small, backend="torch").save_pretrained(saved)
    shutil.rmtree(base)
    assert exact(saved) == exact(tmp_path / "whole")
    assert (saved / "README.md").read_text() == "mine"
    with pytest.raises(VoicearError, match="critic would be loaded"):
        Reformulator.from_pretrained("lead").save_pretrained(saved)


def test_a_card_is_kept_unless_the_weights_have_changed(tiny_encoder, tmp_path):
    untrained(tmp_path / "first", tiny_encoder)
    (tmp_path / "first/README.md").write_text("# First\n\n## Validation\n\nPerfect.\n")
    reformulator = Reformulator.from_pretrained(tmp_path / "first", backend="torch")
    reformulator.save_pretrained(tmp_path / "same")
    reformulator.scorer.model.tagger.weight.data.neg_()
    reformulator.save_pretrained(tmp_path / "changed")
    assert ["Perfect" in (tmp_path / name / "README.md").read_text() for name in ("same", "changed")] == [True, False]
    assert exact(tmp_path / "changed") == reformulator(**ROW) != exact(tmp_path / "same")


def test_a_baseline_is_saved(tmp_path):
    Reformulator.from_pretrained("textrank").save_pretrained(tmp_path / "new/folder")
    assert exact(tmp_path / "new/folder") == exact("textrank")


def test_a_model_that_never_had_a_processor_names_the_remedy(checkpoint, tmp_path):
    AutoModel.from_config(AutoModel.from_pretrained(checkpoint).config).save_pretrained(tmp_path)
    for load in (Reformulator.from_pretrained, AutoProcessor.from_pretrained):
        with pytest.raises(VoicearError, match="save or push the model's processor"):
            load(tmp_path)


@pytest.mark.parametrize("file", ["processor_config.json", "tokenizer.json", "critic/processor_config.json"])
def test_a_file_that_is_cut_short_is_named(file, checkpoint, tmp_path):
    (shutil.copytree(checkpoint, tmp_path / "cut") / file).write_bytes((checkpoint / file).read_bytes()[:40])
    with pytest.raises(VoicearError, match=f"cut/{file} is damaged"):
        exact(tmp_path / "cut")


def test_the_tokenizer_pads_as_its_encoders_does(adapters, tiny_encoder, tmp_path):
    AutoProcessor.from_pretrained(adapters).save_pretrained(tmp_path)
    shutil.copy(adapters / "config.json", tmp_path)
    pairs = ([QUESTION] * 2, ["Dry.", "Keep it cool and dry."])
    expected = AutoTokenizer.from_pretrained(tiny_encoder)(*pairs, padding=True)
    for folder in (adapters, tmp_path):
        assert dict(AutoTokenizer.from_pretrained(folder)(*pairs, padding=True)) == dict(expected)


def test_a_shipped_model_is_named_for_the_auto_classes():
    model, processor = (auto.from_pretrained(shipped("fast")) for auto in (AutoModel, AutoProcessor))
    result = pipeline(TASK, model=shipped("fast"), backend="torch")(question=QUESTION, answer=SHORT)
    expected = model(**processor(QUESTION, SHORT)).scores[0, :, 0].tolist()
    assert [unit["score"] for unit in result["units"]] == pytest.approx(expected)
    with pytest.raises(VoicearError, match="default and fast"):
        shipped("slow")


def fused_step(model):
    for parameter in model.parameters():
        parameter.grad = torch.ones_like(parameter)
    torch.optim.AdamW(model.train().parameters(), lr=0.01, fused=True).step()


CHANGES = {
    "an optimiser's step": fused_step,
    "one value": lambda model: model.tagger.weight.detach()[1, 3].add_(5),
    "through data": lambda model: model.encoder.encoder.layer[0].output.dense.weight.data.neg_(),
    "a new layer": lambda model: setattr(model, "tagger", torch.nn.Linear(16, 4)),
}


@pytest.mark.parametrize("change", CHANGES)
def test_the_pipeline_follows_weights_that_change_in_memory(change, checkpoint, tmp_path):
    pipe = pipeline(TASK, model=str(checkpoint))
    before, export = pipe(ROW), pipe.reformulator.scorer
    assert pipe.reformulator.scorer is export
    CHANGES[change](pipe.model)
    training = pipe.model.training
    pipe.save_pretrained(tmp_path)
    old, *new = ([unit["score"] for unit in result["units"]] for result in (before, *pipe([ROW] * 2)))
    assert new == [scores(exact(tmp_path))] * 2
    assert new[0] != old
    assert pipe.model.training == training


def test_the_pipeline_reads_an_endless_stream_in_order(checkpoint):
    def rows():
        for number in range(10**9):
            yield {"question": QUESTION, "answer": LONG * (number % 2) + f"<p>Wait {number} days.</p>"}

    results = pipeline(TASK, model=str(checkpoint))(rows())
    assert [next(results)["units"][-1]["text"] for _ in range(12)] == [f"Wait {n} days." for n in range(12)]
