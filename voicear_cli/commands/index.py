"""`voicear index SOURCE... --out DIR`"""

import argparse
from itertools import chain
from pathlib import Path

from voicear_cli.output import add_device_argument, use_utf8_stdout
from voicear_text.errors import VoicearError, needs_extra


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    kinds = "a dump or export of a site, a table with question and answer, Markdown, or a Hub dataset"
    add("sources", nargs="*", metavar="SOURCE", help=f"{kinds}; with none, the index is upgraded or repaired")
    add("--out", required=True, metavar="DIR", help="the index; other sources that it holds are kept")
    add("--site", help="the source's name, if its file name does not give it")
    add("--list", action="store_true", help="print the index's sources, and change nothing")
    add("--drop", nargs="+", default=[], metavar="NAME", help="take these sources out of the index")
    add("--encoder", metavar="NAME", help="a sentence-transformers model (default: the index's, or all-MiniLM-L6-v2)")
    for column in ("question", "answer"):
        add(f"--{column}-column", default=column, metavar="NAME", help=f"of a table or dataset (default: {column})")
    add_device_argument(parser)


def run(args: argparse.Namespace) -> None:
    use_utf8_stdout()
    if args.list:
        if args.sources or args.drop:
            raise VoicearError("--list changes nothing, so it takes no SOURCE and no --drop")
        from voicear_models.asking.index import Index

        for name, count in Index(args.out).sources.items():
            print(f"{name}\t{count}")
        return
    if not args.sources and not Path(args.out).is_dir():
        raise VoicearError(f"there is no index in {args.out}; give a SOURCE to make one")
    with needs_extra("retrieval"):
        import duckdb  # noqa: F401  A dump's reader would name a smaller extra, which is not enough here.

        from voicear_datasets import read_source
        from voicear_models import build_index

        # Every source is looked at first: a mistyped last one should not wait for the others to be read.
        sources = [read_source(one, args.site, args.question_column, args.answer_column) for one in args.sources]
        threads = chain.from_iterable(sources) if sources else None
        report = build_index(threads, args.out, args.encoder, args.drop, args.device)
    if report:
        print(report)
