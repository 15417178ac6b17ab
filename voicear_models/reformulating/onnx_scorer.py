"""The CPU's fast path: the torch model, exported once to ONNX with an int8 encoder. It imports no torch."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from safetensors.numpy import load_file

from voicear_models.reformulating.crf import relevance
from voicear_models.reformulating.inputs import InputBuilder
from voicear_models.reformulating.scores import Scores
from voicear_models.reformulating.tokens import part_means
from voicear_models.runtime.session import Session, WideSession
from voicear_text import Unit

ENCODER_FILE, HEAD_FILE, CRF_FILE = "encoder.onnx", "head.onnx", "crf.safetensors"


class OnnxScorer:
    def __init__(self, folder: Path, **hub_options: Any) -> None:
        """Open what `TorchScorer.export` wrote."""
        self.inputs = InputBuilder.load(folder, **hub_options)
        session = WideSession if self.inputs.reads == "answer" else Session
        self._encoder = session(folder / ENCODER_FILE) if self.inputs.tokenizer else None
        self._head = Session(folder / HEAD_FILE)
        self._crf = load_file(folder / CRF_FILE)

    def score(self, question: str, units: Sequence[Unit]) -> Scores:
        inputs = self.inputs(question, units)
        feed = {"features": inputs.features[None]}
        if self._encoder:
            states = self._encoder.map([sequence.feed() for sequence in inputs.sequences])
            feed["encoded"] = part_means(inputs.sequences, [values[0] for (values,) in states], len(units))[None]
        ((emissions,),) = self._head.run(feed)
        traits = (1 + np.tanh(emissions[:, 2:, 1] / 2)) / 2
        return Scores.from_tasks(np.hstack([relevance(emissions[:, :2], self._crf), traits]))
