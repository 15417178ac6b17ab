"""Compare retrievers on built corpora: tables 3 and 4 of Hazem et al. 2018, and the duplicates that users marked."""

import json
import os
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from tqdm import tqdm

from voicear_datasets.metrics.ranks import retrieval_metrics
from voicear_datasets.metrics.uncertainty import bootstrap_interval, mean_of_each
from voicear_io.atomic import replacing
from voicear_io.markdown import table
from voicear_models.asking.matching.matcher import Matcher
from voicear_models.asking.matching.reranking import Reranked
from voicear_models.retrieval.base import Search
from voicear_models.retrieval.retriever import Retriever
from voicear_text.errors import VoicearError
from voicear_trainers.cards import public_name
from voicear_trainers.retrieval.tasks import TASKS, Query, Task, load_tasks

QUERIES_AT_ONCE = 256  # Their scores against the whole site are held in memory.
TITLES = {
    "qq": "Q/Q: a title finds its own body (the paper's table 3)",
    "qa": "Q/A: a title finds its top-scored answer (the paper's table 4)",
    "duplicates": "Duplicates: a title finds the question that users said it repeats",
}


def measure(search: Search, queries: Sequence[Query]) -> dict[str, float]:
    """MAP with its 95% bootstrap interval, and accuracy at k."""
    values = []
    for start in range(0, len(queries), QUERIES_AT_ONCE):
        batch = queries[start : start + QUERIES_AT_ONCE]
        for query, scores in zip(batch, search([query.text for query in batch]), strict=True):
            if query.itself is not None:
                scores[query.itself] = -np.inf
            values.append(retrieval_metrics(scores, query.relevant))
    low, high = bootstrap_interval([value["map"] for value in values]).tolist()
    return mean_of_each(values) | {"map_low": low, "map_high": high}


def run_evaluation(
    data: str,
    models: Sequence[str],
    tasks: Sequence[str] = TASKS,
    sites: Sequence[str] | None = None,
    splits: Sequence[str] = ("validation", "test"),
    since: str | None = None,
    rerank: bool = False,
) -> dict[str, Any]:
    """Score each system on each site. SentEmb and MappSent, given by name, are first trained on that site.

    With `rerank`, the last system is scored once more, with its best documents reordered by `ask`'s matcher.
    """
    systems = {"+".join(map(public_name, name.split("+"))): Retriever.from_pretrained(name) for name in models}
    if len(systems) < len(set(models)):
        raise VoicearError("two of the systems have folders of the same name; rename one")
    if rerank:
        label, last = list(systems.items())[-1]
        systems[f"{label}, reranked"] = Retriever(Reranked(last.system, Matcher.from_pretrained()))
    results = []
    for task in (progress := tqdm(load_tasks(data, tasks, sites), unit=" tasks", disable=None, leave=False)):
        progress.set_description(f"{task.site} {task.name}")
        asked = {split: queries for split in splits if (queries := task.asked(split, since))}
        if asked:
            scores = {label: _scores(system, task, asked) for label, system in systems.items()}
            sizes = {"candidates": len(task.documents), "queries": {split: len(asked[split]) for split in asked}}
            results.append({"task": task.name, "site": task.site, **sizes, "systems": scores})
    if not results:
        raise VoicearError(f"{data} has no queries in {' or '.join(splits)}" + (f" from {since} on" if since else ""))
    return {"data": public_name(data), "splits": list(splits), "since": since, "results": results}


def _scores(system: Retriever, task: Task, asked: Mapping[str, Sequence[Query]]) -> dict[str, dict[str, float]]:
    """Empty when the site is too small to train on: that should not cost the other sites their rows."""
    try:
        fitted = system.fit(task.pairs(), task.documents)
    except VoicearError:
        return {}
    search = fitted.index(task.documents)
    return {split: measure(search, queries) for split, queries in asked.items()}


def to_markdown(evaluation: Mapping[str, Any], metric: str = "map") -> str:
    return "\n\n".join(_paragraphs(evaluation, metric)) + "\n"


def _paragraphs(evaluation: Mapping[str, Any], metric: str) -> Iterator[str]:
    splits = evaluation["splits"]
    yield "# Retrieval"
    notes = [f"Each cell is {metric.replace('map', 'MAP').replace('_', ' ')} in percent, for {' / '.join(splits)}."]
    notes.append("The candidates are the whole site, and ties count against the system.")
    if evaluation["since"]:
        notes.append(f"Only questions from {evaluation['since']} on are asked.")
    if {"train", "all"} & set(splits):
        notes.append("Training queries are among them, which flatters any system that was trained on this corpus.")
    yield " ".join(notes)
    for name, title in TITLES.items():
        if results := [result for result in evaluation["results"] if result["task"] == name]:
            yield f"## {title}"
            header = ["Site", "Candidates", "Queries", *results[0]["systems"]]
            yield table(header, [list(_row(result, splits, metric)) for result in results])


def _row(result: Mapping[str, Any], splits: Sequence[str], metric: str) -> Iterator[str]:
    yield from (result["site"], f"{result['candidates']:,}")
    yield " / ".join(f"{result['queries'].get(split, 0):,}" for split in splits)
    for scores in result["systems"].values():
        yield " / ".join(f"{100 * scores[split][metric]:.1f}" if split in scores else "–" for split in splits)


def write_results(evaluation: Mapping[str, Any], folder: str | os.PathLike[str], metric: str = "map") -> None:
    """Write retrieval.json and .md. Whatever else the folder holds is left alone."""
    with replacing(Path(folder, "retrieval.json")) as draft:
        draft.write_text(json.dumps(evaluation, indent=1) + "\n")
    with replacing(Path(folder, "retrieval.md")) as draft:
        draft.write_text(to_markdown(evaluation, metric), "utf-8")
