"""`voicear index SOURCE... --out DIR`"""

import argparse
from itertools import chain

from voicear_text.errors import needs_extra


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("sources", nargs="+", metavar="SOURCE", help="a .7z dump, an unpacked folder, a Posts.xml or a CSV export")
    add("--out", required=True, metavar="DIR", help="the index; other sites that it holds are kept")
    add("--site", help="the site's name, if the source's name does not give it")
    add("--encoder", metavar="NAME", help="a sentence-transformers model (default: the index's, or all-MiniLM-L6-v2)")


def run(args: argparse.Namespace) -> None:
    with needs_extra("retrieval"):
        from voicear_datasets.dumps.sources import Source
        from voicear_datasets.threads import read_threads
        from voicear_models.asking.indexing import build_index

        for source in args.sources:
            Source.find(source, args.site)  # A mistyped last source should not wait for the others to be read.
        threads = chain.from_iterable(read_threads(source, args.site) for source in args.sources)
        report = build_index(threads, args.out, args.encoder)
    if report:
        print(report)
