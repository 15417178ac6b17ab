import shutil
from difflib import SequenceMatcher

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from voicear_models import Reformulator
from voicear_models.reformulating.configuration import SeqBertPlusConfig
from voicear_models.reformulating.features.overlap import longest_common_run
from voicear_models.reformulating.features.word_vectors import WordVectors
from voicear_models.reformulating.inputs import InputBuilder
from voicear_models.reformulating.modeling import SeqBertPlusModel
from voicear_models.reformulating.processing import ReformulationProcessor
from voicear_text import Unit, split_units
from voicear_text.errors import VoicearError

GLOVE = "dog 1 0 0\npuppy 0.8 0.6 0\nbark 0 0 1\nbarks 0 0 1\nrain 0 1 0\n"


def named(builder, question, units):
    return dict(zip(builder.feature_names, builder(question, units).features.T.tolist(), strict=True))


def test_each_light_group_sees_what_it_should():
    builder = InputBuilder(["positional", "lexical_similarity", "lexical", "structural"])
    answer = "Good question, is it not?\n\n> No, rice never keeps.\n\n**In short, freeze cooked rice.**"
    features = named(builder, "Can I freeze cooked rice?", split_units(answer))
    assert features["is_first"] == [1, 0, 0]
    assert features["relative_position"] == [0, 0.5, 1]
    assert features["jaccard"] == pytest.approx([0, 1 / 8, 3 / 7])
    assert features["longest_common_substring"] == pytest.approx([0, 1 / 5, 3 / 5])
    assert features["is_question"] == [1, 0, 0]
    assert features["opens_yes_no"] == features["quote"] == [0, 1, 0]
    assert features["has_summary"] == features["bold"] == [0, 0, 1]
    assert features["asks_yes_no"] == [1, 1, 1]


@pytest.mark.parametrize("count_line", ["", "5 3\n"])
def test_word_embeddings_are_compared_within_a_part_of_speech(tmp_path, count_line):
    pytest.importorskip("gensim")
    (tmp_path / "vectors.txt").write_text(count_line + GLOVE)
    InputBuilder(["word_embedding"], word_vectors=WordVectors.from_source(str(tmp_path / "vectors.txt"))).save(tmp_path)
    features = named(
        InputBuilder.load(tmp_path), "Is the dog big?", [Unit("The puppy is big."), Unit("Go quickly."), Unit("")]
    )
    assert features["cosine_noun"] == pytest.approx([0.8, 0, 0], abs=1e-3)
    assert features["alignment_noun"] == pytest.approx([0.8, 0, 0], abs=1e-3)
    assert features["alignment_all"] == pytest.approx([0.8 / 4, 0, 0], abs=1e-3)
    assert len(features) == 12


def test_an_encoder_supplies_word_and_sentence_embeddings(tiny_encoder):
    vectors = WordVectors.from_source(str(tiny_encoder))
    builder = InputBuilder(
        ["word_embedding", "sentence_embedding"], word_vectors=vectors, sentence_encoder=str(tiny_encoder)
    )
    features = named(builder, "Keep bread dry.", [Unit("Keep bread dry."), Unit("Shops sell rope.")])
    for name in ("cosine_all", "alignment_all", "sentence_cosine"):
        assert features[name][0] == pytest.approx(1, abs=1e-4)
        assert features[name][1] < 0.99


def test_stored_names_fix_the_columns():
    builder = InputBuilder(["positional"], feature_names=["is_last", "is_first"])
    np.testing.assert_array_equal(builder("Why?", [Unit("One."), Unit("Two.")]).features, [[0, 1], [1, 0]])


def test_bad_settings_are_named(tmp_path):
    with pytest.raises(VoicearError, match="colour"):
        InputBuilder(["colour"])
    pytest.importorskip("gensim")
    (tmp_path / "notes.txt").write_text("these are not vectors\n")
    with pytest.raises(VoicearError, match="GloVe"):
        WordVectors.from_source(str(tmp_path / "notes.txt"))


@settings(derandomize=True, deadline=None)
@given(*[st.lists(st.sampled_from("abc"), max_size=12)] * 2)
def test_longest_common_run_agrees_with_difflib(first, second):
    assert longest_common_run(first, second) == SequenceMatcher(None, first, second).find_longest_match().size


@pytest.mark.parametrize("backend", ["auto", "torch"])
def test_hub_options_reach_the_sentence_encoder(tiny_encoder, tmp_path, backend):
    """The encoder is in no cache but the one that is named."""
    cached = tmp_path / "cache/models--nobody--sentences"
    shutil.copytree(tiny_encoder, cached / "snapshots" / ("0" * 40))
    (cached / "refs").mkdir()
    (cached / "refs/main").write_text("0" * 40)
    inputs = InputBuilder(
        ["sentence_embedding"], sentence_encoder="nobody/sentences", feature_names=["sentence_cosine"]
    )
    SeqBertPlusModel(SeqBertPlusConfig(num_features=1)).save_pretrained(tmp_path / "model")
    ReformulationProcessor(inputs).save_pretrained(tmp_path / "model")

    def reformulate(cache):
        options = {"cache_dir": cache, "local_files_only": True, "backend": backend}
        return Reformulator.from_pretrained(tmp_path / "model", **options)("Why?", "Keep bread dry.")

    assert reformulate(tmp_path / "cache").text == "Keep bread dry."
    with pytest.raises(VoicearError, match="cannot load the sentence encoder nobody/sentences"):
        reformulate(tmp_path / "empty")
