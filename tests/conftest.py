"""Real but tiny parts that tests share: a BERT and labelled answers."""

import json
import os
import random
import socket
import string
import sys
import tempfile

import pytest

# Set before any Hugging Face library is imported, so that tests leave the user's caches alone.
SCRATCH = tempfile.TemporaryDirectory(prefix="voicear-tests-")
for kind in ("ASSETS", "DATASETS", "MODULES"):
    os.environ[f"HF_{kind}_CACHE"] = f"{SCRATCH.name}/{kind.lower()}"

TOPICS = ["bread", "paint", "roses", "glue", "rice", "boots", "tea", "rope"]
FILLERS = [
    "My neighbour asked me about {} last spring and we talked for an hour over the fence.",
    "People have argued about {} for many years without ever trying anything for themselves.",
    "There is a long history of {} in this part of the country, most of it forgotten.",
    "I once read a very thick book on {} during a wet holiday by the sea.",
    "Shops sell all kinds of {} now, and the prices change from week to week.",
]
POINT = "In short, keep {} cool and dry, because damp air spoils it within days."


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    """The folder of a two-layer BERT with random weights and a WordPiece tokenizer that can spell any word."""
    import torch
    from transformers import BertConfig, BertModel, BertTokenizer

    folder = tmp_path_factory.mktemp("tiny-encoder")
    letters = string.ascii_lowercase + string.digits
    words = {word.strip(",.{}").lower() for text in (*FILLERS, POINT, *TOPICS) for word in text.split()} - {""}
    pieces = {*letters, *(f"##{letter}" for letter in letters), *string.punctuation, *words}
    vocabulary = {
        token: index for index, token in enumerate(["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *sorted(pieces)])
    }
    BertTokenizer(vocab=vocabulary, model_max_length=256).save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 64}
    config = BertConfig(vocab_size=len(vocabulary), max_position_embeddings=256, initializer_range=0.1, **sizes)
    BertModel(config).save_pretrained(folder)
    return folder


@pytest.fixture(scope="session")
def labelled_file(tmp_path_factory):
    """Answers in which one sentence, at a random place, makes the point: 21 to train, 7 to validate and 7 to test."""
    rng, lines = random.Random(0), []
    for number, split in enumerate(["train"] * 21 + ["validation"] * 7 + ["test"] * 7):
        topic = TOPICS[number % len(TOPICS)]
        sentences = [filler.format(topic) for filler in rng.sample(FILLERS, rng.randint(3, 5))]
        best = rng.randrange(len(sentences) + 1)
        sentences.insert(best, POINT.format(topic))
        row = {
            "site": "home",
            "question_id": number,
            "answer_id": 100 + number,
            "question": f"How should I store {topic}?",
            "answer": "".join(f"<p>{sentence}</p>" for sentence in sentences),
            "sentences": sentences,
        }
        lines.append(json.dumps(row | {"best": best, "enough": True, "summary": [best], "clear": True, "split": split}))
    path = tmp_path_factory.mktemp("labelled") / "home.jsonl"
    path.write_text("\n".join(lines) + "\n")
    return path


@pytest.fixture
def two_ranks():
    """The start of a command line that runs `voicear` as two real CPU ranks on the loopback address."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    settings = ["ACCELERATE_USE_CPU=true", f"GLOO_SOCKET_IFNAME={socket.if_indextoname(1)}"]
    launcher = f"-m torch.distributed.run --nproc_per_node 2 --master_addr 127.0.0.1 --master_port {port}"
    return ["env", *settings, sys.executable, *launcher.split(), "-m", "voicear_cli"]
