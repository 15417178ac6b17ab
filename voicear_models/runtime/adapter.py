"""A small form of a checkpoint: its head, and its encoder as a low-rank change to the pretrained one."""

import hashlib
import os
import shutil
from pathlib import Path

import torch
from safetensors import safe_open
from safetensors.torch import load_file, save_file

from voicear_models.runtime.checkpoint import ADAPTER_FILE, CONFIG_FILE, PROCESSOR_FILE, read_config
from voicear_models.runtime.encoders import load_encoder
from voicear_text.errors import VoicearError

WEIGHTS_FILE = "model.safetensors"

Weights = dict[str, torch.Tensor]


def is_adapter(folder: str | os.PathLike[str]) -> bool:
    return Path(folder, ADAPTER_FILE).is_file() and not Path(folder, WEIGHTS_FILE).exists()


def base_name(folder: str | os.PathLike[str]) -> str:
    return read_config(Path(folder))["encoder_name"]


def base_weights(folder: str | os.PathLike[str]) -> Weights:
    return load_encoder(base_name(folder)).state_dict(prefix="encoder.")


def weights_digest(weights: Weights) -> str:
    total = hashlib.sha256()
    for name in sorted(weights):
        total.update(weights[name].detach().cpu().float().contiguous().numpy().data)
    return total.hexdigest()


def pack(checkpoint: Path, folder: Path, rank: int) -> None:
    """Write `checkpoint` to `folder` in the small form. Its encoder must have been trained by LoRA of this rank."""
    base, packed = base_weights(checkpoint), {}
    for name, weight in load_file(checkpoint / WEIGHTS_FILE).items():
        if name not in base:
            packed[name] = weight
        elif (change := weight - base[name]).any():
            left, values, right = torch.linalg.svd(torch.atleast_2d(change), full_matrices=False)
            if change.ndim != 2 or values[rank:].norm() > 1e-3 * values.norm():
                raise VoicearError(f"{name} changed by more than an adapter of rank {rank} can hold")
            packed[f"{name}.up"], packed[f"{name}.down"] = left[:, :rank] * values[:rank], right[:rank]
    tensors = {name: tensor.contiguous() for name, tensor in packed.items()}
    save_file(tensors, folder / ADAPTER_FILE, metadata={"base_sha256": weights_digest(base)})
    for name in (CONFIG_FILE, PROCESSOR_FILE):
        shutil.copyfile(checkpoint / name, folder / name)


def merged_weights(folder: str | os.PathLike[str]) -> Weights:
    weights, packed = base_weights(folder), load_file(Path(folder, ADAPTER_FILE))
    with safe_open(Path(folder, ADAPTER_FILE), "pt") as file:
        if file.metadata()["base_sha256"] != weights_digest(weights):
            raise VoicearError(f"the weights of {base_name(folder)} are not those that this model was trained on")
    for name in weights:
        if f"{name}.up" in packed:
            weights[name] = weights[name] + packed.pop(f"{name}.up") @ packed.pop(f"{name}.down")
    return weights | packed
