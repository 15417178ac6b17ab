"""A critic on the CPU's fast path. It imports no torch."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from voicear_models.reformulating.critic.inputs import CriticInputs
from voicear_models.reformulating.tokens import Tokens, part_means
from voicear_models.runtime.session import Session

ENCODER_FILE, GLANCE_FILE, HEAR_FILE = "encoder.onnx", "glance.onnx", "hear.onnx"


class OnnxCritic:
    def __init__(self, folder: Path) -> None:
        """Open what `TorchCritic.export` wrote."""
        self.inputs = CriticInputs.load(folder)
        self._glance = Session(folder / GLANCE_FILE)
        if self.inputs.tokenizer:
            self._encoder, self._hear = Session(folder / ENCODER_FILE), Session(folder / HEAR_FILE)

    def logits(self, features: np.ndarray, sequences: Sequence[Tokens]) -> np.ndarray:
        if not sequences:
            return self._glance.run({"features": features})[0]
        states = self._encoder.map([sequence.feed() for sequence in sequences])
        means = [part_means([one], [values[0]], 2) for one, (values,) in zip(sequences, states, strict=True)]
        return self._hear.run({"means": np.stack(means), "features": features})[0]
