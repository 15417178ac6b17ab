"""Make a trained checkpoint the default model: `python -m voicear_trainers.reformulation.ship FOLDER RANK`."""

import argparse
import shutil
from pathlib import Path

from voicear_io.atomic import replacing
from voicear_models.runtime.adapter import pack
from voicear_models.runtime.checkpoint import DEFAULT_MODEL
from voicear_trainers.reformulation.card import RUN_FILE, write_model_card


def ship(checkpoint: Path, target: Path, rank: int, cards: Path) -> None:
    with replacing(target) as draft:
        draft.mkdir()
        pack(checkpoint, draft, rank)
        shutil.copyfile(checkpoint / RUN_FILE, draft / RUN_FILE)
        write_model_card(draft, "default")
    shutil.copyfile(target / "README.md", cards / "default.md")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkpoint", type=Path)
    parser.add_argument("rank", type=int, help="the sum of the LoRA ranks of the runs that made it")
    args = parser.parse_args()
    ship(args.checkpoint, DEFAULT_MODEL, args.rank, Path("model_cards"))
