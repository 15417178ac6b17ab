"""`voicear evaluate retrieval`"""

import argparse
from datetime import date

from voicear_datasets.splits import SPLITS
from voicear_text.errors import needs_extra

TASKS = ("qq", "qa", "duplicates")
METRICS = ("map", "accuracy_at_1", "accuracy_at_5", "accuracy_at_10")
MODELS = ("sentemb", "mappsent", "bm25", "minilm", "bm25+minilm")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--data", required=True, metavar="SOURCE", help="a folder that `voicear build` wrote, or a Hub dataset")
    add("--sites", nargs="+", metavar="SITE", help="only these sites")
    add("--tasks", nargs="+", choices=TASKS, default=TASKS, help="default: all that the data has")
    add("--split", nargs="+", choices=(*SPLITS, "all"), default=SPLITS[1:], help="default: validation test")
    add("--since", type=date.fromisoformat, metavar="YYYY-MM-DD", help="ask only questions posted from then on")
    names = f"Hub ids, folders, granite or any of the default, {' '.join(MODELS)}; A+B fuses two"
    add("--model", nargs="+", action="extend", metavar="NAME", help=names)
    add("--rerank", action="store_true", help="also score the last system with ask's matcher as its reranker")
    add("--metric", choices=METRICS, default="map", help="what the tables show (default: map); the JSON has all")
    add("--out", metavar="DIR", help="also write retrieval.md and retrieval.json there")


def run(args: argparse.Namespace) -> None:
    with needs_extra("retrieval"):
        from voicear_trainers.retrieval.evaluation import run_evaluation, to_markdown, write_results

    since = args.since and args.since.isoformat()
    models = args.model or MODELS
    evaluation = run_evaluation(args.data, models, args.tasks, args.sites, args.split, since, args.rerank)
    print(to_markdown(evaluation, args.metric), end="")
    if args.out:
        write_results(evaluation, args.out, args.metric)
