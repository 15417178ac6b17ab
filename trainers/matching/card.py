"""A matcher's model card, from the records in its folder."""

import json
from pathlib import Path

from voicear_io.markdown import table
from voicear_models.asking.matching.signs import JUDGES
from voicear_models.runtime.checkpoint import RUN_FILE, read_config
from voicear_trainers.cards import write_card

SUMMARY = """\
The matcher of voicear's `ask`. One judge reads a spoken question with a thread's \
title, another reads it with a passage of an answer, and a logistic regression turns their verdicts and the likeness \
of the words into a probability."""
USE = """\
```python
from voicear_models import Matcher

matcher = Matcher.from_pretrained()  # or this model's folder or Hub id
(judgement,) = matcher("does beer go off", [("Does beer expire?", ["It goes stale after a few months."])])
print(judgement.right, judgement.conflict)
```"""
LIMITS = """\
- It reads English only.
- The labels that voicear ships for it are model-written and model-labelled. They cover food, travel, money and phones \
best.
- Its probabilities hold for the candidates that voicear's search finds, and not for any two texts.
- It can take a close neighbour for the same question. Rules overrule it where a negation, a number, an opposite, an \
order or a named thing differs, but they go by the words, and miss some free wordings."""
MEANINGS = {"same": "the title asks the same", "answers": "the passage answers", "right": "either holds"}


def write_matcher_card(folder: Path, name: str) -> None:
    config, run = read_config(folder), json.loads((folder / RUN_FILE).read_bytes())
    encoders = [read_config(folder / judge)["encoder_name"] for judge in JUDGES]
    records = [json.loads((folder / judge / RUN_FILE).read_bytes()) for judge in JUDGES]
    rows = [["encoder", *encoders], ["training pairs", *(f"{record['examples']:,}" for record in records)]]
    rows += [[key, *(str(record["settings"][key]) for record in records)] for key in records[0]["settings"]]
    unseen = f" Nothing comes from {' or '.join(run['unseen'])}." if run["unseen"] else ""
    fitted = (
        f"The calibration was fitted on {run['pairs'].get('validation', 0):,} other pairs.{unseen} It is sure from "
        f"{config['min_confidence']}, and offers a question from {config['min_offer']}. Words are compared by "
        f"`{Path(config['encoder']).name}`. Each encoder's weights stay under its own licence."
    )
    metrics = run["metrics"]
    scores = [
        [meaning, f"{metrics[f'{key}_auc']:.3f}", f"{metrics[f'{key}_brier']:.3f}"]
        for key, meaning in MEANINGS.items()
        if f"{key}_auc" in metrics
    ]
    tested = f"On {run['pairs'].get('test', 0):,} test pairs, from the same sources as the training pairs."
    sections = {
        "Use": USE,
        "Training": f"{table(['Judge of', *JUDGES], rows)}\n\n{fitted}",
        "Results": f"{tested}\n\n{table(['The probability that', 'AUC', 'Brier score'], scores)}",
        "Limits": LIMITS,
    }
    about = {"task": "text-ranking", "dataset": "judged pairs", "split": "test", "base_model": encoders[0]}
    write_card(folder, name=name, summary=SUMMARY, sections=sections, metrics=metrics, **about)
