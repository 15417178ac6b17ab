"""A judge as it runs: exported once to ONNX with int8 weights. Later runs import no torch."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnxruntime

from voicear_models.asking.matching.tokens import PairTokens
from voicear_models.retrieval.exported import GRAPH
from voicear_models.runtime.cache import cached, digest
from voicear_models.runtime.session import Session


class Judge:
    def __init__(self, export: Path) -> None:
        self._tokens, self._session = PairTokens.load(export), Session(export / GRAPH)

    @classmethod
    def load(cls, checkpoint: Path) -> "Judge":
        def build(folder: Path) -> None:
            from voicear_models.asking.matching.modeling import export_judge

            export_judge(checkpoint, folder / GRAPH)
            PairTokens.load(checkpoint).save(folder)

        content = digest([*checkpoint.glob("*.json"), *checkpoint.glob("*.safetensors")])
        return cached(f"judge 3 {onnxruntime.__version__} {content}", build, cls)

    def __call__(self, pairs: Sequence[tuple[str, str]]) -> np.ndarray:
        """For each question and text, the log odds that the text serves it at least in part, and fully."""
        tokens = (np.array(self._tokens(*pair), np.int64)[:, None] for pair in pairs)
        outputs = self._session.map([{"input_ids": ids, "token_type_ids": types} for ids, types in tokens])
        return np.array([logits for (logits,) in outputs], np.float32).reshape(-1, 2)
