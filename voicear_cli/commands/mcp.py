"""`voicear mcp`: the MCP tools on stdin and stdout, for a client that starts its servers itself."""

import argparse

from voicear_cli.models import add_index_arguments, load_models
from voicear_cli.output import add_model_argument
from voicear_text.errors import needs_extra


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_index_arguments(parser, required=False)
    add_model_argument(parser)


def run(args: argparse.Namespace) -> None:
    with needs_extra("serve"):
        from voicear_cli.service.assistant import Assistant
        from voicear_cli.service.protocols.mcp_tools import create_server

    create_server(Assistant(*load_models(args))).run("stdio")
