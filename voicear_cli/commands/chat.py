"""`voicear chat`: a conversation in the terminal, one utterance to a line."""

import argparse
import json
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING

from voicear_cli.models import add_index_arguments, load_answerer
from voicear_cli.output import add_length_arguments, add_model_argument, tell, use_utf8_stdout
from voicear_text.errors import VoicearError

if TYPE_CHECKING:
    from voicear_models.asking.answerer import Coverage


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_index_arguments(parser, required=True)
    add_length_arguments(parser)
    add_model_argument(parser)
    parser.add_argument("--json", action="store_true", help="print each whole reply, as a line of JSON")


def run(args: argparse.Namespace) -> None:
    answerer = load_answerer(args)
    conversation = answerer.conversation(args.max_words, args.single)
    use_utf8_stdout()
    if sys.stdin.isatty():
        print(introduction(answerer.coverage), file=sys.stderr)
    for utterance in utterances():
        try:
            reply = conversation(utterance)
        except VoicearError as error:
            tell(str(error))
            continue
        print(json.dumps(reply.to_dict(), ensure_ascii=False) if args.json else reply.speech, flush=True)
        if reply.credit and not args.json:
            tell(reply.credit)


def introduction(coverage: "Coverage") -> str:
    sources = ", ".join(f"{name} ({count:,})" for name, count in coverage.sources.items())
    lines = [f"Questions in the index: {sources}.", *(f"Try: {example}" for example in coverage.examples[:1])]
    return "\n".join([*lines, 'Then "tell me more", "another answer" or "who said that". Ctrl+C ends the chat.'])


def utterances() -> Iterator[str]:
    """The prompt goes to stderr, so that stdout holds only replies."""
    with open(sys.stdin.fileno(), encoding="utf-8-sig", errors="replace", closefd=False) as lines:
        while True:
            if lines.isatty():
                print("> ", end="", file=sys.stderr, flush=True)
            if not (line := lines.readline()):
                return
            if line.strip():
                yield line.strip()
