"""Reformulate every answer of some dumps, and look for crashes, broken limits and anything a voice should not get.

python -m benchmarks.sweep data/dumps/*.7z
"""

import argparse
import re
import statistics
import sys
import time

from voicear_datasets.threads import read_threads
from voicear_models.reformulating.reformulator import Reformulator
from voicear_text import split_units

# Written apart from the rules that it checks: any sign that is not a letter, a digit or a pause, and any address.
UNSPEAKABLE = re.compile(
    r"[!-~](?<![A-Za-z0-9.,;:!?'\"-])|[\u2190-\u2bff\ue000-\uf8ff\U0001f000-\U0010ffff]"
    r"|https?:\S|www\.\w|\w\.(?:com|org|net|edu|gov)\b"
)


def sweep(source: str, reformulator: Reformulator, max_words: int) -> tuple[list[float], int, int]:
    """Give the seconds that splitting took for each answer, and count silent and faulty answers."""
    seconds, silent, faulty = [], 0, 0
    for thread in read_threads(source):
        for answer in thread.answers:
            start = time.process_time()
            units = split_units(answer.body, answer.original)
            seconds.append(time.process_time() - start)
            spoken = reformulator(thread.title, answer.body, max_words=max_words).text
            silent += not spoken
            faults = [text for text in (spoken, *(unit.text for unit in units)) if UNSPEAKABLE.search(text)]
            if faults or len(spoken.split()) > max_words:
                faulty += 1
                print(f"{answer.url}: {faults or spoken}", file=sys.stderr)
    return seconds, silent, faulty


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sources", nargs="+")
    parser.add_argument("--model", default="lead")
    parser.add_argument("--max-words", type=int, default=55)
    args = parser.parse_args()
    reformulator = Reformulator.from_pretrained(args.model)
    results = [sweep(source, reformulator, args.max_words) for source in args.sources]
    seconds = [each for result in results for each in result[0]]
    silent, faulty = (sum(result[index] for result in results) for index in (1, 2))
    median, p95 = (1000 * statistics.quantiles(seconds, n=20)[index] for index in (9, 18))
    print("| Answers | Nothing to say | Over the limit, markup or address | Splitting: median ms | p95 ms |")
    print(f"|---|---|---|---|---|\n| {len(seconds):,} | {silent} | {faulty} | {median:.2f} | {p95:.2f} |")
    sys.exit(bool(faulty))


if __name__ == "__main__":
    main()
