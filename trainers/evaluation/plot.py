"""Draw the main metric of each table: every system's mean and interval, against a line at Lead."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from voicear_text.errors import needs_extra
from voicear_trainers.evaluation.layout import LEAD, TABLES, UPPER_BOUND

with needs_extra("train"):
    from matplotlib.figure import Figure

BETTER, OTHER, REFERENCE = "#0b6fb8", "#333333", "#8a8a8a"


def draw(results: Mapping[str, Any], path: Path) -> None:
    tables = results["tables"]
    labels = list(next(iter(tables.values()))["systems"])
    figure = Figure(figsize=(1.5 + 3.6 * len(tables), 1.6 + 0.36 * len(labels)), layout="constrained")
    panels = figure.subplots(1, len(tables), sharex=True, sharey=True, squeeze=False)[0]
    for axes, (key, result) in zip(panels, tables.items(), strict=True):
        layout = TABLES[key]
        axes.axvline(result["systems"][LEAD][layout.plotted]["mean"], color=REFERENCE, linestyle=":", linewidth=1)
        for place, label in enumerate(labels):
            cell = result["systems"][label][layout.plotted]
            better = cell.get("beats_lead", False)
            colour = REFERENCE if label in (LEAD, UPPER_BOUND) else BETTER if better else OTHER
            axes.plot([cell["low"], cell["high"]], [place, place], color=colour)
            axes.plot(cell["mean"], place, "o", color=colour)
            axes.text(1.04, place, f"{cell['mean']:.3f}{'*' * better}", va="center", size=8, color=colour)
        axes.set_title(layout.title, size=10)
        axes.set(xlabel=layout.columns[layout.plotted], xlim=(0, 1.2), xticks=[0, 0.25, 0.5, 0.75, 1])
        axes.spines[["top", "right"]].set_visible(False)
    panels[0].set_yticks(range(len(labels)), labels, parse_math=False)
    panels[0].set_ylim(len(labels) - 0.4, -0.6)
    figure.suptitle(f"{results['data']}, {results['split']} split", parse_math=False)
    figure.supxlabel("Lines are 95% bootstrap intervals; * is better than Lead at p < 0.05.", size=8)
    figure.savefig(path, dpi=130)
