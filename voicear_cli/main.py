"""Entry point: pick the subcommand, import only its module, and turn a user's mistake into one line."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from voicear_text.errors import MissingExtraError, VoicearError

COMMANDS = {
    "reformulate": "speak the point of an answer, or of each row in a file",
    "build": "build the Q/Q, Q/A and AR corpora from Stack Exchange dumps",
    "index": "index dumps or your own FAQ for `ask`, `chat` and `serve`",
    "ask": "answer a question from an index of dumps or FAQs",
    "chat": "hold a conversation with an index in the terminal",
    "serve": "run the page, the HTTP API, and the protocols of OpenAI, Home Assistant and MCP",
    "mcp": "offer `ask` and `reformulate` as MCP tools on stdin and stdout",
    "label": "label the sentences of answers in a page",
    "train": "train a model from a recipe",
    "evaluate": "score reformulation or retrieval systems",
    "push": "publish a built corpus or a checkpoint on the Hub",
}


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message} (see --help)\n")


class Version(argparse.Action):
    """Looks the version up only when asked, which argparse's own action cannot."""

    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version

        print(f"voicear {version('voicear')}")
        parser.exit()


def parse(argv: Sequence[str]) -> argparse.Namespace:
    parser = Parser(prog="voicear", description="Turn community answers into answers that a voice can read out.")
    parser.add_argument("--version", action=Version, nargs=0, help="show the version and exit")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        if argv and argv[0] == name:
            module = import_module(f"voicear_cli.commands.{name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    return parser.parse_args(argv)


def main(argv: Sequence[str] | None = None) -> int:
    try:
        args = parse(sys.argv[1:] if argv is None else argv)
        return args.run(args) or 0
    except BrokenPipeError:
        # The reader has left, as `head` does. Python would complain again when it flushes stdout at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except (VoicearError, MissingExtraError, OSError) as error:
        message = str(error)
        if isinstance(error, OSError) and error.filename and not error.filename2:
            message = f"{error.filename}: {error.strerror}"
        print(f"voicear: {' '.join(message.split())}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
