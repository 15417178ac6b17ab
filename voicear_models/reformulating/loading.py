"""From a checkpoint's folder to its scorer and its critic, each on the runtime that suits the device."""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, Literal, TypeVar

from voicear_io.damage import naming_damage
from voicear_models.reformulating.baselines import BASELINES
from voicear_models.reformulating.critic.critic import Critic
from voicear_models.reformulating.scores import Scorer
from voicear_models.runtime.cache import cached, digest
from voicear_models.runtime.checkpoint import CRITIC_TYPE, read_config
from voicear_text.errors import VoicearError

EXPORT_VERSION = 3  # Raise it when the same checkpoint would export differently.
NOT_SCORERS = {
    "voicear-retriever": "a retriever: it finds threads for `voicear index`",
    "voicear-matcher": "a matcher: it judges threads for `voicear ask`",
    CRITIC_TYPE: "a critic: it judges a scorer's replies",
}

Backend = Literal["auto", "torch"]
Opened = TypeVar("Opened")


def runs_exported(backend: Backend, device: str) -> bool:
    if backend not in ("auto", "torch"):
        raise VoicearError(f'backend must be "auto" or "torch", not {backend!r}')
    return backend == "auto" and device == "cpu"


def exported(content_key: str, source: Callable[[], Any], open: Callable[[Path], Opened], what: str) -> Opened:
    """Open the export that `content_key` identifies. `source` is called only if there is none yet."""
    import onnxruntime

    def build(folder: Path) -> None:
        print(f"voicear: preparing the {what}, once: loading its weights...", file=sys.stderr, flush=True)
        model = source()
        print(f"voicear: exporting the {what} for this CPU...", file=sys.stderr, flush=True)
        model.export(folder)

    return cached(f"{what} {EXPORT_VERSION} {onnxruntime.__version__} {content_key}", build, open)


def _content(folder: Path) -> str:
    return digest([*folder.glob("*.json"), *folder.glob("*.safetensors")])


def load_scorer(folder: Path, device: str, backend: Backend, **hub_options: Any) -> Scorer:
    with naming_damage(folder):
        return _scorer(folder, device, backend, **hub_options)


def load_critic(folder: Path, device: str, backend: Backend, **hub_options: Any) -> Critic:
    with naming_damage(folder):
        return _critic(folder, device, backend, **hub_options)


def _scorer(folder: Path, device: str, backend: Backend, **hub_options: Any) -> Scorer:
    config = read_config(folder)
    if config["model_type"] in NOT_SCORERS:
        raise VoicearError(f"{folder} is {NOT_SCORERS[config['model_type']]}, and cannot shorten answers")
    if config["model_type"] == "voicear-baseline":
        return BASELINES[config["baseline"]]
    if config["model_type"] == "voicear-lambdamart":
        from voicear_models.reformulating.lambdamart import LambdaMart

        return LambdaMart.load(folder, **hub_options)

    def in_torch() -> Scorer:
        from voicear_models.reformulating.torch_scorer import TorchScorer

        return TorchScorer.load(folder, device, **hub_options)

    if not runs_exported(backend, device):
        return in_torch()
    from voicear_models.reformulating.onnx_scorer import OnnxScorer

    return exported(_content(folder), in_torch, partial(OnnxScorer, **hub_options), "scorer")


def _critic(folder: Path, device: str, backend: Backend, **hub_options: Any) -> Critic:
    config = read_config(folder)
    if config["model_type"] != CRITIC_TYPE:
        raise VoicearError(f"{folder} is not a critic: its model_type is {config['model_type']}")

    def in_torch() -> Any:
        from voicear_models.reformulating.critic.torch_critic import TorchCritic

        return TorchCritic.load(folder, device, **hub_options)

    if not runs_exported(backend, device):
        return Critic(in_torch(), config)
    from voicear_models.reformulating.critic.onnx_critic import OnnxCritic

    return Critic(exported(_content(folder), in_torch, OnnxCritic, "critic"), config)
