"""A critic's model card, generated from the record of its run."""

import json
from pathlib import Path

from voicear_io.markdown import table
from voicear_models.runtime.checkpoint import RUN_FILE
from voicear_text.errors import install_command
from voicear_trainers.cards import write_card

USAGE = """```bash
{install}
```

```python
from voicear_models import Reformulator

question, answer = "Can I freeze rice?", "<p>Good question!</p><p>Yes, for a month.</p>"
print(Reformulator.from_pretrained({arguments})(question, answer).verdict)
```"""
LEGEND = (
    "`auc` tells replies with a verdict from those without. `chosen` is the rate among the replies that the critic "
    "picks from each answer's judged ones, `glanced` the same from features alone, and `any` that among all of them."
)
LIMITS = """- English only.
- It predicts its judges' verdicts. The verdicts that ship with voicear are model-judged, and are no evidence of
  agreement with people.
- It reads only the start of what a reply leaves out, and cannot tell whether an answer is true.
- The figures above come from the answers on which the run was stopped and chosen, so they are optimistic."""
OF_ENCODERS = {"encoder_lr", "encoder_dropout", "lora_rank", "frozen_layers", "left_out_tokens", "shortlist"}


def write_critic_card(folder: Path, name: str, inside: str | None = None) -> None:
    """`inside` names the model that loads this critic as its own."""
    runs = [run := json.loads((folder / RUN_FILE).read_bytes())]
    while runs[0]["earlier"]:
        runs.insert(0, runs[0]["earlier"])
    data = [
        [
            number,
            ", ".join(one["settings"]["data"]),
            len(one["data"]),
            *(sum(site[at] for site in one["data"]) for at in (1, 2)),
        ]
        for number, one in enumerate(runs, 1)
    ]
    settings = run["settings"]
    used = [
        [key, value]
        for key, value in settings.items()
        if value not in (None, []) and (settings["encoder"] or key not in OF_ENCODERS)
    ]
    arguments = f'"{inside}"' if inside else f'"{settings["scorer"]}", critic="{name}"'
    write_card(
        folder,
        name=name,
        summary="A `voicear-critic` model. It hears a short spoken reply that was made from a community answer, and "
        "predicts whether a listener finds that it answers the question, is clean, and misleads.",
        sections={
            "Use": USAGE.format(install=install_command(), arguments=arguments),
            "Data": table(["Run", "Sources", "Sites", "Training replies", "Validation replies"], data),
            "Validation": f"{LEGEND}\n\n{table(['Metric', 'Value'], run['validation'].items())}",
            "Settings": table(["Setting", "Value"], used),
            "Limits": LIMITS,
        },
        task="reply-criticism",
        dataset="-".join(settings["data"]),
        split="validation",
        metrics=run["validation"],
        base_model=settings["encoder"],
        library_name="voicear",
    )
