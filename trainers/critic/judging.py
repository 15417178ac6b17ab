"""Have a model's own candidates judged, to train its critic again: python -m voicear_trainers.critic.judging"""

import argparse
import json
import random
from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from itertools import islice
from pathlib import Path
from typing import Any

from tqdm import tqdm

from voicear_datasets.verdicts.files import JudgedAnswer, read_judged
from voicear_datasets.verdicts.sheets import read_sheets, write_sheets
from voicear_models import Reformulator
from voicear_models.reformulating.candidates import propose
from voicear_models.reformulating.critic.features import Glance
from voicear_text import MAX_WORDS, split_units
from voicear_trainers.critic.shipped import fingerprint, read_rounds, write_round


def unjudged_items(
    answers: Sequence[JudgedAnswer], model: Reformulator, most_words: int, found: bool
) -> Iterator[dict[str, Any]]:
    """Answers with no verdicts that are not for testing, each with its shortlist. Unless `found`, there is a choice."""
    judged = read_rounds()
    for answer in random.Random(0).sample(answers, len(answers)):
        if answer.split == "test" or answer.replies or answer.key in judged or model.critic is None:
            continue
        units = split_units(answer.answer)
        if not (0 if found else MAX_WORDS) < sum(unit.words for unit in units) <= most_words:
            continue
        scores = model.scorer.score(answer.question, units)
        if len(replies := propose(answer.question, units, scores, MAX_WORDS, single=False)) > (not found):
            replies, _ = model.critic.shortlist(Glance(answer.question, units, scores), replies)
            marks = {reply.text: fingerprint(reply, units) for reply in replies}
            post = {name: getattr(answer, name) for name in ("key", "site", "question", "answer", "split")}
            yield post | {"replies": list(marks), "fingerprints": marks}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    steps = parser.add_subparsers(dest="step", required=True)
    add = steps.add_parser("sheets", help="write blind sheets for a judge").add_argument
    add("folder", type=Path)
    add("--data", nargs="+", type=Path, required=True, help="tables with question and answer")
    add("--sites", nargs="+", help="use only these sites")
    add("--model", default="default")
    add("--critic")
    add("--found", action="store_true", help="a search found the answers, so that they may not answer")
    add("--replies", type=int, default=6, help="how many to judge of each answer")
    add("--count", type=int, default=1000)
    add("--most-words", type=int, default=450, help="pass over longer answers")
    add = steps.add_parser("collect", help="print the verdicts as JSON Lines for `voicear train critic`").add_argument
    add("folder", type=Path)
    add("--ship", metavar="ROUND", help="instead, put them into the package, without any text")
    args = parser.parse_args()
    if args.step == "sheets":
        answers = [answer for answer in read_judged(args.data) if answer.site in (args.sites or [answer.site])]
        model = Reformulator.from_pretrained(args.model, critic=args.critic)
        model.critic = model.critic and replace(model.critic, config={**model.critic.config, "shortlist": args.replies})
        items = islice(unjudged_items(answers, model, args.most_words, args.found), args.count)
        write_sheets(args.folder, list(tqdm(items, total=args.count, mininterval=1)), args.found)
    elif args.ship:
        judged = read_sheets(args.folder)
        print(
            write_round(
                args.ship,
                {
                    item["key"]: {item["fingerprints"][text]: verdict for text, verdict in verdicts.items()}
                    for item, verdicts in judged
                },
            )
        )
    else:
        for item, verdicts in read_sheets(args.folder):
            post = {name: item[name] for name in ("site", "question", "answer", "split")}
            print(json.dumps(post | {"replies": [{"text": text, **asdict(one)} for text, one in verdicts.items()]}))


if __name__ == "__main__":
    main()
