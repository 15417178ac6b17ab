"""Turn spoken edits into summary labels: python -m voicear_datasets.ar.edits FILE OUT.jsonl"""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path

from voicear_datasets.row import Row
from voicear_io.atomic import replacing
from voicear_io.tables import read_rows
from voicear_text import split_units
from voicear_text.overlap import locate
from voicear_text.reading.sentences import split_sentences

KEPT = ("site", "question_id", "answer_id", "split")


def summary_rows(path: Path, labelled_by: str) -> Iterator[Row]:
    """An `edit` is the answer with words deleted. The units that its sentences come from are the summary."""
    for row in read_rows(path, required=("question", "answer", "edit"), optional=KEPT).checked():
        post = dict(row.values)
        units = split_units(post["answer"])
        if summary := sorted(set(locate(split_sentences(post.pop("edit") or ""), units)) - {None}):  # type: ignore[type-var]
            origin = {"labelled_by": labelled_by, "label_set": "edits"}
            yield post | origin | {"sentences": [unit.source for unit in units], "summary": summary}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="a table with question, answer and edit")
    parser.add_argument("out", type=Path)
    parser.add_argument("--labelled-by", default="model")
    args = parser.parse_args()
    with replacing(args.out) as draft:
        draft.write_text("".join(json.dumps(row) + "\n" for row in summary_rows(args.file, args.labelled_by)))
