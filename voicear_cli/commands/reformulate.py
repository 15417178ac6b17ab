"""`voicear reformulate`: speak the point of one answer, or of each row in a file."""

import argparse
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from voicear_cli.output import add_result_arguments, show, text_argument
from voicear_cli.rows import RESULT_COLUMNS, add_row_arguments, run_rows
from voicear_io.tables import is_table
from voicear_text.errors import VoicearError

if TYPE_CHECKING:
    from voicear_models import Reformulator

FIELDS = ("question", "answer")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", metavar="FILE", help="the answer: HTML, Markdown or text (default: stdin)")
    parser.add_argument("-q", "--question", type=text_argument, help="the question that it answers")
    add_result_arguments(parser)
    add_row_arguments(parser, FIELDS)


def run(args: argparse.Namespace) -> int:
    def load() -> "Reformulator":
        from voicear_models import Reformulator

        # One answer takes less time on a CPU than torch takes to start on a GPU.
        return Reformulator.from_pretrained(args.model, device=args.device or (None if args.input else "cpu"))

    if args.input is not None:
        if args.question is not None or args.file is not None:
            raise VoicearError("--input takes the questions and answers from its rows; leave out -q and FILE")
        return run_rows(args, FIELDS, load, RESULT_COLUMNS, silence="nothing speakable")
    if args.question is None:
        raise VoicearError("give -q QUESTION for one answer, or --input ROWS for a file of rows")
    if args.output is not None:
        raise VoicearError("--output goes with --input; one answer is printed to stdout")
    answer = read_answer(args.file)
    result = load()(args.question, answer, max_words=args.max_words, single=args.single)
    show(result.to_dict(), args, silence=result.reason or "")
    return 0


def read_answer(name: str | None) -> str:
    """Read no further than the limit, so that a wrong file is refused at once."""
    from voicear_text import MAX_ANSWER_CHARS

    if name is None and sys.stdin.isatty():
        raise VoicearError("give the answer as a FILE, or pipe it in")
    if name and is_table(name) and Path(name).suffix.lower() != ".txt":
        raise VoicearError(f"{name} is a file of rows; pass it as --input, without -q")
    path = None if name == "-" else name
    try:
        with open(path or sys.stdin.fileno(), encoding="utf-8-sig", closefd=bool(path)) as file:
            answer = file.read(MAX_ANSWER_CHARS + 1)
    except UnicodeDecodeError as error:
        raise VoicearError(f"{path or 'stdin'} is not UTF-8 text; save it as UTF-8") from error
    if len(answer) > MAX_ANSWER_CHARS:
        raise VoicearError(f"the answer is over the limit of {MAX_ANSWER_CHARS:,} characters")
    return answer
