"""`voicear build SOURCE... --out DIR`"""

import argparse
import sys
from dataclasses import fields, replace
from typing import Any

from voicear_datasets.corpora.settings import CORPORA, PRESETS, BuildSettings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    default = BuildSettings()
    add = parser.add_argument
    add("sources", nargs="+", metavar="SOURCE", help="a .7z dump, an unpacked folder, a Posts.xml or a CSV export")
    add("--out", required=True, metavar="DIR", help="gets stackexchange-qq, -qa and -ar; other sites there are kept")
    add("--site", help="the site's short name or host, if the source's name does not give it")
    add("--preset", choices=PRESETS, help="start from a paper's settings, and list its sites that are not built yet")
    add("--corpora", nargs="+", choices=CORPORA, help="build only these (default: all)")

    add = parser.add_argument_group("Q/Q and Q/A").add_argument
    add("--min-score", type=int, metavar="N", help=f"least score of a Q/A answer (default: {default.min_score})")
    add("--raw-only", dest="lexical", action="store_false", default=None, help="leave out tokens, lemmas and tags")
    add("--mteb", action="store_true", default=None, help="add the -corpus, -queries and -qrels configs")

    add = parser.add_argument_group("AR").add_argument
    add("--votes", metavar="FILE", help="your annotators' votes, to aggregate into labels")
    switches = {
        "accepted": "only accepted answers",
        "question_title": "only titles that ask",
        "keep_labelled": "keep labelled answers whatever the filters say, as no preset does",
    }
    for name, meaning in switches.items():
        meaning += f" (default: {'yes' if getattr(default.ar, name) else 'no'})"
        add(f"--ar-{name.replace('_', '-')}", action=argparse.BooleanOptionalAction, help=meaning)
    for name in ("score", "units", "words"):
        meaning = f"least {name} of an answer (default: {getattr(default.ar, f'min_{name}')})"
        add(f"--ar-min-{name}", type=int, metavar="N", help=meaning)


def run(args: argparse.Namespace) -> None:
    from voicear_datasets.corpora.build import build, missing_dumps

    start = PRESETS[args.preset].settings if args.preset else BuildSettings()
    settings = replace(start, **_given(args, start), ar=replace(start.ar, **_given(args, start.ar, "ar_")))
    build(args.sources, args.out, settings, site=args.site, votes=args.votes, on_site=print)
    if args.preset and (missing := missing_dumps(PRESETS[args.preset], args.out)):
        print(f"The preset {args.preset} also has these dumps: {' '.join(missing)}", file=sys.stderr)


def _given(args: argparse.Namespace, settings: Any, prefix: str = "") -> dict[str, Any]:
    values = {field.name: getattr(args, prefix + field.name, None) for field in fields(settings)}
    return {name: value for name, value in values.items() if value is not None}
