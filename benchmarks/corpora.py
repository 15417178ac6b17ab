"""Time and memory of `voicear build` on generated dumps, beside a plain lxml and BeautifulSoup script.

    python -m benchmarks.corpora data/dumps/beer.stackexchange.com.7z --sizes 200 2000 --peer-up-to 200

The posts of the seed dump are repeated under new ids, every question before any answer and the answers in scattered
order, so that no reader can finish a thread early. Both sides write the raw Q/Q and Q/A corpora as Parquet. Memory is
the peak of the resident sizes of all of a run's processes, added up.
"""

import argparse
import sys
import tempfile
from html import escape
from itertools import count
from pathlib import Path

import pyarrow.parquet as pq

from benchmarks.measuring import measure
from voicear_datasets.threads import Thread, read_threads

_FIRST_ANSWER_ID = 10_000_000


def generate(seed: list[Thread], megabytes: int, path: Path) -> int:
    """Write a Posts.xml of about that size, and return its number of posts."""
    questions = [_attributes(t.body, t.score, Title=t.title, Tags="|".join(["", *t.tags, ""])) for t in seed]
    answers = [(place, _attributes(a.body, a.score)) for place, thread in enumerate(seed) for a in thread.answers]
    once = sum(len(row) + 70 for row in [*questions, *(row for _, row in answers)])
    copies = max(1, round(megabytes * 1e6 / once))
    ids = count(_FIRST_ANSWER_ID)
    with path.open("w", encoding="utf-8") as file:
        file.write('<?xml version="1.0" encoding="utf-8"?>\n<posts>\n')
        # Each body opens with its own id, so that nothing gains from seeing the same text twice.
        for post, row in enumerate(questions * copies, start=1):
            file.write(f'  <row Id="{post}" PostTypeId="1" Body="{post} {row} />\n')
        for turn in range(copies):
            for number, (place, row) in enumerate(answers):
                post, parent = next(ids), (turn + number) % copies * len(seed) + place + 1
                file.write(f'  <row Id="{post}" PostTypeId="2" ParentId="{parent}" Body="{post} {row} />\n')
        file.write("</posts>\n")
    return copies * (len(questions) + len(answers))


def _attributes(body: str, score: int | None, **more: str) -> str:
    """The end of a row, from inside its Body on."""
    date = "2020-01-21T20:26:05.383"
    values = {"Score": str(score or 0), "CreationDate": date, "LastActivityDate": date, "OwnerUserId": "7", **more}
    rest = "".join(f' {name}="{escape(value)}"' for name, value in values.items())
    return escape(body).replace("\n", "&#xA;") + f'"{rest} CommentCount="0" ContentLicense="CC BY-SA 4.0"'


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("seed", nargs="?", default="examples/garden", help="the dump whose posts are repeated")
    parser.add_argument("--sizes", type=int, nargs="+", default=[200, 2000], metavar="MB")
    parser.add_argument("--peer-up-to", type=int, default=200, metavar="MB", help="the largest size for the peer")
    parser.add_argument("--flags", default="--raw-only --corpora qq qa", help="for `voicear build`")
    args = parser.parse_args()

    seed = list(read_threads(args.seed))
    print("| Posts.xml, MB | Posts | Program | Rows written | Seconds | MB/s | CPU seconds | Peak memory, MB |")
    print("|---" * 8 + "|")
    for megabytes in args.sizes:
        with tempfile.TemporaryDirectory() as folder:
            dump = Path(folder) / "Posts.xml"
            posts, size = generate(seed, megabytes, dump), dump.stat().st_size / 1e6
            programs = {"voicear": ["voicear_cli", "build", "--site", "generated", *args.flags.split()]}
            if megabytes <= args.peer_up_to:
                programs["lxml and BeautifulSoup"] = ["benchmarks.corpora_peer"]
            for name, (module, *arguments) in programs.items():
                out = Path(folder) / module
                command = [sys.executable, "-m", module, *arguments, "--out", str(out), str(dump)]
                seconds, cpu, memory = measure(command)
                rows = sum(pq.read_metadata(file).num_rows for file in out.rglob("*.parquet"))
                figures = f"{rows:,} | {seconds:.1f} | {size / seconds:.1f} | {cpu:.1f} | {memory:,.0f}"
                print(f"| {size:,.0f} | {posts:,} | {name} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
