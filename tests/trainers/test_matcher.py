import json
from itertools import product

import numpy as np
import pytest
import torch
from transformers import AutoModel

import voicear_models.auto  # noqa: F401
from tests.conftest import FILLERS, POINT, TOPICS
from voicear_cli.main import main
from voicear_datasets.matching.pairs import load_pairs
from voicear_datasets.matching.posts import Post
from voicear_models import Matcher, Retriever
from voicear_models.asking.matching.reranking import Reranked
from voicear_models.asking.matching.tokens import PairTokens
from voicear_text.errors import VoicearError
from voicear_trainers.matching.ship import ship


@pytest.fixture(scope="module")
def trained(tmp_path_factory, tiny_encoder):
    folder = tmp_path_factory.mktemp("matcher")
    rows = [
        {
            "question": f"{verb} {topic}",
            "title": f"How should I store {topic if same else 'history'}?",
            "passage": (POINT if same else FILLERS[2]).format(topic),
            "same": same,
            "answers": same,
        }
        for verb, topic, same in product(["keep", "store", "how to keep", "storing", "keeping"], TOPICS, (0, 2))
    ]
    (folder / "pairs.jsonl").write_text("\n".join(map(json.dumps, rows)))
    encoders = [part for name in ("encoder", "passage-encoder", "word-encoder") for part in (f"--{name}", tiny_encoder)]
    settings = ["--frozen-layers", "1", "--lora-rank", "4", "--epochs", "4", "--batch-size", "8", "--head-lr", "1e-2"]
    command = ["train", "matcher", "--data", folder / "pairs.jsonl", "--out", folder / "out", *encoders, *settings]
    assert main(list(map(str, command))) == 0
    return folder / "out"


CANDIDATES = [("How should I store tea?", [POINT.format("tea")]), ("How should I store history?", [FILLERS[2]])]


def test_a_trained_matcher_tells_its_pairs_apart_and_says_so_on_its_card(trained):
    right, wrong = Matcher.from_pretrained(trained)("keep tea", CANDIDATES)
    assert right.right > 0.5 > wrong.right
    assert "right_auc" in (trained / "README.md").read_text()


def test_the_export_and_the_small_form_agree_with_the_network(trained, tiny_encoder, tmp_path, monkeypatch):
    monkeypatch.chdir(tiny_encoder.parent)  # A checkpoint names a local base encoder by its folder's name alone.
    ship(trained, tmp_path / "small", 4)
    ids, types = (torch.tensor([part]) for part in PairTokens.load(trained / "titles")("keep tea", "store tea"))
    with torch.no_grad():
        exact = AutoModel.from_pretrained(trained / "titles")(ids, types, torch.ones_like(ids)).logits
    for folder in (trained, tmp_path / "small"):
        logits = Matcher.from_pretrained(folder).signs.titles([("keep tea", "store tea")])
        np.testing.assert_allclose(logits, exact, atol=0.15)


def test_reranking_reorders_only_the_best_documents(trained):
    documents = [filler.format("tea") for filler in FILLERS] + [POINT.format("tea"), "rope", "glue"]
    first = Retriever.from_pretrained("bm25").system
    (scores,) = Reranked(first, Matcher.from_pretrained(trained)).index(documents)(["keep tea"])
    assert scores.argmax() == 5
    assert set(np.argsort(scores)[:2]) == {6, 7}


def test_a_bad_grade_is_named(tmp_path):
    (tmp_path / "pairs.csv").write_text("question,title,same\na,b,yes\n")
    with pytest.raises(VoicearError, match="row 2 must have 0, 1, 2"):
        load_pairs(str(tmp_path / "pairs.csv"))


def test_a_passage_is_found_again_from_its_shares():
    post = Post("", {"1": "".join(f"<p>{filler.format('tea')}</p>" for filler in FILLERS[:4])})
    assert post.passage("1", [0.26, 0.5]) == FILLERS[1].format("tea")
