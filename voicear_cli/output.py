"""What `reformulate` and `ask` share for one result: their options, and printing or speaking it."""

import argparse
import io
import json
import os
import sys
from pathlib import Path
from typing import Any

from voicear_io.atomic import replacing
from voicear_text import MAX_WORDS


def text_argument(value: str) -> str:
    """Arguments are UTF-8 like every other input, whatever the locale says."""
    return os.fsencode(value).decode(errors="replace")


def positive_number(value: str) -> int:
    if not value.isdecimal() or int(value) < 1:
        raise argparse.ArgumentTypeError(f"must be a whole number above 0, not {value!r}")
    return int(value)


def wav_path(value: str) -> Path:
    """`--audio answer.html`, typed as if the option were a switch, must not write over the answer."""
    if not value.lower().endswith(".wav"):
        raise argparse.ArgumentTypeError(f"must name the .wav file to write, not {value!r}")
    return Path(value)


def add_model_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--model", metavar="NAME", help="default, fast, a Hub id, a folder, or lead, jaccard or textrank"
    )
    add_device_argument(parser)


def add_device_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--device", metavar="NAME", help="where models run, such as cpu or cuda")


def add_voice_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--voice", metavar="NAME", help="the Piper voice for audio, by name or as an .onnx file")


def add_length_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--max-words",
        type=positive_number,
        default=MAX_WORDS,
        metavar="N",
        help="words as spoken (default: %(default)s)",
    )
    parser.add_argument("--single", action="store_true", help="say only the one best unit")


def add_result_arguments(parser: argparse.ArgumentParser) -> None:
    add_length_arguments(parser)
    add_model_argument(parser)
    parser.add_argument("--json", action="store_true", help="print the whole result, with each unit's score")
    parser.add_argument("--audio", type=wav_path, metavar="OUT.wav", help="also write the result as speech")
    add_voice_argument(parser)


def tell(message: str) -> None:
    print(f"voicear: {message}", file=sys.stderr)


def use_utf8_stdout() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")


def show(result: dict[str, Any], args: argparse.Namespace, silence: str) -> None:
    """Print the result and, if asked, speak it. `silence` says why there is nothing to say, if so."""
    use_utf8_stdout()
    if args.json or result["text"]:
        print(json.dumps(result, ensure_ascii=False) if args.json else result["text"], flush=True)
    if not result["text"]:
        tell(silence)
    if args.audio:
        from voicear_models.voice import Voice

        # An empty result is written too, or a player would be left with the answer to an earlier question.
        wav = Voice.from_pretrained(args.voice).wav(result.get("speech", result["text"]))
        with replacing(args.audio) as draft:
            draft.write_bytes(wav)
