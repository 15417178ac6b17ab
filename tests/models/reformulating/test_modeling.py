import json
from concurrent.futures import ThreadPoolExecutor
from itertools import product

import numpy as np
import pytest
import torch
from transformers import AutoConfig, AutoModel, AutoProcessor, AutoTokenizer, pipeline

import voicear_models.auto  # noqa: F401
from tests.checkpoints import LONG, QUESTION, SHORT, scores, untrained
from voicear_models import Reformulator, SeqBertPlusConfig, SeqBertPlusModel
from voicear_models.runtime.adapter import pack
from voicear_text.errors import VoicearError

NETWORKS = {
    "seqbert-plus": {},
    "bert-plus": {"system": "pointwise", "mlp_layers": 2},
    "whole answer, in windows": {"reads": "answer", "window_tokens": 48},
    "seqbert": {"features": []},
    "seqfeats": {"encoder": None, "task": "multi"},
    "traits": {"trait_weight": 1.0},
}


@pytest.fixture(scope="module")
def checkpoint(tmp_path_factory, tiny_encoder):
    folder = tmp_path_factory.mktemp("checkpoint")
    untrained(folder, tiny_encoder)
    return folder


@pytest.mark.parametrize("network", NETWORKS)
def test_a_network_round_trips_ignores_padding_and_exports(network, tmp_path, tiny_encoder):
    model = untrained(tmp_path, tiny_encoder, **NETWORKS[network])
    loaded, processor = AutoModel.from_pretrained(tmp_path), AutoProcessor.from_pretrained(tmp_path)
    assert type(loaded) is type(model)
    torch.testing.assert_close(loaded.state_dict(), model.state_dict(), rtol=0, atol=0)

    together = loaded(**processor([QUESTION] * 2, [SHORT, LONG])).scores
    torch.testing.assert_close(together, model(**processor([QUESTION] * 2, [SHORT, LONG])).scores)
    torch.testing.assert_close(together[0, :2], loaded(**processor(QUESTION, SHORT)).scores[0])
    assert not together[0, 2:].any()

    exact, fast = (Reformulator.from_pretrained(tmp_path, device="cpu", backend=name) for name in ("torch", "auto"))
    np.testing.assert_allclose(scores(exact(QUESTION, LONG)), together[1, :, 0], atol=1e-5)
    for answer in (LONG, SHORT, "One unit."):
        np.testing.assert_allclose(scores(fast(QUESTION, answer)), scores(exact(QUESTION, answer)), atol=0.02)


def test_dropping_unread_tokens_leaves_the_first_token_as_it_was(checkpoint, tiny_encoder):
    ids, types = torch.randint(5, 40, (3, 11)), torch.zeros(3, 11, dtype=torch.long)
    expected = AutoModel.from_pretrained(tiny_encoder)(ids).last_hidden_state[:, :1]
    torch.testing.assert_close(AutoModel.from_pretrained(checkpoint).encode(ids, types), expected)


@pytest.mark.parametrize("family", ["distilbert", "roberta", "modernbert"])
def test_other_encoder_families_fit(family, tmp_path, checkpoint):
    processor = AutoProcessor.from_pretrained(checkpoint)
    sizes = {"hidden_size": 16, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 16}
    encoder = AutoConfig.for_model(family, vocab_size=300, pad_token_id=0, local_attention=24, **sizes)
    config = SeqBertPlusConfig(encoder_config=encoder, num_features=len(processor.inputs.feature_names), head_size=4)
    model = SeqBertPlusModel(config).eval()
    model.save_pretrained(tmp_path)
    processor.save_pretrained(tmp_path)
    expected = model(**processor(QUESTION, LONG)).scores[0, :, 0]
    np.testing.assert_allclose(scores(Reformulator.from_pretrained(tmp_path)(QUESTION, LONG)), expected, atol=1e-3)


def test_an_encoder_decoder_gives_its_encoder_and_reads_past_its_window(tmp_path, tiny_encoder):
    sizes = {"d_model": 16, "d_kv": 8, "d_ff": 32, "num_layers": 2, "num_heads": 2, "feed_forward_proj": "gated-gelu"}
    AutoModel.from_config(AutoConfig.for_model("t5", vocab_size=300, **sizes)).save_pretrained(tmp_path / "t5")
    AutoTokenizer.from_pretrained(tiny_encoder).save_pretrained(tmp_path / "t5")
    model = untrained(
        tmp_path / "out", tmp_path / "t5", reads="answer", window_tokens=48, features=[], system="pointwise"
    )
    assert not any("decoder" in name for name in model.state_dict())
    fast, exact = (Reformulator.from_pretrained(tmp_path / "out", backend=name) for name in ("auto", "torch"))
    np.testing.assert_allclose(scores(fast(QUESTION, LONG)), scores(exact(QUESTION, LONG)), atol=0.03)
    other = LONG.removesuffix("box.</p>") + "sea.</p>"
    assert scores(exact(QUESTION, other))[-1] != scores(exact(QUESTION, LONG))[-1]


def test_answers_of_one_unit_give_every_parameter_a_gradient(checkpoint):
    """Else a rank that gets only such answers stops the others."""
    model, batch = AutoModel.from_pretrained(checkpoint), AutoProcessor.from_pretrained(checkpoint)(QUESTION, "Dry.")
    model(**batch, labels=torch.ones(1, 1, 2)).loss.backward()
    assert [name for name, parameter in model.named_parameters() if parameter.grad is None] == []


@pytest.mark.parametrize("system", ["sequence", "pointwise"])
def test_an_unknown_label_is_summed_over_and_padding_is_ignored(system, tmp_path, tiny_encoder):
    model = untrained(tmp_path, tiny_encoder, system=system, task="multi")
    batch = AutoProcessor.from_pretrained(tmp_path)([QUESTION] * 2, [SHORT * 2, SHORT])

    def loss(tags, padding=-100):
        """Twice the mean, as the second answer has no labels."""
        return 2 * model(**batch, labels=torch.tensor([tags, [0, 0, padding, padding]])[..., None]).loss

    either = torch.stack([-loss([first, 1, third, 0]) for first, third in product((0, 1), repeat=2)])
    torch.testing.assert_close(loss([-100, 1, -100, 0]), -either.logsumexp(dim=0), atol=1e-4, rtol=0)
    assert loss([0, 1, 0, 0]) == loss([0, 1, 0, 0], padding=0)
    both = torch.tensor([[[1, 0], [0, 1], [0, 0], [0, 0]], [[-100, -100]] * 4])
    assert 2 * model(**batch, labels=both).loss == loss([0, 1, 0, 0])


def test_hidden_states_and_embeddings_are_the_encoders(checkpoint, tiny_encoder):
    model, encoder = AutoModel.from_pretrained(checkpoint), AutoModel.from_pretrained(tiny_encoder)
    batch = AutoProcessor.from_pretrained(checkpoint)([QUESTION] * 2, [SHORT, LONG])
    plain, output = model(**batch), model(**batch, output_hidden_states=True)
    tokens = {name: batch[name][1] for name in ("input_ids", "token_type_ids", "attention_mask")}
    expected = encoder(**tokens, output_hidden_states=True)
    torch.testing.assert_close([layer[1] for layer in output.hidden_states], list(expected.hidden_states))
    assert plain.hidden_states is None
    torch.testing.assert_close(output.scores, plain.scores)
    torch.testing.assert_close(model(**batch, return_dict=False)[0], plain.scores)
    assert torch.equal(model.get_input_embeddings().weight, encoder.get_input_embeddings().weight)


def test_gradient_checkpointing_repeats_the_layers_and_keeps_the_gradients(checkpoint):
    batch, gradients, passes = AutoProcessor.from_pretrained(checkpoint)(QUESTION, SHORT), [], []
    for checkpointing in (False, True):
        model = AutoModel.from_pretrained(checkpoint).train()
        if checkpointing:
            model.activation_checkpointing_enable()
        attention = model.encoder.encoder.layer[0].attention
        attention.register_forward_pre_hook(lambda *_, on=checkpointing: passes.append(on))
        torch.manual_seed(0)
        model(**batch, labels=torch.eye(2)[None]).loss.backward()
        gradients.append([parameter.grad for parameter in model.parameters()])
    assert passes == [False, True, True]
    torch.testing.assert_close(*gradients)


@pytest.mark.parametrize("reads", ["pairs", "answer"])
def test_threads_get_the_results_of_one(reads, tmp_path, tiny_encoder):
    untrained(tmp_path, tiny_encoder, reads=reads, window_tokens=64)
    reformulator, answers = Reformulator.from_pretrained(tmp_path), [LONG, SHORT, LONG[:200]] * 4
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(lambda answer: reformulator(QUESTION, answer), answers))
    assert together == [reformulator(QUESTION, answer) for answer in answers]


def test_new_weights_at_the_same_path_are_exported_again(tmp_path, tiny_encoder):
    model = untrained(tmp_path, tiny_encoder, encoder=None)
    before = scores(Reformulator.from_pretrained(tmp_path)(QUESTION, LONG))
    model.tagger.weight.data.neg_()
    model.save_pretrained(tmp_path)
    assert scores(Reformulator.from_pretrained(tmp_path)(QUESTION, LONG)) != before


def test_the_pipeline_takes_batches_and_saves_whole(checkpoint, tmp_path):
    pipe = pipeline("answer-reformulation", model=str(checkpoint))
    rows = [{"question": QUESTION, "answer": answer} for answer in (LONG, "", SHORT)]
    reformulator = Reformulator.from_pretrained(checkpoint)
    expected = [reformulator(**row).to_dict() for row in rows]
    assert pipe(rows, batch_size=2) == list(pipe(iter(rows))) == expected
    assert pipe(rows[0]) == pipe(**rows[0]) == expected[0]
    assert pipe([]) == []
    assert pipe(rows[0], max_words=12)["words"] <= 12
    with pytest.raises(VoicearError, match="question"):
        pipe("only an answer")

    pipe.save_pretrained(tmp_path)
    assert pipeline("answer-reformulation", model=str(tmp_path))(rows) == expected


def test_an_adapter_restores_the_checkpoint(checkpoint, tmp_path):
    model, processor = AutoModel.from_pretrained(checkpoint), AutoProcessor.from_pretrained(checkpoint)
    model.encoder.encoder.layer[0].output.dense.weight.data += torch.randn(32, 2) @ torch.randn(2, 64)
    model.save_pretrained(tmp_path / "whole")
    processor.save_pretrained(tmp_path / "whole")
    with pytest.raises(VoicearError, match="rank 1"):
        pack(tmp_path / "whole", tmp_path, rank=1)
    pack(tmp_path / "whole", tmp_path, rank=2)
    restored = AutoModel.from_pretrained(tmp_path)(**AutoProcessor.from_pretrained(tmp_path)(QUESTION, LONG))
    torch.testing.assert_close(restored.scores, model(**processor(QUESTION, LONG)).scores)


def test_what_is_not_a_readable_checkpoint_is_refused(tmp_path, tiny_encoder):
    for folder in (tmp_path, tiny_encoder):
        with pytest.raises(VoicearError, match="not a voicear checkpoint"):
            Reformulator.from_pretrained(folder)
    with pytest.raises(VoicearError, match="neither a folder"):
        Reformulator.from_pretrained(tmp_path / "absent")

    untrained(tmp_path, tiny_encoder)
    weights = tmp_path / "model.safetensors"
    weights.write_bytes(weights.read_bytes()[:5000])
    with pytest.raises(VoicearError, match="damaged"):
        Reformulator.from_pretrained(tmp_path)
    untrained(tmp_path, tiny_encoder)
    config = json.loads((tmp_path / "config.json").read_text())
    (tmp_path / "config.json").write_text(json.dumps(config | {"format_version": 99}))
    with pytest.raises(VoicearError, match="upgrade"):
        Reformulator.from_pretrained(tmp_path)
