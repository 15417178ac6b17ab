"""Train and compare the systems of Filice et al. 2020: `python -m benchmarks.filice SOURCE --out DIR [--small]`."""

import argparse
from pathlib import Path

from voicear_cli.main import main as voicear
from voicear_trainers.launch import train_recipes

SYSTEMS = {
    "bert": "BERT",
    "lambdamart": "LambdaMART",
    "mlp": "MLP",
    "bert-plus": "BERT+",
    "seqbert": "SeqBERT",
    "seqfeats": "SeqFeats",
    "seqbert-plus": "SeqBERT+",
}
FEATURES_ONLY = ("lambdamart", "mlp", "seqfeats")

MINILM = "cross-encoder/ms-marco-MiniLM-L6-v2"
SMALL = {"max_train": 1500, "word_vectors": MINILM}
SMALL_ENCODER = {
    **{"encoder": MINILM, "lora_rank": 16, "encoder_dropout": False, "max_pair_tokens": 96},
    **{"epochs": 1, "encoder_lr": 6e-4, "head_lr": 1.5e-3, "grid": {}},
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data")
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--small", action="store_true", help="1,500 answers; MiniLM with LoRA, one epoch and no grid")
    parser.add_argument("--systems", nargs="+", choices=SYSTEMS, default=list(SYSTEMS))
    parser.add_argument("--task", choices=["single", "multi", "both"], default="both")
    args = parser.parse_args()

    models = ["Jaccard=jaccard", "TextRank=textrank"]
    for name in args.systems:
        settings = {"data": args.data, "out": str(args.out / name), "task": args.task}
        if args.small:
            settings |= SMALL if name in FEATURES_ONLY else SMALL | SMALL_ENCODER
        models += [f"{SYSTEMS[name]}={folder}" for folder in train_recipes([name], settings)]
    if len(models) > 2:  # Under a launcher, only the first rank is given the checkpoints.
        evaluate = ["evaluate", "reformulation", "--data", args.data, "--out", str(args.out), "--model", *models]
        raise SystemExit(voicear(evaluate))


if __name__ == "__main__":
    main()
