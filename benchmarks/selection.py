"""Choose the floors of selection on validation data: `python -m benchmarks.selection SOURCE...`."""

import argparse
from itertools import product
from pathlib import Path
from unittest.mock import patch

from voicear_datasets.ar import load_ar
from voicear_datasets.metrics.uncertainty import mean
from voicear_io.markdown import table
from voicear_models import Reformulator, selection
from voicear_trainers.evaluation.reformulation import measure, score_rows

FLOORS = {"SUMMARY_FLOOR": (0.3, 0.4), "BEST_FLOOR": (0.03, 0.05, 0.08), "GAP": (1, 3), "FLAWED": (0.5, 1)}
METRICS = ("best_spoken", "spoken_words", "spoken_reference_f1")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sources", nargs="+")
    parser.add_argument("--model")
    args = parser.parse_args()
    scorer = Reformulator.from_pretrained(args.model).scorer
    for source in args.sources:
        rows = load_ar(source, "validation").to_list()
        scores, lines = score_rows(scorer, rows), []
        for point in product(*FLOORS.values()):
            with patch.multiple(selection, **dict(zip(FLOORS, point, strict=True))):
                values = measure(rows, scores, rouge=False)
            lines.append([*point, *(float(mean(values[metric])) for metric in METRICS)])
        print(f"{Path(source).name}, {len(rows)} answers\n\n{table([*FLOORS, *METRICS], lines)}\n")


if __name__ == "__main__":
    main()
