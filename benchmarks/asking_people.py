"""`ask` on questions that people wrote: `python -m benchmarks.asking_people data/ [--parts ...] [--sample N]`.

hint3         three shops' real messages (Arora et al. 2020). Each intent is an FAQ entry with its training phrasings.
paraphrases   title pairs that people scored (SemEval 2016 task 1). The second titles are the FAQ.
duplicates    titles that users closed as duplicates, asked of their sites without them.
faqs          the same test as hint3 on four model-written help desks. These are for tuning, and run only if named.
"""

import argparse
import csv
import json
import random
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar

import numpy as np

from benchmarks.asking import OUTCOMES, QUESTIONS, Case, add_arguments, answering, outcome, unseen_threads
from voicear_datasets.faq.entries import entries_of
from voicear_datasets.threads import Thread
from voicear_io.markdown import table
from voicear_models.asking.utterance import question_in

BEST_PLATFORM = {"sofmattress": 0.713, "curekart": 0.748, "powerplay11": 0.742}  # Each at its best threshold.
OUT_OF_SCOPE = "NO_NODES_DETECTED"
ANSWER = "Here it is."  # Neither set has answers, so only the questions are judged.

Item = TypeVar("Item")


def sampled(items: Sequence[Item], size: int | None) -> Sequence[Item]:
    return random.Random(0).sample(items, size) if size and size < len(items) else items


def faq(questions: Sequence[Sequence[str]]) -> list[Thread]:
    rows = [{"question": first, "answer": ANSWER, "phrasings": others} for first, *others in questions]
    return list(entries_of(rows, "faq", "", "the FAQ"))


def _labelled(path: Path) -> list[tuple[str, str]]:
    with path.open(encoding="utf-8") as file:
        return [
            (" ".join(row["sentence"].split()), row["label"]) for row in csv.DictReader(file) if row["sentence"].strip()
        ]


def hint3(args: argparse.Namespace) -> str:
    return _intents(args.data / "asking/hint3", args)


def faqs(args: argparse.Namespace) -> str:
    return _intents(QUESTIONS / "faqs", args)


def _intents(folder: Path, args: argparse.Namespace) -> str:
    rows = []
    for shop in sorted(path.name.removesuffix("_test.csv") for path in folder.glob("*_test.csv")):
        train, test = (_labelled(folder / f"{shop}_{split}.csv") for split in ("train", "test"))
        phrasings: dict[str, list[str]] = defaultdict(list)
        for sentence, label in train:
            phrasings[label].append(sentence)
        intents, results = {sentences[0]: label for label, sentences in phrasings.items()}, []
        with answering(faq(list(phrasings.values())), args) as answerer:
            for sentence, label in sampled(test, args.sample):
                best = next((match for match in answerer.matches(question_in(sentence)) if not match.conflict), None)
                right = bool(best and intents[best.thread.title] == label)
                results.append((best.confidence if best else 0, right, label == OUT_OF_SCOPE))
            thresholds = np.array([answerer.min_confidence, *np.arange(0.1, 1, 0.1)])
        confidence, is_right, outside = np.array(results).T
        default, *others = np.where(confidence >= thresholds[:, None], is_right, outside).mean(axis=1)
        rows.append([shop, len(results), default, max(others), BEST_PLATFORM.get(shop, "")])
    return table(["FAQ", "Messages", "Accuracy", "At the best threshold", "Best platform"], rows, ".3f")


def _shares(threads: Sequence[Thread], cases: Sequence[Case], args: argparse.Namespace) -> str:
    results: dict[str, list[str]] = defaultdict(list)
    with answering(threads, args) as answerer:
        for case in sampled(cases, args.sample):
            results[case.kind].append(outcome(answerer, case))
    names = [name for name in OUTCOMES if name != "partly right"]
    rows = [[kind, len(own), *(f"{own.count(name) / len(own):.1%}" for name in names)] for kind, own in results.items()]
    return table(["Questions", "Count", *map(str.capitalize, names)], sorted(rows))


def paraphrases(args: argparse.Namespace) -> str:
    """A first title that is also some pair's second would only find itself, and is not asked."""
    pairs = list(map(json.loads, (args.data / "asking/sts2016.jsonl").read_text().splitlines()))
    known = list(dict.fromkeys(" ".join(pair["q2"].split()) for pair in pairs))
    kinds = dict.fromkeys((4, 5), "Paraphrase (4 or 5)") | dict.fromkeys(
        (1, 2), "Same topic (1 or 2): right is a fault"
    )
    cases = [
        Case(kinds[pair["score"]], pair["q1"], frozenset({" ".join(pair["q2"].split())}))
        for pair in pairs
        if pair["score"] in kinds and pair["q1"] not in known
    ]
    return _shares(faq([[title] for title in known]), cases, args)


def duplicates(args: argparse.Namespace) -> str:
    threads = unseen_threads(args.data)
    titles = {(thread.site, thread.id): thread.title for thread in threads if not thread.duplicate_of}
    cases = [
        Case("Real duplicate", thread.title, right)
        for thread in threads
        if (right := frozenset(filter(None, (titles.get((thread.site, post)) for post in thread.duplicate_of))))
    ]
    return _shares([thread for thread in threads if not thread.duplicate_of], cases, args)


def main() -> None:
    parts = {part.__name__: part for part in (hint3, paraphrases, duplicates, faqs)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    add_arguments(parser)
    parser.add_argument("--parts", nargs="+", choices=parts, default=list(parts)[:-1])
    parser.add_argument("--sample", type=int, help="ask only a seeded sample of each set")
    args = parser.parse_args()
    for name in args.parts:
        print(parts[name](args), end="\n\n", flush=True)


if __name__ == "__main__":
    main()
