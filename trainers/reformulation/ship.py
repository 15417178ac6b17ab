"""Put a trained scorer and its critic into the package: `python -m voicear_trainers.reformulation.ship FOLDER RANK`."""

import argparse
import shutil
from pathlib import Path

import torch

from voicear_io.atomic import replacing
from voicear_models.runtime.adapter import pack
from voicear_models.runtime.checkpoint import CRITIC_FOLDER, RUN_FILE, SHIPPED, read_config
from voicear_models.runtime.source import SHIPPED_NAMES
from voicear_trainers.critic.card import write_critic_card
from voicear_trainers.reformulation.card import write_model_card

CARDS = Path("model_cards")


def _shrink(checkpoint: Path, folder: Path, rank: int) -> None:
    if read_config(checkpoint)["encoder_name"] is None:
        shutil.copytree(checkpoint, folder)
        return
    folder.mkdir()
    pack(checkpoint, folder, rank, torch.float16)
    shutil.copyfile(checkpoint / RUN_FILE, folder / RUN_FILE)


def ship(name: str, scorer: Path, rank: int, critic: Path | None, critic_rank: int) -> None:
    with replacing(target := SHIPPED / name) as draft:
        _shrink(scorer, draft, rank)
        write_model_card(draft, name)
        if critic:
            _shrink(critic, draft / CRITIC_FOLDER, critic_rank)
            write_critic_card(draft / CRITIC_FOLDER, f"{name}-critic", inside=name)
    shutil.copyfile(target / "README.md", CARDS / f"{name}.md")
    if critic:
        shutil.copyfile(target / CRITIC_FOLDER / "README.md", CARDS / f"{name}-critic.md")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkpoint", type=Path)
    parser.add_argument("rank", type=int, help="the sum of the LoRA ranks of the runs that made it")
    parser.add_argument("--name", choices=SHIPPED_NAMES, default="default")
    parser.add_argument("--critic", type=Path)
    parser.add_argument("--critic-rank", type=int, default=0)
    args = parser.parse_args()
    ship(args.name, args.checkpoint, args.rank, args.critic, args.critic_rank)
