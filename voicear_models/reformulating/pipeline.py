"""`pipeline("answer-reformulation")`."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from transformers import Pipeline

from voicear_models.reformulating.loading import Backend, exported, load_critic, runs_exported
from voicear_models.reformulating.onnx_scorer import OnnxScorer
from voicear_models.reformulating.reformulator import Reformulator
from voicear_models.reformulating.torch_scorer import TorchScorer
from voicear_models.runtime.adapter import weights_digest
from voicear_text.errors import VoicearError

FIELDS = ("question", "answer", "original")


class ReformulationPipeline(Pipeline):
    """Takes `{"question": ..., "answer": ...}`, or any iterable of them, and gives `Reformulator`'s results as dicts.

    An answer's own pairs are its batch, so `batch_size` is accepted and changes nothing.
    """

    _load_processor: Any = True
    _load_tokenizer: Any = False
    _load_image_processor: Any = False
    _load_video_processor: Any = False
    _load_feature_extractor: Any = False

    def __init__(self, *args: Any, backend: Backend = "auto", **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        model: Any = self.model
        processor: Any = self.processor
        scorer: Any = TorchScorer(model, processor.inputs)
        if runs_exported(backend, self.device.type):
            key = f"{weights_digest(model.state_dict())} {model.config.to_json_string()} {processor.inputs.digest()}"
            scorer = exported(key, lambda: TorchScorer(model.float(), processor.inputs), OnnxScorer, "scorer")
        critic = processor.critic and load_critic(processor.critic, str(self.device), backend)
        self.reformulator = Reformulator(scorer, critic)

    def _sanitize_parameters(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any], dict[str, Any]]:
        return {}, options, {}

    def __call__(self, inputs: Any = None, **options: Any) -> Any:  # type: ignore[override]
        options.pop("batch_size", None)
        options.pop("num_workers", None)
        if inputs is None:
            inputs = {name: options.pop(name, None) for name in FIELDS}
        if isinstance(inputs, Mapping | str) or not isinstance(inputs, Iterable):
            return super().__call__(inputs, **options)
        results: Iterator[Any] = (self(self.preprocess(row), **options) for row in inputs)
        return list(results) if isinstance(inputs, list | tuple) else results

    def preprocess(self, input_: Any, **_: Any) -> dict[str, Any]:
        if not isinstance(input_, Mapping) or not {"question", "answer"} <= input_.keys():
            raise VoicearError('each input must be a dict with "question" and "answer"')
        return {name: input_.get(name) for name in FIELDS}

    def _forward(self, input_tensors: dict[str, Any], **options: Any) -> Any:
        return self.reformulator(**input_tensors, **options)

    def postprocess(self, model_outputs: Any, **_: Any) -> dict[str, Any]:
        return model_outputs.to_dict()

    def save_pretrained(self, save_directory: Any, **kwargs: Any) -> None:
        """Save the model with its processor, which the base class leaves out, and no copy of this code."""
        self.model.save_pretrained(save_directory, **kwargs)
        self.processor.save_pretrained(save_directory)  # type: ignore[union-attr]
