"""`voicear serve`: run the HTTP service, its page, and the protocols of other assistants."""

import argparse
import os
from contextlib import ExitStack

from voicear_cli.models import add_index_arguments, load_models
from voicear_cli.output import add_model_argument, add_voice_argument, positive_number, tell
from voicear_cli.service.limits import KEY_VARIABLE, Limits
from voicear_text.errors import VoicearError, needs_extra


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_index_arguments(parser, required=False)
    add_model_argument(parser)
    add_voice_argument(parser)
    parser.add_argument("--host", default="127.0.0.1", help="the address to listen on (default: this machine only)")
    parser.add_argument("--port", type=int, default=8000, metavar="N", help="0 picks a free one (default: 8000)")
    parser.add_argument("--wyoming-port", type=int, metavar="N", help="also serve Home Assistant, on this port")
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
        from voicear_cli.service.assistant import Assistant
        from voicear_cli.service.server import create_server, is_loopback, listen, url_of

    if args.wyoming_port is not None and not args.index:
        raise VoicearError("--wyoming-port answers Home Assistant's questions from an index; give --index DIR too")
    key = os.environ.get(KEY_VARIABLE, "").strip() or None
    limits = Limits(args.max_body_bytes, args.max_queue, hosts=(args.host, *args.allow_host), api_key=key)
    # The ports come first, so that a busy one is reported before the models take their time to load.
    with ExitStack() as ports:
        listener, wyoming = ports.enter_context(listen(args.host, args.port)), None
        if args.wyoming_port is not None:
            wyoming = ports.enter_context(listen(args.host, args.wyoming_port, "--wyoming-port"))
        app = create_app(Assistant(*load_models(args), args.voice, limits), wyoming)
        if not is_loopback(listener) and not key:
            tell(f"other machines can reach this service, and it asks for no password; set {KEY_VARIABLE}")
        if wyoming:
            if key or not is_loopback(wyoming):
                tell("the Wyoming protocol has no password, so whoever reaches its port can ask the index")
            tell(f"Wyoming on {url_of(wyoming, 'tcp')}")
        tell(f"serving on {url_of(listener)} (Ctrl+C stops it)")
        create_server(app).run([listener])
