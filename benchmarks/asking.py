"""How often `ask` speaks from a right thread, on two sites that its matcher never saw.

    python -m benchmarks.asking data/ [--split validation] [--model lead] [--matcher NAME] [--index DIR]

All of questions/ is model-written and model-labelled. spoken.jsonl was written before any thread was read, and names
the threads that answer each question, or half do. near_misses.csv has, for a title, a question that its answers would
not serve and a true rewording. With `--model lead` there is no critic, so the figures are the matcher's alone.
"""

import argparse
import csv
import json
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from tqdm import tqdm

from voicear_datasets.matching.posts import SITES
from voicear_datasets.threads import Thread, read_threads
from voicear_io.markdown import table
from voicear_models import Answerer, build_index

QUESTIONS = Path(__file__).parent / "questions"
UNSEEN = ("beer", "vegetarianism")
ANSWERABLE, UNANSWERABLE, REWORDED, NEAR_MISS = (
    "Spoken, answerable",
    "Spoken, no right thread",
    "Rewording",
    "Near miss",
)
OUTCOMES = ("right", "partly right", "another", "offers right", "offers another", "absent")


@dataclass(frozen=True)
class Case:
    """Threads go by their titles. For a near miss, `right` is the one that must not be spoken from."""

    kind: str
    question: str
    right: frozenset[str] = frozenset()
    partly: frozenset[str] = frozenset()


def unseen_threads(data: Path) -> list[Thread]:
    return [thread for site in UNSEEN for thread in read_threads(data / SITES[site])]


def spoken_cases(threads: Sequence[Thread], split: str) -> Iterator[Case]:
    titles = {(thread.site, thread.id): thread.title for thread in threads}
    for row in map(json.loads, (QUESTIONS / "spoken.jsonl").read_text().splitlines()):
        if split in (row["split"], "all"):
            right, partly = (
                frozenset(titles[row["site"], n] for n in row[key]) for key in ("right_ids", "partial_ids")
            )
            yield Case(ANSWERABLE if right else UNANSWERABLE, row["question"], right, partly)


def title_cases(threads: Sequence[Thread], split: str) -> Iterator[Case]:
    titles = {(thread.site, thread.id): thread.title for thread in threads}
    with (QUESTIONS / "near_misses.csv").open() as file:
        for row in csv.DictReader(file):
            if split in (row["split"], "all"):
                title = frozenset({titles[row["site"], int(row["post_id"])]})
                yield Case(REWORDED, row["rewording"], title)
                yield Case(f"{NEAR_MISS}: {row['kind']}", row["near_miss"], title)
    yield from (Case("Off topic", question) for question in (QUESTIONS / "off_topic.txt").read_text().splitlines())


def outcome(answerer: Answerer, case: Case) -> str:
    reply = answerer(case.question)
    if reply.text:
        title = reply.matched_question
        return "right" if title in case.right else "partly right" if title in case.partly else "another"
    if reply.offer:
        return "offers right" if reply.offer in case.right else "offers another"
    return "absent"


def report(outcomes: Sequence[tuple[Case, str]]) -> str:
    kinds: dict[str, list[str]] = defaultdict(list)
    for case, result in outcomes:
        for kind in dict.fromkeys((case.kind.partition(":")[0], case.kind)):
            kinds[kind].append(result)
    rows = [
        [kind, len(all_), *(f"{all_.count(name) / len(all_):.1%}" for name in OUTCOMES)] for kind, all_ in kinds.items()
    ]
    spoken = [result for result in kinds[ANSWERABLE] + kinds[UNANSWERABLE] if result in OUTCOMES[:3]]
    notes = (
        f"Of {len(spoken)} replies to spoken ones, {spoken.count('another') / max(len(spoken), 1):.1%} come from a "
        "thread that is not even partly right. For a near miss, 'right' is the title it misses: a fault."
    )
    return f"{table(['Questions', 'Count', *map(str.capitalize, OUTCOMES)], sorted(rows))}\n\n{notes}"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("data", type=Path)
    parser.add_argument("--model", help="as for `voicear ask`")
    parser.add_argument("--matcher", help="as for `voicear ask`")
    parser.add_argument("--index", type=Path, help="keep the index of the two sites here, and reuse it")


@contextmanager
def answering(threads: Sequence[Thread], args: argparse.Namespace, kept: Path | None = None) -> Iterator[Answerer]:
    with tempfile.TemporaryDirectory() as folder:
        index = kept or Path(folder, "index")
        if not index.exists():
            build_index(threads, index)
        yield Answerer.from_index(index, args.model, matcher=args.matcher)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    add_arguments(parser)
    parser.add_argument("--split", choices=("validation", "test", "all"), default="test")
    args = parser.parse_args()
    threads = unseen_threads(args.data)
    cases = [*spoken_cases(threads, args.split), *title_cases(threads, args.split)]
    with answering(threads, args, args.index) as answerer:
        print(report([(case, outcome(answerer, case)) for case in tqdm(cases, disable=None)]))


if __name__ == "__main__":
    main()
