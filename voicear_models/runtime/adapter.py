"""A small form of a checkpoint: its head, and its encoder as a low-rank change to the pretrained one."""

import hashlib
import os
import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import torch
from safetensors import safe_open
from safetensors.torch import load_file, save_file

from voicear_models.runtime.checkpoint import ADAPTER_FILE, CONFIG_FILE, PROCESSOR_FILE, read_config
from voicear_models.runtime.encoders import load_encoder
from voicear_models.runtime.source import hub_options
from voicear_text.errors import VoicearError

WEIGHTS_FILE = "model.safetensors"

Weights = dict[str, torch.Tensor]


def is_adapter(folder: str | os.PathLike[str]) -> bool:
    return Path(folder, ADAPTER_FILE).is_file() and not Path(folder, WEIGHTS_FILE).exists()


def base_of(folder: str | os.PathLike[str], options: Mapping[str, Any]) -> dict[str, Any]:
    """The arguments that load the base encoder: its name, its pinned commit, and the caller's Hub options."""
    config = read_config(Path(folder))
    return hub_options(options) | {"name": config["encoder_name"], "revision": config.get("encoder_revision")}


def base_weights(folder: str | os.PathLike[str], options: Mapping[str, Any]) -> Weights:
    return load_encoder(**base_of(folder, options)).state_dict(prefix="encoder.")


def weights_digest(weights: Weights) -> str:
    total = hashlib.sha256()
    for name in sorted(weights):
        total.update(weights[name].detach().cpu().float().contiguous().numpy().data)
    return total.hexdigest()


def pack(checkpoint: Path, folder: Path, rank: int, dtype: torch.dtype = torch.float32) -> None:
    """Write `checkpoint` to `folder` in the small form. Its encoder must have been trained by LoRA of this rank."""
    base, packed = base_weights(checkpoint, {}), {}
    for name, weight in load_file(checkpoint / WEIGHTS_FILE).items():
        if name not in base:
            packed[name] = weight
        elif (change := weight - base[name]).any():
            left, values, right = torch.linalg.svd(torch.atleast_2d(change), full_matrices=False)
            if change.ndim != 2 or values[rank:].norm() > 1e-3 * values.norm():
                raise VoicearError(f"{name} changed by more than an adapter of rank {rank} can hold")
            packed[f"{name}.up"], packed[f"{name}.down"] = left[:, :rank] * values[:rank], right[:rank]
    tensors = {name: tensor.to(dtype).contiguous() for name, tensor in packed.items()}
    save_file(tensors, folder / ADAPTER_FILE, metadata={"base_sha256": weights_digest(base)})
    for name in (CONFIG_FILE, PROCESSOR_FILE):
        shutil.copyfile(checkpoint / name, folder / name)


def merged_weights(folder: str | os.PathLike[str], options: Mapping[str, Any]) -> Weights:
    weights = base_weights(folder, options)
    packed = {name: tensor.float() for name, tensor in load_file(Path(folder, ADAPTER_FILE)).items()}
    with safe_open(Path(folder, ADAPTER_FILE), "pt") as file:
        if file.metadata()["base_sha256"] != weights_digest(weights):
            name = base_of(folder, {})["name"]
            raise VoicearError(f"the weights of {name} are not those that this model was trained on")
    for name in weights:
        if f"{name}.up" in packed:
            weights[name] = weights[name] + packed.pop(f"{name}.up") @ packed.pop(f"{name}.down")
    return weights | packed
