"""`voicear push FOLDER [REPO_ID] [--public]`"""

import argparse


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="FOLDER", help="a build's output folder, one corpus in it, or a checkpoint")
    parser.add_argument(
        "repo_id",
        nargs="?",
        metavar="REPO_ID",
        help="OWNER/NAME, or only OWNER for an output folder (default: each folder's name, in your account)",
    )
    parser.add_argument("--public", action="store_true", help="let everyone see it (default: private)")


def run(args: argparse.Namespace) -> None:
    from voicear_datasets.publishing import push

    print(*push(args.folder, args.repo_id, private=not args.public), sep="\n")
