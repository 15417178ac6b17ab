import math

import numpy as np
import pytest
from scipy.linalg import orthogonal_procrustes
from scipy.stats import zscore

from tests.dumps import GARDEN
from voicear_datasets.threads import read_threads
from voicear_models.retrieval.bm25 import BM25
from voicear_models.retrieval.retriever import Retriever
from voicear_models.retrieval.sentemb import Mapping, MappSent, SentEmb, centred
from voicear_models.retrieval.word2vec import content_lemmas
from voicear_models.runtime.vectors import unit_length
from voicear_text import plain_text
from voicear_text.errors import VoicearError


@pytest.fixture(scope="module")
def garden():
    pairs = [(thread.title, plain_text(thread.body)) for thread in read_threads(GARDEN)]
    return pairs, *map(list, zip(*pairs, strict=True))


@pytest.mark.parametrize("name", ["sentemb", "mappsent", "bm25", "{}", "bm25+mappsent+{}"])
def test_a_saved_retriever_gives_the_same_scores_and_is_not_trained_again(name, garden, tiny_encoder, tmp_path):
    if "sent" in name:
        pytest.importorskip("gensim")
    pairs, titles, bodies = garden
    retriever = Retriever.from_pretrained(name.format(tiny_encoder)).fit(pairs, bodies)
    retriever.save_pretrained(tmp_path)
    loaded = Retriever.from_pretrained(tmp_path).fit(pairs[:3], bodies[:3])

    scores = retriever.index(bodies)([*titles, "", "zzxq"])
    assert scores.shape == (len(titles) + 2, len(bodies))
    assert np.isfinite(scores).all()
    np.testing.assert_allclose(loaded.index(bodies)([*titles, "", "zzxq"]), scores, atol=1e-5)
    assert {path.suffix for path in tmp_path.rglob("*.*")} <= {".json", ".safetensors", ".txt"}
    with pytest.raises(VoicearError, match="holds a model"):
        retriever.save_pretrained(tmp_path)


def test_only_nouns_verbs_and_adjectives_count():
    assert content_lemmas("Why are the green tomatoes quickly falling?") == ["green", "tomato", "fall"]


def test_sentemb_is_the_cosine_of_summed_word_vectors(garden):
    pytest.importorskip("gensim")
    pairs, _, bodies = garden
    model = SentEmb().fit(pairs, bodies)
    tomato, pot, basil = (model.words.vectors[model.words.rows[word]] for word in ("tomato", "pot", "basil"))
    expected = unit_length(tomato + pot) @ unit_length(basil)
    assert model.index(["the basil"])(["tomatoes in pots", "zzxq"])[:, 0] == pytest.approx([expected, 0], abs=1e-6)


def test_the_mapping_is_the_procrustes_solution():
    queries, documents = unit_length(np.random.default_rng(0).normal(0.3, 1, (2, 50, 6)))
    mapping = Mapping.learn(queries, documents)
    expected, _ = orthogonal_procrustes(*(centred(side, side.mean(axis=0)) for side in (queries, documents)))
    np.testing.assert_allclose(mapping.rotation, expected, atol=1e-9)


def test_the_mapping_brings_its_pairs_together(garden):
    pytest.importorskip("gensim")
    pairs, titles, bodies = garden
    hits = [
        np.mean(system.fit(pairs, bodies).index(bodies)(titles).argmax(axis=1) == np.arange(len(pairs)))
        for system in (SentEmb(), MappSent())
    ]
    assert hits[1] > hits[0]


def test_bm25_follows_the_formula_on_stems():
    scores = BM25().index(["pruning the roses", "rose rose beds slugs", "slugs", "the"])(["Prunes"])
    weight, length = math.log(1 + 3.5 / 1.5), 2 / 2
    assert scores[0] == pytest.approx([weight / (1 + 1.2 * (0.25 + 0.75 * length)), 0, 0, 0])


def test_fusion_adds_standardised_scores(garden, tiny_encoder):
    _, titles, bodies = garden
    words, vectors, fused = (
        Retriever.from_pretrained(name).index(bodies)(titles[:3])
        for name in ("bm25", tiny_encoder, f"bm25+{tiny_encoder}")
    )
    np.testing.assert_allclose(fused, BM25.fusion_weight * zscore(words, axis=1) + zscore(vectors, axis=1), atol=1e-3)


def test_mistakes_are_named():
    with pytest.raises(VoicearError, match="no retriever is called 'bm52'"):
        Retriever.from_pretrained("bm52")
    with pytest.raises(VoicearError, match="call fit first"):
        MappSent().index(["tea"])
    with pytest.raises(VoicearError, match="too few words"):
        SentEmb().fit([], [])
