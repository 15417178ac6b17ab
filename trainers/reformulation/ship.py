"""Make a trained checkpoint the default model: `python -m voicear_trainers.reformulation.ship runs/default`."""

import argparse
import json
import shutil
from pathlib import Path

from voicear_models.adapter import pack
from voicear_models.checkpoint import DEFAULT_MODEL
from voicear_text.atomic import replacing
from voicear_trainers.reformulation.card import RUN_FILE, write_model_card


def ship(checkpoint: Path, target: Path, cards: Path) -> None:
    with replacing(target) as draft:
        draft.mkdir()
        pack(checkpoint, draft, rank=json.loads((checkpoint / RUN_FILE).read_text())["settings"]["lora_rank"])
        shutil.copyfile(checkpoint / RUN_FILE, draft / RUN_FILE)
        write_model_card(draft, "default")
    shutil.copyfile(target / "README.md", cards / "default.md")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkpoint", type=Path)
    ship(parser.parse_args().checkpoint, DEFAULT_MODEL, Path("model_cards"))
