"""What a broken run needs to go on, in one safetensors file.

Accelerate's own `save_state` writes pickles. No random state is stored, because each step seeds itself.
"""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import torch
from safetensors import safe_open
from safetensors.torch import load_file, save_file

from voicear_io.atomic import replacing


@dataclass
class Progress:
    step: int = 0
    best_metrics: dict[str, float] = field(default_factory=dict)
    validations_since_best: int = 0
    scaler: dict[str, Any] = field(default_factory=dict)


@dataclass
class TrainingState:
    path: Path
    parameters: dict[str, torch.nn.Parameter]
    optimizer: torch.optim.Optimizer
    progress: Progress = field(default_factory=Progress)
    best: dict[str, torch.Tensor] = field(default_factory=dict)

    def record(self, metrics: dict[str, float], objective: str) -> None:
        """Count a validation, and remember the weights if they are the best so far."""
        if not self.best or metrics[objective] > self.progress.best_metrics[objective]:
            self.progress.best_metrics, self.progress.validations_since_best = metrics, 0
            self.best = {name: parameter.detach().cpu().clone() for name, parameter in self.parameters.items()}
        else:
            self.progress.validations_since_best += 1

    @torch.no_grad()
    def set_weights(self, weights: dict[str, torch.Tensor]) -> None:
        for name, parameter in self.parameters.items():
            parameter.copy_(weights[name])

    def save(self) -> None:
        groups = {"now": self.parameters, "best": self.best, **self.optimizer.state_dict()["state"]}
        tensors = {
            f"{group}/{name}": tensor.detach().cpu().clone(memory_format=torch.contiguous_format)
            for group, members in groups.items()
            for name, tensor in members.items()
        }
        with replacing(self.path) as draft:
            save_file(tensors, draft, metadata={"progress": json.dumps(asdict(self.progress))})

    def resume(self) -> None:
        if not self.path.exists():
            return
        groups: dict[str, dict[str, torch.Tensor]] = {}
        for key, tensor in load_file(self.path).items():
            group, name = key.split("/")
            groups.setdefault(group, {})[name] = tensor.clone()
        self.set_weights(groups.pop("now"))
        self.best = groups.pop("best", {})
        moments = {int(index): members for index, members in groups.items()}
        self.optimizer.load_state_dict({**self.optimizer.state_dict(), "state": moments})
        with safe_open(self.path, "pt") as file:
            self.progress = Progress(**json.loads(file.metadata()["progress"]))
