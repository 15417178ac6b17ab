"""Have the units of answers labelled, and train on the labels: python -m voicear_datasets.traits"""

import argparse
import json
import random
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from voicear_datasets.row import Row
from voicear_datasets.traits.sheets import LETTERS, read_sheets, write_sheets
from voicear_datasets.traits.shipped import is_labelled, letters_of, pack
from voicear_datasets.verdicts.files import JudgedAnswer, read_judged
from voicear_text import MAX_WORDS, split_units


def unlabelled(answers: Sequence[JudgedAnswer], most_words: int, found: bool) -> Iterator[JudgedAnswer]:
    """Answers with no verdicts that are not for testing, in a seeded order. Unless `found`, they need shortening."""
    for answer in random.Random(2).sample(answers, len(answers)):
        if answer.split != "test" and not answer.replies and not is_labelled(answer.key):
            units = split_units(answer.answer)
            words = sum(unit.words for unit in units)
            if 0 < words <= most_words and (found or (len(units) > 2 and words > MAX_WORDS)):
                yield answer


def labelled_rows(answers: Sequence[JudgedAnswer]) -> Iterator[Row]:
    """A row for each answer whose best unit was marked, and is still one of its units."""
    for answer in (answer for answer in answers if is_labelled(answer.key)):
        sources = [unit.source for unit in split_units(answer.answer)]
        letters = [own or "" for own in letters_of(answer.key, sources)]
        best, summary = ([at for at, own in enumerate(letters) if LETTERS[name] in own] for name in ("best", "spoken"))
        if best and summary:
            post = {name: getattr(answer, name) for name in ("site", "question", "answer", "split")}
            label = {"sentences": sources, "best": best[0], "summary": summary}
            yield post | label | {"labelled_by": "model", "label_set": "traits"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    steps = parser.add_subparsers(dest="step", required=True)
    add = steps.add_parser("sheets", help="write sheets for a labeller").add_argument
    add("folder", type=Path)
    add("--data", nargs="+", type=Path, required=True, help="tables with question and answer")
    add("--without", nargs="+", default=[], metavar="SITE", help="leave out these sites")
    add("--found", action="store_true", help="a search found the answers, so that they may not answer")
    add("--count", type=int, default=1000)
    add("--most-words", type=int, default=300, help="pass over longer answers")
    steps.add_parser("ship", help="put the labels into the package, without text").add_argument("folder", type=Path)
    add = steps.add_parser("rows", help="print the shipped labels with their answers, for `voicear train`").add_argument
    add("data", nargs="+", type=Path, help="tables with question and answer")
    args = parser.parse_args()
    if args.step == "sheets":
        answers = [answer for answer in read_judged(args.data) if answer.site not in args.without]
        chosen = islice(unlabelled(answers, args.most_words, args.found), args.count)
        write_sheets(args.folder, list(chosen), args.found)
    elif args.step == "ship":
        print(pack(read_sheets(args.folder)))
    else:
        for row in labelled_rows(read_judged(args.data)):
            print(json.dumps(row))


if __name__ == "__main__":
    main()
