"""An evaluation's results as Markdown."""

from collections.abc import Iterator, Mapping
from typing import Any

from voicear_io.markdown import inert, table
from voicear_text import MAX_WORDS
from voicear_trainers.evaluation.layout import SIGNIFICANT, TABLES

LEGEND = (
    "Brackets hold 95% bootstrap intervals. A star marks a system that is better than Lead by a paired randomisation "
    f"test (two-sided, p < {SIGNIFICANT}). The upper bound scores each unit by its label."
)
SPOKEN = (
    f"A system that only ranks, such as Lead, fills the {MAX_WORDS} words; with no word limit it takes its top "
    "two units. In Words, fewer is better."
)


def to_markdown(results: Mapping[str, Any]) -> str:
    return "\n\n".join(_paragraphs(results)) + "\n"


def _paragraphs(results: Mapping[str, Any]) -> Iterator[str]:
    yield f"# Reformulation on the {results['split']} split"
    yield inert(" ".join([f"Data: {results['data']} ({', '.join(results['sites'])}).", *results["labels"]]))
    yield LEGEND
    for key, result in results["tables"].items():
        layout, systems = TABLES[key], result["systems"]
        yield f"## {layout.title}"
        note = {
            "single": "Those where one sentence is insufficient are left out." * results["enough_only"],
            "spoken": SPOKEN,
        }
        yield f"{result['answers']:,} answers. {note.get(key, '')}".strip()
        metrics = list(next(iter(systems.values())))
        rows = [[label, *(_cell(name, cells[name]) for name in metrics)] for label, cells in systems.items()]
        yield table(["System", *(layout.columns[name] for name in metrics)], rows)
        if paper := (results["published"] or {}).get(key):
            yield f"{paper['source']}. {results['published']['caveat']}"
            yield table(
                ["System", *paper["columns"]], [[label, *cells.split()] for label, cells in paper["rows"].items()]
            )


def _cell(metric: str, cell: Mapping[str, Any]) -> str:
    """ROUGE's intervals are in the JSON only, which keeps the tables readable."""
    digits = 1 if metric == "spoken_words" else 3
    text = f"{cell['mean']:.{digits}f}" + "*" * cell.get("beats_lead", False)
    return text if "rouge" in metric else f"{text} ({cell['low']:.{digits}f}–{cell['high']:.{digits}f})"
