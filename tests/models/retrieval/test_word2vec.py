import json

import numpy as np
import pytest

from voicear_models.retrieval.retriever import Retriever
from voicear_models.retrieval.sentemb import MappSent, SentEmb

Word2Vec = pytest.importorskip("gensim.models").Word2Vec

PAIRS = [("prune rose", "cut rose stem back hard"), ("water basil", "water basil pot daily")] * 20
TITLES, BODIES = map(list, zip(*PAIRS, strict=True))


@pytest.mark.parametrize(("architecture", "flags"), [("skipgram", {"sg": 1, "hs": 1}), ("cbow", {"sg": 0, "hs": 0})])
def test_the_vectors_are_gensims_with_the_papers_settings(architecture, flags):
    words = SentEmb(8, architecture).fit(PAIRS, BODIES).words
    sentences = [text.split() for text in TITLES + BODIES]
    settings = {"window": 10, "negative": 5, "sample": 1e-3, "epochs": 15, "min_count": 1, "workers": 1}
    expected = Word2Vec(sentences, vector_size=8, **settings, **flags).wv
    np.testing.assert_array_equal(words.vectors[words.rows["rose"]], expected["rose"])


@pytest.mark.parametrize("system", [SentEmb, MappSent])
def test_the_architecture_is_saved_and_a_config_without_one_is_skipgram(system, tmp_path):
    model = system(8, "cbow").fit(PAIRS, BODIES)
    model.save_pretrained(tmp_path)
    assert Retriever.from_pretrained(tmp_path).system.architecture == "cbow"

    config = json.loads((tmp_path / "config.json").read_text())
    (tmp_path / "config.json").write_text(json.dumps(config | {"settings": {"dimension": 8}}))
    earlier = Retriever.from_pretrained(tmp_path)
    assert earlier.system.architecture == "skipgram"
    np.testing.assert_array_equal(earlier.index(BODIES)(TITLES), model.index(BODIES)(TITLES))
