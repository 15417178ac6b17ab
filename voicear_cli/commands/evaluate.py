"""`voicear evaluate reformulation` and `voicear evaluate retrieval`"""

import argparse

from voicear_cli.commands import evaluate_retrieval
from voicear_datasets.splits import SPLITS
from voicear_text.errors import needs_extra


def add_arguments(parser: argparse.ArgumentParser) -> None:
    tasks = parser.add_subparsers(dest="task", required=True, metavar="TASK")
    add = tasks.add_parser("reformulation", help="which sentences of an answer are spoken (Filice 2020)").add_argument
    add("--data", required=True, metavar="SOURCE", help="a Hub id, built folder, labelled file, lfqa_summary or sosum")
    add("--split", choices=SPLITS, default="test", help="default: test")
    add("--sites", nargs="+", metavar="SITE", help="only these sites")
    add("--labelled-by", nargs="+", metavar="MAKER", help="only the labels of these makers, such as people or model")
    add(
        "--model",
        nargs="+",
        action="extend",
        metavar="[LABEL=]NAME",
        help="Hub ids, folders, jaccard, textrank or default (the default); Lead is always run",
    )
    add("--out", metavar="DIR", help="also write reformulation.md, .json and .png there")
    add("--enough-only", action="store_true", help="score single sentences only where one is enough, as the paper does")
    add("--published", action="store_true", help="print the paper's tables under ours")
    add("--backend", choices=("auto", "torch"), default="auto", help="auto is what `reformulate` runs: int8 on a CPU")
    evaluate_retrieval.add_arguments(tasks.add_parser("retrieval", help="which thread is found (Hazem 2018)"))


def run(args: argparse.Namespace) -> None:
    if args.task == "retrieval":
        evaluate_retrieval.run(args)
        return
    with needs_extra("datasets"):
        from voicear_trainers.evaluation.comparison import evaluate_reformulation
        from voicear_trainers.evaluation.markdown import to_markdown
    if args.out:
        # The plot needs a further extra, whose absence should be known before the run.
        from voicear_trainers.evaluation.saving import write_results

    names = ("split", "sites", "labelled_by", "enough_only", "published", "backend")
    options = {name: getattr(args, name) for name in names}
    results = evaluate_reformulation(args.data, args.model or ["default"], **options)
    print(to_markdown(results), end="")
    if args.out:
        write_results(results, args.out)
