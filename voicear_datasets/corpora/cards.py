"""A corpus's dataset card, made from its sites' records. It quotes no post."""

from collections import Counter
from collections.abc import Sequence
from importlib.resources import files
from typing import Any

from voicear_datasets.corpora.records import SiteRecord
from voicear_datasets.corpora.statistics import BIN_ENDS, NO_LICENCE
from voicear_datasets.splits import SPLITS
from voicear_io.markdown import table

_TITLES = {
    "qq": "Stack Exchange question to question (Q/Q)",
    "qa": "Stack Exchange question to answer (Q/A)",
    "ar": "Stack Exchange answer reformulation (AR)",
}
_TASKS = {"qq": "sentence-similarity", "qa": "question-answering", "ar": "summarization"}
_HUB_LICENCES = {f"CC BY-SA {version}": f"cc-by-sa-{version}" for version in ("3.0", "4.0")}
_BAR_WIDTH = 40


def card_metadata(corpus: str, records: Sequence[SiteRecord]) -> dict[str, Any]:
    """The Hub's fields. It has no tag for CC BY-SA 2.5, nor for the licence without a version: those are "cc"."""
    return {
        "pretty_name": _TITLES[corpus],
        "license": sorted(set(map(_hub_licence, _licences(records)))),
        "task_categories": [_TASKS[corpus]],
        "tags": ["stack-exchange", "voicear"],
    }


def card_text(corpus: str, records: Sequence[SiteRecord]) -> str:
    """The card's Markdown."""
    templates = files(__package__) / "templates"
    return (
        (templates / "card.md")
        .read_text(encoding="utf-8")
        .format(
            title=_TITLES[corpus],
            corpus=corpus,
            site=records[0].site if records else "SITE",
            description=(templates / f"{corpus}.md").read_text(encoding="utf-8").strip(),
            configs=_configs(records),
            statistics=_ar_statistics(records) if corpus == "ar" else _pair_statistics(corpus, records),
            histogram=_histogram(_total(records)),
            making=_making(records),
            licences=table(["Licence", "Rows"], sorted(_licences(records).items())),
        )
    )


def _hub_licence(name: str) -> str:
    return "unknown" if name == NO_LICENCE else _HUB_LICENCES.get(name, "cc" if name.startswith("CC ") else "other")


def _configs(records: Sequence[SiteRecord]) -> str:
    sizes = {config: splits for record in records for config, splits in record.sizes.items()}
    splits = list(dict.fromkeys([*SPLITS, *(split for rows in sizes.values() for split in rows)]))
    return table(["Config", *splits], ([name, *(rows.get(s, "") for s in splits)] for name, rows in sizes.items()))


def _pair_statistics(corpus: str, records: Sequence[SiteRecord]) -> str:
    """Tables 1 and 2 of Hazem et al. as one."""
    text = "body" if corpus == "qq" else "answer"
    header = ["Site", "Words", "All questions", "Kept", "Test", "Mean title", f"Mean {text}", f"Mean title / {text}"]
    rows = [
        [
            record.site,
            record.sums["title words"] + record.sums["text words"],
            record.sums["questions"],
            record.sums["rows"],
            record.sizes.get(record.site, {}).get("test", 0),
            *_means(record.sums, "rows", "title words", "text words"),
            record.sums["ratio millionths"] / 1e6 / record.sums["rows"],
        ]
        for record in records
        if record.sums["rows"]
    ]
    return f"After tables 1 and 2 of the paper. Lengths are in words between spaces.\n\n{table(header, rows, '.2f')}"


def _ar_statistics(records: Sequence[SiteRecord]) -> str:
    """Table 1 of Filice et al."""
    named = [(record.site, record.sums) for record in records] + [("Total", _total(records))]
    means = ("labelled units", "labelled words", "summary units", "summary words")
    rows = [[name, sums["labelled"], *_means(sums, "labelled", *means)] for name, sums in named if sums["labelled"]]
    if not rows:
        return "No answer is labelled."
    header = ["Site", "Answers", "Mean units", "Mean words", "Mean summary units", "Mean summary words"]
    return f"After table 1 of the paper: the labelled answers to clear questions.\n\n{table(header, rows, '.2f')}"


def _histogram(sums: Counter[str]) -> str:
    names = [f"{start + 1} to {end}" for start, end in zip((0, *BIN_ENDS), BIN_ENDS, strict=False)]
    heights = {name: sums[f"bin {number}"] for number, name in enumerate([*names, f"over {BIN_ENDS[-1]}"])}
    tallest = max(*heights.values(), 1)
    bars = (f"{name:>11} {rows:>9,} {'█' * round(_BAR_WIDTH * rows / tallest)}" for name, rows in heights.items())
    return "\n".join([f"{'words':>11} {'rows':>9}", *(bar.rstrip() for bar in bars)])


def _making(records: Sequence[SiteRecord]) -> str:
    rows = [
        [
            record.site,
            ", ".join(f"{name} = {value}" for name, value in record.settings.items()),
            " ".join([*record.notes, "; ".join(f"{n:,} {reason}" for reason, n in sorted(record.counts.items()))]),
        ]
        for record in records
    ]
    return table(["Site", "Settings", "Outcome"], rows)


def _total(records: Sequence[SiteRecord]) -> Counter[str]:
    return sum((record.sums for record in records), Counter())


def _means(sums: Counter[str], count: str, *totals: str) -> list[float]:
    return [sums[total] / sums[count] for total in totals]


def _licences(records: Sequence[SiteRecord]) -> dict[str, int]:
    sums = _total(records)
    return {name.removeprefix("licence "): rows for name, rows in sums.items() if name.startswith("licence ")}
