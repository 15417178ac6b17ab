"""`voicear ask`: answer one question from an index, or each question in a file."""

import argparse
from typing import TYPE_CHECKING

from voicear_cli.models import load_answerer
from voicear_cli.output import add_result_arguments, show, tell, text_argument
from voicear_cli.rows import RESULT_COLUMNS, add_row_arguments, run_rows
from voicear_text.errors import VoicearError

if TYPE_CHECKING:
    from voicear_models import Answerer

FIELDS = ("question",)
COLUMNS = RESULT_COLUMNS | {"matched_question": str, "url": str, "author": str, "license": str, "confidence": float}
COLUMNS |= {"offer": str, "speech": str}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("question", nargs="?", type=text_argument, metavar="QUESTION")
    add("--index", required=True, metavar="DIR", help="a folder that `voicear index` wrote")
    add("--min-confidence", type=float, metavar="P", help="be sure only from here up, 0 to 1 (default: the matcher's)")
    add("--matcher", metavar="NAME", help="a folder or Hub id from `voicear train matcher` (default: voicear's own)")
    add_result_arguments(parser)
    add_row_arguments(parser, FIELDS)


def run(args: argparse.Namespace) -> int:
    def load() -> "Answerer":
        return load_answerer(args)

    if (args.question is None) == (args.input is None):
        raise VoicearError("give either a QUESTION, or --input ROWS for a file of questions")
    if args.input is not None:
        return run_rows(args, FIELDS, load, COLUMNS, silence="no good match with a speakable answer")
    if args.output is not None:
        raise VoicearError("--output goes with --input; one answer is printed to stdout")
    reply = load()(args.question, max_words=args.max_words, single=args.single)
    nearest = reply.offer or reply.matched_question
    show(reply.to_dict(), args, silence=f"{reply.reason}: {nearest!r}" if nearest else str(reply.reason))
    if reply.text and not args.json:
        tell(reply.credit)
    return 0
