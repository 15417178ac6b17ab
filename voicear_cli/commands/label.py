"""`voicear label`: let people label answers in a page, into a file that `voicear train` takes."""

import argparse
from collections import Counter
from contextlib import suppress
from pathlib import Path

from voicear_cli.output import add_device_argument, positive_number, tell
from voicear_datasets.labelling.sampling import LIMIT, Scorer, in_order, sample_items
from voicear_text.errors import VoicearError, needs_extra


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", metavar="SOURCE", help="a dump, or a table with the columns question and answer")
    parser.add_argument("--out", type=Path, required=True, metavar="VOTES.csv", help="is added to, if it exists")
    parser.add_argument("--site", help="the site's name, if the source does not give it")
    parser.add_argument(
        "--limit", type=positive_number, default=LIMIT, metavar="N", help="answers to draw (default: %(default)s)"
    )
    parser.add_argument(
        "--max-votes", type=positive_number, metavar="N", help="annotators for each answer (default: all of them)"
    )
    parser.add_argument("--unsure-first", action="store_true", help="start with the answers that a model finds hardest")
    parser.add_argument("--model", metavar="NAME", help="that model, as for `voicear reformulate` (default: fast)")
    add_device_argument(parser)
    parser.add_argument("--port", type=int, default=8001, metavar="N", help="0 picks a free one (default: %(default)s)")


def run(args: argparse.Namespace) -> None:
    with needs_extra("serve"):
        from voicear_cli.labelling.app import create_app
        from voicear_cli.service.server import create_server, listen, url_of
    from voicear_datasets.labelling.desk import Desk
    from voicear_datasets.labelling.store import VoteFile

    if args.model and not args.unsure_first:
        raise VoicearError("--model only orders the answers; add --unsure-first")
    # What can be refused at once comes before the source, which can take minutes to read.
    with listen("127.0.0.1", args.port) as listener:
        file = VoteFile(args.out)
        scorer = load_scorer(args.model or "fast", args.device) if args.unsure_first else None
        counts: Counter[str] = Counter()
        items = sample_items(args.source, args.site, args.limit, counts)
        desk = Desk(in_order(items, scorer), file, args.max_votes)
        notes = [f"{count:,} {reason}" for reason, count in counts.items()]
        tell("; ".join([*notes, f"{len(items):,} drawn" + " (--limit draws more)" * (len(items) == args.limit)]))
        tell(f"label at {url_of(listener)} (each vote is saved in {args.out} at once; Ctrl+C stops)")
        with suppress(KeyboardInterrupt):
            create_server(create_app(desk)).run([listener])
    for line in desk.progress().report:
        tell(line)


def load_scorer(name: str, device: str | None) -> Scorer:
    from voicear_models import Reformulator

    reformulator = Reformulator.from_pretrained(name, device=device)
    return lambda question, answer: [unit.score for unit in reformulator(question, answer, single=True).units]
