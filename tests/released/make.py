"""Write the artefacts in this folder, and their results, with release 0.1.0 (commit a6dbb31).

They stand for what users have stored, so they are never made again with later code. With that commit installed:

    python tests/released/make.py CHECKOUT_OF_a6dbb31
"""

import json
import os
import random
import re
import shutil
import string
import sys
import tempfile
from pathlib import Path

import torch
from datasets import get_dataset_config_names, load_dataset
from markdown_it import MarkdownIt
from transformers import BertConfig, BertModel, BertTokenizer

from voicear_cli.main import main
from voicear_datasets import read_threads
from voicear_datasets.ar import load_ar
from voicear_models import Answerer, Reformulator, Retriever
from voicear_models.adapter import pack

QUESTION = "How should I store rice?"
POINT = "Keep rice cool and dry, because damp air spoils it."
SENTENCES = ["My neighbour asked me about rice.", POINT, "Shops sell all kinds now.", "I once read a thick book on it."]
ANSWER = "".join(f"<p>{sentence}</p>" for sentence in SENTENCES)
QUERIES = ["When do I prune roses?", "How much water do tomatoes need?"]
DOCUMENTS = ["Prune roses in late winter.", "Water tomatoes in pots every morning.", "Slugs eat the lettuce leaves."]
VOTES = "site,answer_id,annotator,best,enough,summary\ngarden,204,ann,1,yes,1 2\ngarden,204,bo,1,yes,1\n"

SMALL = "--data labelled.jsonl --word-vectors encoder --sentence-encoder encoder --head-size 8 --epochs 2 --grid {}"
COMMANDS = [
    "build garden --out corpus --votes votes.csv",
    "index garden --out index --encoder encoder",
    f"train bert-plus --out pairs --encoder encoder --encoder-lr 1e-3 --head-lr 2e-2 {SMALL}",
    f"train default --out merged --encoder encoder --lora-rank 2 --encoder-lr 1e-2 --head-lr 2e-2 {SMALL}",
    f"train lambdamart --out lambdamart --encoder encoder --trees 5 {SMALL}",
    "train mappsent --out retriever-mappsent --data corpus --dimension 8",
    "train sentemb --out retriever-sentemb --data corpus --dimension 8",
    "train fusion --out retriever-fusion --data corpus --encoder encoder",
]
CHECKPOINTS = ["pairs", "adapter", "lambdamart"]
RETRIEVERS = ["retriever-mappsent", "retriever-sentemb", "retriever-fusion"]


def write_encoder():
    letters = string.ascii_lowercase + string.digits
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *letters, *(f"##{each}" for each in letters), *".,?"]
    vocabulary = {piece: number for number, piece in enumerate(pieces)}
    BertTokenizer(vocab=vocabulary, model_max_length=256).save_pretrained("encoder")
    torch.manual_seed(0)
    sizes = {"hidden_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 32}
    config = BertConfig(vocab_size=len(pieces), max_position_embeddings=256, initializer_range=0.2, **sizes)
    BertModel(config).save_pretrained("encoder")


def write_labels():
    rng = random.Random(0)
    with Path("labelled.jsonl").open("w") as file:
        for number in range(60):
            answer = "\n\n".join(rng.sample(SENTENCES, len(SENTENCES)))
            row = {"question": f"How should I store {number} bags of rice?", "answer": answer, "best": POINT}
            print(json.dumps(row | {"split": "train" if number < 50 else "validation"}), file=file)


def results():
    answerer = Answerer.from_index("index", model="lead", min_confidence=0)
    replies = {thread.title: answerer(thread.title) for thread in read_threads("garden") if thread.answers}
    corpora = sorted(Path("corpus").glob("stackexchange-*"))
    return {
        "question": QUESTION,
        "answer": ANSWER,
        "checkpoints": {
            name: Reformulator.from_pretrained(name, backend="torch")(QUESTION, ANSWER).to_dict()["units"]
            for name in CHECKPOINTS
        },
        "queries": QUERIES,
        "documents": DOCUMENTS,
        "retrievers": {name: Retriever.from_pretrained(name).index(DOCUMENTS)(QUERIES).tolist() for name in RETRIEVERS},
        "index": {title: [reply.url, reply.author, reply.license] for title, reply in replies.items() if reply.text},
        "corpus": {
            corpus.name: {
                config: load_dataset(str(corpus), config).num_rows for config in get_dataset_config_names(str(corpus))
            }
            for corpus in corpora
        },
        "labels": load_ar("corpus", "test").select_columns(["units", "best", "summary", "labelled_by"]).to_list(),
    }


def documented(checkout):
    """The imports and `voicear` commands in the examples of the release's manual."""
    pages = [checkout / "README.md", *sorted(checkout.glob("docs/*.md"))]
    tokens = [token for page in pages for token in MarkdownIt().parse(page.read_text(encoding="utf-8"))]
    code = "".join(token.content for token in tokens if token.info in ("python", "bash", "sh")).replace("\\\n", "")
    return {
        "imports": sorted(set(re.findall(r"^(?:from|import) voicear_.+", code, re.MULTILINE))),
        "commands": sorted(set(re.findall(r"(?:^voicear|\| voicear|-m voicear_cli) (.+)", code, re.MULTILINE))),
        "programs": sorted(set(re.findall(r"python -m (voicear_\S+)", code))),
    }


if __name__ == "__main__":
    here, checkout = Path(__file__).resolve().parent, Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory() as work:
        os.chdir(work)
        shutil.copytree(checkout / "examples/garden", "garden")
        write_labels()
        Path("votes.csv").write_text(VOTES)
        write_encoder()
        for command in COMMANDS:
            assert main(command.split()) == 0, command
        Path("adapter").mkdir()
        pack(Path("merged"), Path("adapter"), 2)
        (here / "results.json").write_text(json.dumps(results(), indent=1) + "\n")
        for name in ("encoder", "corpus", "index", *CHECKPOINTS, *RETRIEVERS):
            shutil.copytree(name, here / "stored" / name, ignore=shutil.ignore_patterns(".*"))
    (here / "documented.json").write_text(json.dumps(documented(checkout), indent=1) + "\n")
