"""The CPU's fast path: the torch model, exported once to ONNX with an int8 encoder. Later runs import no torch."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import onnxruntime
from safetensors.numpy import load_file, save_file

from voicear_models.reformulating.crf import relevance
from voicear_models.reformulating.inputs import InputBuilder
from voicear_models.reformulating.scores import Scores
from voicear_models.runtime.cache import cached, digest
from voicear_models.runtime.session import Session
from voicear_text import Unit

if TYPE_CHECKING:
    from voicear_models.reformulating.torch_scorer import TorchScorer

EXPORT_VERSION = 1  # Raise it when the same checkpoint would export differently.
ENCODER_FILE, HEAD_FILE, CRF_FILE = "encoder.onnx", "head.onnx", "crf.safetensors"


class OnnxScorer:
    def __init__(self, content_key: str, source: Callable[[], "TorchScorer"]) -> None:
        """Open the export that `content_key` identifies. `source` is called only if there is none yet."""
        key = f"reformulator {EXPORT_VERSION} {onnxruntime.__version__} {content_key}"
        folder = cached(key, lambda draft: self._export(source(), draft))
        self.inputs = InputBuilder.load(folder)
        self._encoder = Session(folder / ENCODER_FILE) if self.inputs.tokenizer else None
        self._head = Session(folder / HEAD_FILE)
        self._crf = load_file(folder / CRF_FILE)

    @classmethod
    def load(cls, checkpoint: Path) -> "OnnxScorer":
        def source() -> "TorchScorer":
            from voicear_models.reformulating.torch_scorer import TorchScorer

            return TorchScorer.load(checkpoint)

        return cls(digest([*checkpoint.glob("*.json"), *checkpoint.glob("*.safetensors")]), source)

    @staticmethod
    def _export(source: "TorchScorer", folder: Path) -> None:
        if source.model.encoder is not None:
            source.export_encoder(folder / ENCODER_FILE)
        source.export_head(folder / HEAD_FILE)
        save_file(source.model.crf_arrays(), folder / CRF_FILE)
        source.inputs.save(folder)

    def score(self, question: str, units: Sequence[Unit]) -> Scores:
        inputs = self.inputs(question, units)
        vectors = inputs.features
        if self._encoder:
            pairs = [
                {"input_ids": np.array([ids], np.int64), "token_type_ids": np.array([types], np.int64)}
                for ids, types in zip(inputs.input_ids, inputs.token_type_ids, strict=True)
            ]
            vectors = np.hstack([np.vstack([state for (state,) in self._encoder.map(pairs)]), vectors])
        (emissions,) = self._head.run({"vectors": vectors[None]})
        return Scores.from_tasks(relevance(emissions[0], self._crf))
