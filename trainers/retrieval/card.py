"""The record of a retriever's run, and its model card."""

import json
from collections.abc import Mapping
from pathlib import Path

from voicear_datasets.metrics.uncertainty import mean_of_each
from voicear_io.markdown import table
from voicear_trainers.cards import public_name, write_card
from voicear_trainers.retrieval.recipe import RetrieverRecipe

RUN_FILE = "voicear_retriever.json"
METRICS = ("map", "accuracy_at_1", "accuracy_at_5", "accuracy_at_10")

Scores = dict[str, dict[str, float]]  # By task, then by metric.

WORD_SETTINGS = ["architecture", "dimension"]
# For each system: what it is, and the settings that bear on it.
SYSTEMS = {
    "sentemb": ("SentEmb (Hazem et al. 2018): the cosine between sums of word vectors", WORD_SETTINGS),
    "mappsent": ("MappSent (Hazem et al. 2018): SentEmb with an orthogonal mapping of the question", WORD_SETTINGS),
    "bm25": ("BM25 over stemmed words", []),
    "fusion": ("BM25 fused with a sentence encoder", ["encoder"]),
    "encoder": (
        "A sentence encoder, fine-tuned with in-batch negatives",
        ["encoder", "encoder_lr", "warmup", "epochs", "batch_size", "mixed_precision", "seed"],
    ),
}
USAGE = """```python
from voicear_models import Retriever

scores = Retriever.from_pretrained("{name}").index(documents)(questions)
```"""
LIMITS = """- English only.
- A title and its own body or answer share an author's words, so real questions are harder than these figures suggest.
- The `all-*` encoders were pretrained on Stack Exchange posts, which flatters them on older questions.
- The training posts stay under their authors' licence, which for Stack Exchange is CC BY-SA."""


def write_run(
    folder: Path, recipe: RetrieverRecipe, fingerprint: str, pairs: int, scores: Mapping[str, Scores]
) -> None:
    """`scores` holds the validation results of this model, then of any to compare it with."""
    summary, names = SYSTEMS[recipe.system]
    data = ", ".join(map(public_name, recipe.data))
    settings = {"system": recipe.system, "data": data, "training pairs": pairs}
    settings |= {name: public_name(recipe.encoder) if name == "encoder" else getattr(recipe, name) for name in names}
    record = {"format_version": 1, "fingerprint": fingerprint, "settings": settings, "validation": scores}
    (folder / RUN_FILE).write_text(json.dumps(record, indent=2) + "\n")

    rows = [
        [task, system, *(values[metric] for metric in METRICS)]
        for system, tasks in scores.items()
        for task, values in tasks.items()
    ]
    means = mean_of_each(list(next(iter(scores.values())).values()))
    write_card(
        folder,
        name=folder.name,
        summary=f"{summary}. It finds the posts that go with a question, and was made with voicear.",
        sections={
            "Use": USAGE.format(name=folder.name),
            "Validation": "The candidates are the whole site.\n\n" + table(["Task", "System", *METRICS], rows),
            "Settings": table(["Setting", "Value"], list(settings.items())),
            "Limits": LIMITS,
        },
        task="sentence-similarity",
        dataset=data,
        split="validation",
        metrics={metric: means[metric] for metric in METRICS},
        base_model=recipe.encoder if "encoder" in names else None,
    )
