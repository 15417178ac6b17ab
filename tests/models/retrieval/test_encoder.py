import numpy as np
import pytest
from sentence_transformers import SentenceTransformer
from sentence_transformers.sentence_transformer import modules

from voicear_models.retrieval import vector_cache
from voicear_models.retrieval.encoder import Encoder
from voicear_text.errors import VoicearError

TEXTS = ["Keep tea dry.", "", "People have argued about glue for many years. " * 60]


@pytest.fixture(scope="module")
def prompted(tiny_encoder, tmp_path_factory):
    """A model whose prompts, pooling and last layer the export must all follow."""
    layers = [modules.Transformer(str(tiny_encoder)), modules.Pooling(32, "cls"), modules.Dense(32, 8)]
    model = SentenceTransformer(modules=layers, prompts={"query": "in short: ", "document": "book: "}, device="cpu")
    folder = tmp_path_factory.mktemp("prompted")
    model.save_pretrained(str(folder), create_model_card=False)
    return model, Encoder(folder, "cpu")


@pytest.mark.parametrize("role", ["query", "document"])
def test_the_export_gives_the_vectors_of_sentence_transformers(prompted, role):
    model, encoder = prompted
    expected = getattr(model, f"encode_{role}")(TEXTS, normalize_embeddings=True)
    np.testing.assert_allclose(encoder.encode(TEXTS, role), expected, atol=0.03)


def test_the_path_for_gpus_gives_them_too(prompted):
    model, encoder = prompted
    through_torch = Encoder(encoder.name, "cpu:0").encode(TEXTS, "query")
    np.testing.assert_allclose(through_torch, model.encode_query(TEXTS, normalize_embeddings=True), atol=1e-3)


def test_words_are_read_without_the_prompt(prompted):
    (reading,) = prompted[1].exported.read(["Isn't 猫 tea dry?"])
    assert reading.words == ["Isn't", "猫", "tea", "dry"]
    assert reading.known == [True, False, True, True]
    np.testing.assert_allclose(np.linalg.norm(reading.word_vectors, axis=1), 1, atol=1e-5)


def test_a_broken_run_resumes_and_a_repeated_text_is_encoded_once(tmp_path, monkeypatch):
    monkeypatch.setattr(vector_cache, "BATCH", 2)
    texts, seen = ["1", "2", "1", "3", "4", "5"], []

    def encode(batch, limit=10):
        if len(seen) >= limit:
            raise KeyboardInterrupt
        seen.extend(batch)
        return np.eye(6)[list(map(int, batch))]

    with pytest.raises(KeyboardInterrupt):
        vector_cache.encode_cached(tmp_path / "cache", texts, lambda batch: encode(batch, limit=2), 6)
    vectors = vector_cache.encode_cached(tmp_path / "cache", texts, encode, 6)
    assert seen == ["1", "2", "3", "4", "5"]
    assert vectors.argmax(axis=1).tolist() == [1, 2, 1, 3, 4, 5]


def test_a_folder_without_a_model_is_named(tmp_path):
    with pytest.raises(VoicearError, match="not a sentence-transformers model"):
        Encoder(tmp_path, "cpu").encode(["tea"], "query")
