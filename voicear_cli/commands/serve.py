"""`voicear serve`: run the HTTP service and its page."""

import argparse

from voicear_cli.output import add_model_argument, add_voice_argument, positive_number, tell
from voicear_cli.service.limits import Limits
from voicear_text.errors import needs_extra


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--index", metavar="DIR", help="an index from `voicear index`, which turns on /ask")
    parser.add_argument("--min-confidence", type=float, metavar="P", help="as for `voicear ask`")
    add_model_argument(parser)
    add_voice_argument(parser)
    parser.add_argument("--host", default="127.0.0.1", help="the address to listen on (default: this machine only)")
    parser.add_argument("--port", type=int, default=8000, metavar="N", help="0 picks a free one (default: 8000)")
    parser.add_argument(
        "--allow-host", action="append", default=[], metavar="NAME", help="accept this name in Host; may be repeated"
    )
    parser.add_argument(
        "--max-body-bytes",
        type=positive_number,
        default=Limits.max_body_bytes,
        metavar="N",
        help="the largest request (default: %(default)s)",
    )
    parser.add_argument(
        "--max-queue",
        type=positive_number,
        default=Limits.max_queue,
        metavar="N",
        help="requests that may wait or run at once (default: %(default)s)",
    )


def run(args: argparse.Namespace) -> None:
    with needs_extra("serve"):
        from voicear_cli.service.app import create_app
        from voicear_cli.service.server import create_server, is_loopback, listen, url_of
    import voicear_models

    # The port comes first, so that a busy one is reported before the models take their time to load.
    with listen(args.host, args.port) as listener:
        reformulator = voicear_models.Reformulator.from_pretrained(args.model)
        answerer = (
            voicear_models.Answerer.from_index(args.index, reformulator, args.min_confidence) if args.index else None
        )
        limits = Limits(args.max_body_bytes, args.max_queue, hosts=(args.host, *args.allow_host))
        app = create_app(reformulator, answerer, args.voice, limits)
        if not is_loopback(listener):
            tell("other machines can reach this service, and it asks for no password")
        tell(f"serving on {url_of(listener)} (Ctrl+C stops it)")
        create_server(app).run([listener])
