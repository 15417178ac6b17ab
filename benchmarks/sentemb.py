"""What SentEmb's figure owes to each choice that Hazem et al. 2018 leave open, and whether any of it is a leak.

`python -m benchmarks.sentemb DATA --site cooking`, where DATA is a build with the Q/Q corpus. Each skip-gram training
takes a minute or two on one core there, and is cached.
"""

import argparse
from collections.abc import Collection, Iterator
from dataclasses import replace

import numpy as np

from voicear_io.markdown import table
from voicear_models.retrieval.sentemb import MappSent, SentEmb
from voicear_models.retrieval.word2vec import Architecture, Word2Vec
from voicear_trainers.retrieval.evaluation import measure
from voicear_trainers.retrieval.tasks import Task, load_tasks


def train(
    task: Task, unseen: Collection[str] = (), architecture: Architecture = "skipgram", **changes: int
) -> Word2Vec:
    """As `SentEmb.fit` does, less the bodies of the `unseen` splits."""
    bodies = [task.documents[query.relevant[0]] for query in task.queries if query.split not in unseen]
    return Word2Vec.train([*(title for title, _ in task.pairs()), *bodies], SentEmb.dimension, architecture, **changes)


def without_giveaways(task: Task) -> Task:
    """Drop each held-out title that stands word for word in its body, or is a training title too."""
    trained = {title.casefold() for title, _ in task.pairs()}
    fair = [
        query
        for query in task.queries
        if query.split == "train"
        or not (
            query.text.casefold() in trained
            or query.text.casefold().rstrip("?") in task.documents[query.relevant[0]].casefold()
        )
    ]
    return replace(task, queries=fair)


def variants(task: Task) -> Iterator[tuple[str, Word2Vec, Task]]:
    masked = replace(task, queries=[q if q.split == "train" else replace(q, text="") for q in task.queries])
    ours, fair = SentEmb().fit(masked.pairs(), masked.documents).words, without_giveaways(task)
    assert ours
    paper = train(task, ["validation", "test"])
    noise = np.random.default_rng(0).standard_normal(ours.vectors.shape, np.float32)
    yield "voicear's: training titles and all bodies (held-out titles are blanked first)", ours, task
    yield f"the same, not asking {len(task.queries) - len(fair.queries)} titles that are given away", ours, fair
    known = {word: row for word, row in ours.rows.items() if word in paper.rows}
    yield "the same, with only the words that the training split has", replace(ours, rows=known), task
    yield "without the test bodies", train(task, ["test"]), task
    yield "without the validation and test bodies", paper, task
    yield "the same, with gensim's least count of 5", train(task, ["validation", "test"], min_count=5), task
    yield "voicear's, as CBOW", train(task, architecture="cbow"), task
    yield "random, so that only shared words count", replace(ours, vectors=noise), task


def cell(system: SentEmb, task: Task) -> str:
    search = system.fit(task.pairs(), task.documents).index(task.documents)
    return " / ".join(f"{100 * measure(search, task.asked(split))['map']:.1f}" for split in ("validation", "test"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data")
    parser.add_argument("--site", default="cooking")
    args = parser.parse_args()

    (task,) = load_tasks(args.data, ["qq"], [args.site])
    rows = [
        [summary, cell(SentEmb(words=words), asked), cell(MappSent(words=words), asked)]
        for summary, words, asked in variants(task)
    ]
    print(table(["Word vectors", "SentEmb, MAP on validation / test", "MappSent"], rows))


if __name__ == "__main__":
    main()
