"""Spoken questions, each with an answer that a search found for it: python -m voicear_datasets.matching.asked DATA

Many do not answer. A scorer and a critic that learn from these can tell `ask` when a reply misses the question.
"""

import argparse
import json
import random
from collections.abc import Collection, Iterator
from pathlib import Path

from voicear_datasets.matching.pairs import NO, shipped_rows
from voicear_datasets.matching.posts import Posts
from voicear_datasets.row import Row
from voicear_datasets.splits import split_of


def _picks(unseen: Collection[str]) -> Iterator[tuple[str, str, str, str]]:
    """Of the search's candidates, the first that serves the question at all, and the first that does not."""
    for row in shipped_rows("judged", unseen):
        read = [found for found in row["candidates"] if "answer" in found]
        for serves in (True, False):
            if found := next((one for one in read if (max(one["same"], one["answers"]) > NO) == serves), None):
                yield row["question"], row["source"], found["id"], found["answer"]
    for row in shipped_rows("written", unseen):
        asked = (row["same"][0], row["near_spoken"], row["near_spoken"], row["passage_answers"])
        if question := random.Random(row["id"]).choice(asked):
            yield question, row["source"], row["id"], row["answer"]


def asked_rows(folder: Path, unseen: Collection[str]) -> Iterator[Row]:
    posts = Posts(folder)
    for question, source, thread, answer in _picks(unseen):
        if (post := posts.of(source).get(thread)) and post.answers[answer].strip():
            written = f"{question[0].upper()}{question[1:].rstrip('?')}?"
            split = split_of("question", question)
            yield {"site": "asked", "question": written, "answer": post.answers[answer], "split": split}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of posts that posts.py describes")
    parser.add_argument("--unseen", nargs="*", default=["beer", "vegetarianism"], help="sources to leave out")
    args = parser.parse_args()
    for asked in asked_rows(args.data, args.unseen):
        print(json.dumps(asked))
