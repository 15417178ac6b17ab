"""Load the models that a command's options name."""

import argparse
from typing import TYPE_CHECKING

import voicear_models

if TYPE_CHECKING:
    from voicear_models import Answerer, Reformulator


def add_index_arguments(parser: argparse.ArgumentParser, required: bool) -> None:
    parser.add_argument("--index", required=required, metavar="DIR", help="what to answer from, by `voicear index`")
    parser.add_argument("--min-confidence", type=float, metavar="P", help="as for `voicear ask`")
    parser.add_argument("--matcher", metavar="NAME", help="as for `voicear ask`")


def load_reformulator(args: argparse.Namespace) -> "Reformulator":
    return voicear_models.Reformulator.from_pretrained(args.model, device=args.device)


def load_answerer(args: argparse.Namespace) -> "Answerer":
    # Given by name, the model loads after the index has opened: a mistyped folder does not wait for its download.
    model = load_reformulator(args) if args.device else args.model
    return voicear_models.Answerer.from_index(args.index, model, args.min_confidence, args.matcher)


def load_models(args: argparse.Namespace) -> "tuple[Reformulator, Answerer | None]":
    """For the commands to which an index is optional."""
    answerer = load_answerer(args) if args.index else None
    return answerer.reformulator if answerer else load_reformulator(args), answerer
