"""How often `ask` finds the right thread, and how often it rightly stays silent.

    python -m benchmarks.asking data/ [--split validation] [--fit] [--encoder NAME] [--sites SITE...]

The rewordings, near misses and everyday questions in questions/ are model-written. A rewording was written from the
title of the post whose id stands beside it, and belongs to that thread's split. A near miss keeps the title's topic
or wording and asks something else. Only the thread itself, or one that users linked to it, counts as right.
"""

import argparse
import csv
import random
import re
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import logsumexp

from voicear_datasets.splits import split_of
from voicear_datasets.threads import Thread, read_threads
from voicear_io.markdown import table
from voicear_models.asking.index import Index
from voicear_models.asking.indexing import build_index
from voicear_models.asking.matching import MIN_CONFIDENCE, Evidence, shortlist

QUESTIONS = Path(__file__).parent / "questions"
SOURCES = {site: f"dumps/{site}.stackexchange.com.7z" for site in ("beer", "vegetarianism", "ai", "cardano")}
SOURCES["windowsphone"] = "exports/windowsphone"
SAMPLE = 40  # Real titles of each site, for each kind of question that uses them.
SMALL_INDEX = 30
THRESHOLDS = (0.2, MIN_CONFIDENCE, 0.8)
ANSWERED_SHARE = 0.96  # Of the rewordings whose thread ranks first: the fit puts the threshold here.

REWORDED, NEAR_MISS, REWORDED_OUT, TITLE_OUT = "Reworded", "Near miss", "Reworded, thread left out", "Thread left out"
AS_SPOKEN = ", as speech recognition writes it"

Key = tuple[str, int]


@dataclass(frozen=True)
class Case:
    """With no `right` thread, the right reply is silence."""

    kind: str
    question: str
    right: frozenset[Key] = frozenset()


Outcome = tuple[Case, list[Evidence]]


def transcribed(question: str) -> str:
    return " ".join(re.sub(r"[^\w\s]", " ", question.lower().replace("'", "")).split())


def also_spoken(cases: Iterable[Case]) -> list[Case]:
    return [one for c in cases for one in (c, Case(c.kind + AS_SPOKEN, transcribed(c.question), c.right))]


def linked(threads: Sequence[Thread]) -> dict[int, frozenset[Key]]:
    """For each thread, all that users' duplicate links join it to."""
    groups = {thread.id: frozenset({(thread.site, thread.id)}) for thread in threads}
    for thread in threads:
        for original in thread.duplicate_of:
            group = groups[thread.id] | groups.get(original, frozenset())
            groups |= {post: group for _, post in group}
    return groups


def scenes(sites: dict[str, list[Thread]], split: str) -> Iterator[tuple[list[Thread], list[Case]]]:
    """The threads of each index to build, with the questions to put to it."""
    generator = random.Random(0)
    with (QUESTIONS / "model_written.csv").open() as file:
        written = [row for row in csv.DictReader(file) if split_of(row["site"], row["post_id"]) == split]
    everyday = (QUESTIONS / "model_written_everyday.txt").read_text().splitlines()[split == "test" :: 2]
    asked = {site: [t for t in threads if split_of(site, t.id) == split] for site, threads in sites.items()}
    joint = []
    for site, threads in sites.items():
        groups, rows = linked(threads), [row for row in written if row["site"] == site]
        reworded = [Case(REWORDED, row["rewording"], groups[int(row["post_id"])]) for row in rows]
        near = [Case(NEAR_MISS, row["near_miss"]) for row in rows if row["near_miss"]]
        titles = generator.sample(asked[site], min(SAMPLE, len(asked[site])))
        others = [thread.title for other in sites if other != site for thread in asked[other]]
        off_topic = [Case("Off topic: other sites' titles", q) for q in generator.sample(others, len(others))[:SAMPLE]]
        off_topic += [Case("Off topic: everyday", question) for question in everyday]
        exact = [Case("The title itself", thread.title, groups[thread.id]) for thread in titles]
        yield threads, also_spoken([*reworded, *near, *off_topic]) + exact

        gone = {post for case in (*reworded, *exact) for _, post in case.right}
        left_out = [Case(REWORDED_OUT, c.question) for c in reworded] + [Case(TITLE_OUT, c.question) for c in exact]
        yield [thread for thread in threads if thread.id not in gone], left_out

        repeats = {t.id: t for t in asked[site] if t.duplicate_of and len(groups[t.id]) > 1}
        duplicates = [Case("Real duplicate", thread.title, groups[thread.id]) for thread in repeats.values()]
        yield [thread for thread in threads if thread.id not in repeats], duplicates

        wanted = {int(row["post_id"]) for row in rows}
        small = sorted(generator.sample(threads, len(threads)), key=lambda t: t.id not in wanted)[:SMALL_INDEX]
        yield small, [replace(c, kind=f"{c.kind}, index of {SMALL_INDEX}") for c in (*reworded, *near)]
        joint += [replace(c, kind=f"{c.kind}, all sites in one index") for c in (*reworded, *near)]
    yield [thread for threads in sites.values() for thread in threads], joint


def ask_all(threads: Sequence[Thread], cases: Sequence[Case], encoder: str | None) -> list[Outcome]:
    with tempfile.TemporaryDirectory() as folder:
        build_index(threads, Path(folder, "index"), encoder)
        index = Index(Path(folder, "index"))
        return [(case, shortlist(index, case.question)) for case in cases]


def is_right(case: Case, evidence: Evidence) -> bool:
    return (evidence.thread.site, evidence.thread.id) in case.right


def report(outcomes: Sequence[Outcome]) -> str:
    by_kind: dict[str, list[tuple[bool, float]]] = defaultdict(list)
    answerable = {case.kind for case, _ in outcomes if case.right}
    for case, found in outcomes:
        best = max(found, key=lambda evidence: evidence.log_odds)
        by_kind[case.kind].append((is_right(case, best), best.confidence))

    def cell(kind: str, threshold: float) -> str:
        right, confidence = np.array(by_kind[kind]).T
        spoken = confidence >= threshold
        if kind in answerable:
            return f"{np.mean(spoken * right):.1%} right, {np.mean(spoken * (1 - right)):.1%} other thread"
        return f"{np.mean(~spoken):.1%} silent"

    kinds = sorted(by_kind, key=lambda kind: (kind not in answerable, kind))
    header = ["Questions", "Count", *(f"Confidence from {threshold}" for threshold in THRESHOLDS)]
    return table(header, [[kind, len(by_kind[kind]), *(cell(kind, t) for t in THRESHOLDS)] for kind in kinds])


def fit(outcomes: Sequence[Outcome]) -> str:
    """A softmax over the shortlist and silence. Rewordings weigh as much as the three kinds of miss together."""
    shares = {REWORDED: 3, NEAR_MISS: 1, REWORDED_OUT: 1, TITLE_OUT: 1}
    used = [(case, found) for case, found in outcomes if case.kind.removesuffix(AS_SPOKEN) in shares]
    used = [(case, found) for case, found in used if not case.right or any(is_right(case, one) for one in found)]
    kinds = [case.kind.removesuffix(AS_SPOKEN) for case, _ in used]
    weights = np.array([shares[kind] / kinds.count(kind) for kind in kinds])
    signs = np.array([[(*evidence.signs, 1) for evidence in found] for _, found in used])
    wanted = np.array([[*(is_right(case, one) for one in found), not case.right] for case, found in used])

    def loss(values: np.ndarray) -> float:
        odds = np.pad(signs @ values, ((0, 0), (0, 1)))
        return weights @ (logsumexp(odds, axis=1) - logsumexp(odds, axis=1, b=wanted)) + 1e-4 * np.sum(values[:-1] ** 2)

    values = minimize(loss, np.zeros(signs.shape[-1])).x
    odds = signs @ values
    first = wanted[np.arange(len(odds)), odds.argmax(axis=1)]
    bias = values[-1] - np.quantile(odds.max(axis=1)[first], 1 - ANSWERED_SHARE)
    return f"WEIGHTS = {tuple(values[:-1].round(1).tolist())}\nBIAS = {bias:.1f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--split", choices=("validation", "test"), default="test")
    parser.add_argument("--sites", nargs="+", choices=SOURCES, default=list(SOURCES))
    parser.add_argument("--encoder")
    parser.add_argument("--fit", action="store_true", help="use validation, and print the rule's constants")
    args = parser.parse_args()

    sites = {site: list(read_threads(args.data / SOURCES[site])) for site in args.sites}
    planned = scenes(sites, "validation" if args.fit else args.split)
    outcomes = [one for threads, cases in planned if cases for one in ask_all(threads, cases, args.encoder)]
    print(report(outcomes))
    if args.fit:
        print(fit(outcomes))


if __name__ == "__main__":
    main()
