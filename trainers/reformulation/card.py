"""The record of a run, and the model card that is generated from it."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from voicear_datasets.row import Row
from voicear_io.markdown import table
from voicear_models.runtime.checkpoint import PROCESSOR_FILE, read_config
from voicear_trainers.cards import public_name, write_card
from voicear_trainers.reformulation.recipe import Recipe
from voicear_trainers.runs import RUN_FILE

SOURCES = ("init_from", "encoder", "word_vectors", "sentence_encoder")
UNREPORTED = {"out", "overwrite", "grid", "save_steps", "log_with"}
# These follow the selection rule of the installed voicear, so they are not facts about the weights.
OF_SELECTION = {"best_spoken", "spoken_words", "spoken_reference_f1", "best_reference_f1"}
LABELLERS = {"model": "model-labelled", "people": "labelled by people", None: "not stated"}
CREDITS = {
    "lfqa_summary": "lfqa_summary (ELI5, WebGPT, NQ) and its labels are by Potluri, Xu and Choi, ACL 2023.",
    "sosum": "SOSum and its labels are by Kou, Chen and Zhang, MSR 2022.",
}

USAGE = """```python
from voicear_models import Reformulator

Reformulator.from_pretrained(checkpoint)(question, answer).text  # this repository's id, or its folder
```"""
LIMITS = """- English only.
- Extractive: it chooses among the answer's own sentences, and does not check that they are true.
- It learns its labellers' taste. Labels that a model made are not evidence of agreement with people.
- The figures above come from the answers on which the run was stopped and chosen, so they are optimistic.
- The licence above is that of the weights. What the model reads out stays under its author's licence."""


def describe_run(
    recipe: Recipe,
    train: Sequence[Row],
    validation: Sequence[Row],
    metrics: dict[str, float],
    lead: dict[str, float],
    searched: list[dict[str, Any]],
) -> dict[str, Any]:
    settings = {name: value for name, value in asdict(recipe).items() if name not in UNREPORTED}
    settings |= {name: public_name(settings[name]) for name in SOURCES if settings[name]}
    settings["data"] = [public_name(source) for source in recipe.data]
    counts = [Counter((row["site"], row["labelled_by"]) for row in rows) for rows in (train, validation)]
    data = [[*key, counts[0][key], counts[1][key]] for key in sorted({*counts[0], *counts[1]}, key=str)]
    return {"settings": settings, "data": data, "validation": metrics, "lead": lead, "searched": searched}


def write_model_card(folder: Path, name: str) -> None:
    run, config = json.loads((folder / RUN_FILE).read_text()), read_config(folder)
    settings = run["settings"]
    if (folder / PROCESSOR_FILE).exists():  # A checkpoint that was fine-tuned overrides the recipe.
        stored = json.loads((folder / PROCESSOR_FILE).read_text())
        settings |= {"features": stored["feature_groups"], "max_pair_tokens": stored["max_pair_tokens"]}
    base = config.get("encoder_name") and public_name(config["encoder_name"])
    settings["encoder"] = base
    sites = [[site, LABELLERS.get(labeller, labeller), *counts] for site, labeller, *counts in run["data"]]
    data = table(["Site", "Labels", "Training answers", "Validation answers"], sites)
    credits = [credit for source, credit in CREDITS.items() if source in settings["data"]]
    metrics = {metric: value for metric, value in run["validation"].items() if metric not in OF_SELECTION}
    results = [[metric, value, run["lead"][metric]] for metric, value in metrics.items()]
    sections = {
        "Use": USAGE,
        "Data": "\n\n".join([data, *credits]),
        "Validation": table(["Metric", "This model", "Lead"], results),
        "Settings": table(
            ["Setting", "Value"], [[key, value] for key, value in settings.items() if value not in (None, [])]
        ),
    }
    if len(run["searched"]) > 1:
        sections["Grid search"] = table(list(run["searched"][0]), [list(point.values()) for point in run["searched"]])
    write_card(
        folder,
        name=name,
        summary=f"A `{config['model_type']}` model of voicear. It scores the sentences of a community answer, so that "
        "a voice assistant can read out only the point (answer reformulation, Filice, Cohen and Carmel 2020).",
        sections=sections | {"Limits": LIMITS},
        task="answer-reformulation",
        dataset="-".join(settings["data"]),
        split="validation",
        metrics=metrics,
        base_model=base,
        library_name="voicear",
    )
