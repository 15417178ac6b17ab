"""Put a trained matcher into the package: `python -m voicear_trainers.matching.ship FOLDER RANK`."""

import argparse
import shutil
from pathlib import Path

import torch

from voicear_io.atomic import replacing
from voicear_models.asking.matching.matcher import DEFAULT_MATCHER
from voicear_models.asking.matching.signs import JUDGES
from voicear_models.runtime.adapter import pack
from voicear_models.runtime.checkpoint import CONFIG_FILE, RUN_FILE
from voicear_trainers.matching.card import write_matcher_card


def ship(checkpoint: Path, target: Path, rank: int) -> None:
    with replacing(target) as draft:
        for judge in JUDGES:
            (draft / judge).mkdir(parents=True)
            pack(checkpoint / judge, draft / judge, rank, torch.float16)
        for name in (CONFIG_FILE, RUN_FILE, *(f"{judge}/{RUN_FILE}" for judge in JUDGES)):
            shutil.copyfile(checkpoint / name, draft / name)
        write_matcher_card(draft, "matcher")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkpoint", type=Path)
    parser.add_argument("rank", type=int, help="the sum of the LoRA ranks of the runs that made it")
    args = parser.parse_args()
    ship(args.checkpoint, DEFAULT_MATCHER, args.rank)
    shutil.copyfile(DEFAULT_MATCHER / "README.md", "model_cards/matcher.md")
