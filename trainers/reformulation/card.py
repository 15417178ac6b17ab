"""The record of a run, and the model card that is generated from it."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from voicear_datasets.row import Row
from voicear_io.markdown import table
from voicear_models.reformulating.baselines import BASELINES
from voicear_models.reformulating.configuration import TASK
from voicear_models.reformulating.usage import HEADING, usage
from voicear_models.runtime.checkpoint import PROCESSOR_FILE, RUN_FILE, read_config
from voicear_trainers.cards import public_name, write_card
from voicear_trainers.recipe import PAPER_ENCODER
from voicear_trainers.reformulation.assembly import READING
from voicear_trainers.reformulation.recipe import Recipe

SOURCES = ("init_from", "encoder", "word_vectors", "sentence_encoder")
UNREPORTED = {"out", "overwrite", "grid", "save_steps", "log_with"}
# These follow the selection rule of the installed voicear, so they are not facts about the weights.
OF_SELECTION = {"best_spoken", "spoken_words", "spoken_reference_f1", "best_reference_f1"}
LABELLERS = {"model": "model-labelled", "people": "labelled by people", None: "not stated"}
CREDITS = {
    "lfqa_summary": "lfqa_summary (ELI5, WebGPT, NQ) and its labels are by Potluri, Xu and Choi, ACL 2023.",
    "sosum": "SOSum and its labels are by Kou, Chen and Zhang, MSR 2022.",
}

LIMITS = """- English only.
- Extractive: it chooses among the answer's own sentences, and does not check that they are true.
- It learns its labellers' taste. Labels that a model made are not evidence of agreement with people.
- The figures above come from the answers on which the run was stopped and chosen, so they are optimistic.
- What the model reads out stays under its author's licence."""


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


def used_settings(run: dict[str, Any], folder: Path) -> dict[str, Any]:
    """The settings that had an effect. Where the checkpoint and the recipe differ, as in fine-tuning, the former's."""
    settings, config = dict(run["settings"]), read_config(folder)
    stored = json.loads((folder / PROCESSOR_FILE).read_bytes()) if (folder / PROCESSOR_FILE).exists() else {}
    system, tuned = settings["system"], settings.get("init_from")
    vectors = None if tuned else settings["word_vectors"] or settings["encoder"] or PAPER_ENCODER
    encoder = config.get("encoder_name") and public_name(config["encoder_name"])
    features, reads = stored.get("feature_groups", []), stored.get("reads", "pairs")
    settings |= {name: stored.get(name) for name in READING if stored}
    settings["sentence_encoder"] = stored.get("sentence_encoder") and public_name(stored["sentence_encoder"])
    settings |= {"encoder": encoder, "features": features, "word_vectors": vectors, "reads": reads}
    learns, network = system not in BASELINES, system in ("sequence", "pointwise")
    needs = {
        "max_train task features seed head_lr": learns,
        "trees leaves": system == "lambdamart",
        "metric": network or len(run["searched"]) > 1,
        "weight_decay warmup epochs batch_size gradient_accumulation eval_steps patience": network,
        "encoder_lr encoder_dropout lora_rank frozen_layers mixed_precision reads prompt": encoder,
        "max_pair_tokens": encoder and reads == "pairs",
        "window_tokens": encoder and reads == "answer",
        "word_vectors": "word_embedding" in features,
        "mlp_layers": system == "pointwise",
        "head_size": system == "sequence" or (system == "pointwise" and settings["mlp_layers"]),
        "head_dropout": system == "sequence" or encoder,
        "trait_weight": config.get("trait_weight"),
        "listwise_weight": network and settings["task"] != "multi",
    }
    unused = {name for names, used in needs.items() if not used for name in names.split()}
    return {name: value for name, value in settings.items() if name not in unused and value not in (None, [])}


def _sites(data: list[list[Any]]) -> str:
    sites = [[site, LABELLERS.get(labeller, labeller), *counts] for site, labeller, *counts in data]
    return table(["Site", "Labels", "Training answers", "Validation answers"], sites)


def _data(run: dict[str, Any]) -> str:
    parts, sources = [_sites(run["data"])], list(run["settings"]["data"])
    for earlier in reversed(run.get("inherited", [])):
        if earlier["sources"] is None:
            parts.append(f"It also inherits what `{earlier['model']}` learned, of which there is no record.")
        else:
            learned = f"It also inherits what `{earlier['model']}` learned from {', '.join(earlier['sources'])}:"
            parts += [learned, _sites(earlier["data"])]
            sources += earlier["sources"]
    return "\n\n".join([*parts, *(credit for source, credit in CREDITS.items() if source in sources)])


def write_model_card(folder: Path, name: str, encoder: str | None = None) -> None:
    """`encoder` is where the base's licence is found, if that is a folder, of which the config has only the name."""
    run, config = json.loads((folder / RUN_FILE).read_text()), read_config(folder)
    settings = used_settings(run, folder)
    metrics = {metric: value for metric, value in run["validation"].items() if metric not in OF_SELECTION}
    start = {f"Before fine-tuning (`{settings['init_from']}`)": run["start"]} if run.get("start") else {}
    systems = {"This model": metrics, **start, "Lead": run["lead"]}
    results = [[metric, *(values.get(metric, "") for values in systems.values())] for metric in metrics]
    sections = {
        HEADING: usage(folder, name),
        "Data": _data(run),
        "Validation": table(["Metric", *systems], results),
        "Settings": table(["Setting", "Value"], settings.items()),
    }
    if len(run["searched"]) > 1:
        sections["Grid search"] = table(list(run["searched"][0]), [list(point.values()) for point in run["searched"]])
    write_card(
        folder,
        name=name,
        summary=f"A `{config['model_type']}` model of voicear. It scores the sentences of a community answer, so that "
        "a voice assistant can read out only the point (answer reformulation, Filice, Cohen and Carmel 2020).",
        sections=sections | {"Limits": LIMITS},
        task=TASK,
        dataset="-".join(settings["data"]),
        split="validation",
        metrics=metrics,
        base_model=encoder or settings.get("encoder"),
        library_name="voicear",
    )
