"""Show that `voicear reformulate --input` takes constant memory and linear time.

Lead is the model, so that the reading and writing are not hidden behind an encoder.

    python -m benchmarks.rows data/labelled/stackexchange.jsonl.gz
"""

import argparse
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

import psutil
import pyarrow as pa
import pyarrow.csv
import pyarrow.parquet

from voicear_io.tables import read_rows

WRITERS = {"csv": pyarrow.csv.write_csv, "parquet": pyarrow.parquet.write_table}


def measure(path: Path) -> tuple[float, float]:
    """Processor seconds and peak megabytes of rewriting the file in place."""
    options = ["--model", "lead", "--input", path, "--output", path]
    process = psutil.Popen([sys.executable, "-m", "voicear_cli", "reformulate", *options])
    seconds = peak = 0.0
    while process.poll() is None:
        seconds, peak = sum(process.cpu_times()[:2]), max(peak, process.memory_info().rss / 1e6)
        time.sleep(0.02)
    if process.returncode:
        sys.exit(f"reformulate failed on {path.name}")
    return seconds, peak


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", help="a file with question and answer columns")
    parser.add_argument("--sizes", type=int, nargs="+", default=[3_360, 16_800])
    args = parser.parse_args()
    rows = [row.values for row in read_rows(args.rows, ["question", "answer"]).checked()]
    print("| Format | Rows | CPU seconds | Rows per CPU second | Peak memory, MB |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for suffix, write in WRITERS.items():
            for size in args.sizes:
                path = Path(folder, f"rows.{suffix}")
                write(pa.Table.from_pylist(list(islice(cycle(rows), size))), path)
                seconds, peak = measure(path)
                print(f"| {suffix} | {size:,} | {seconds:.1f} | {size / seconds:,.0f} | {peak:.0f} |", flush=True)


if __name__ == "__main__":
    main()
