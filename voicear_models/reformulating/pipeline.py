"""`pipeline("answer-reformulation")`."""

from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from typing import Any

from transformers import Pipeline

from voicear_io.ranks import map_in_order
from voicear_models.reformulating.loading import Backend, exported, load_critic, runs_exported
from voicear_models.reformulating.onnx_scorer import OnnxScorer
from voicear_models.reformulating.reformulator import Reformulator
from voicear_models.reformulating.torch_scorer import TorchScorer
from voicear_models.reformulating.usage import CardOnPush
from voicear_models.runtime.adapter import weights_digest
from voicear_models.runtime.device import cores
from voicear_models.runtime.stamp import stamp
from voicear_text.errors import VoicearError

FIELDS = ("question", "answer", "original")


class ReformulationPipeline(CardOnPush, Pipeline):
    """Takes `{"question": ..., "answer": ...}`, or any iterable of them, and gives `Reformulator`'s results as dicts.

    On a CPU it runs an export of the model, on a thread for each core, until the weights change in memory. From then
    on it runs the model itself. Each answer is its own batch, so `batch_size` is accepted and changes nothing.
    """

    _load_processor: Any = True
    _load_tokenizer: Any = False
    _load_image_processor: Any = False
    _load_video_processor: Any = False
    _load_feature_extractor: Any = False

    def __init__(self, *args: Any, backend: Backend = "auto", **kwargs: Any) -> None:
        kwargs.pop("local_files_only", None)  # `pipeline` has used it, and passes it on as if it were a call's option.
        super().__init__(*args, **kwargs)
        model: Any = self.model
        processor: Any = self.processor
        self._export: OnnxScorer | None = None
        if runs_exported(backend, self.device.type):
            key = f"{weights_digest(model.state_dict())} {model.config.to_json_string()} {processor.inputs.digest()}"
            open_export = partial(OnnxScorer, **processor.hub_options)
            self._export = exported(key, lambda: TorchScorer(model.float(), processor.inputs), open_export, "scorer")
            self._stamp = stamp(model)
        critic = processor.critic
        self._critic = critic and load_critic(critic, str(self.device), backend, **processor.hub_options)

    @property
    def reformulator(self) -> Reformulator:
        """One for the weights as they now are."""
        if self._export and stamp(self.model) != self._stamp:
            self._export = None
        return Reformulator(self._export or TorchScorer(self.model, self.processor.inputs), self._critic)  # type: ignore[arg-type, union-attr]

    def _sanitize_parameters(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any], dict[str, Any]]:
        return {}, options, {}

    def __call__(self, inputs: Any = None, **options: Any) -> Any:  # type: ignore[override]
        options.pop("batch_size", None)
        options.pop("num_workers", None)
        if inputs is None:
            inputs = {name: options.pop(name, None) for name in FIELDS}
        if isinstance(inputs, Mapping | str) or not isinstance(inputs, Iterable):
            return super().__call__(inputs, **options)
        threads = cores() if isinstance(self.reformulator.scorer, OnnxScorer) else 1  # torch has threads of its own.
        done = map_in_order(partial(self, **options), map(self.preprocess, inputs), threads)
        results: Iterator[Any] = (result for _, result in done)
        return list(results) if isinstance(inputs, list | tuple) else results

    def preprocess(self, input_: Any, **_: Any) -> dict[str, Any]:
        if not isinstance(input_, Mapping) or not {"question", "answer"} <= input_.keys():
            raise VoicearError('each input must be a dict with "question" and "answer"')
        return {name: input_.get(name) for name in FIELDS}

    def _forward(self, input_tensors: dict[str, Any], **options: Any) -> Any:
        learning = [part for part in self.model.modules() if part.training]  # As `Trainer` leaves it, with dropout on.
        for part in learning:
            part.training = False
        try:
            return self.reformulator(**input_tensors, **options)
        finally:
            for part in learning:
                part.training = True

    def postprocess(self, model_outputs: Any, **_: Any) -> dict[str, Any]:
        return model_outputs.to_dict()

    def save_pretrained(self, save_directory: Any, **kwargs: Any) -> None:
        """Save the model with its processor and critic, which the base class leaves out, and no copy of this code."""
        self.processor.save_pretrained(save_directory)  # type: ignore[union-attr]
        self.model.save_pretrained(save_directory, **kwargs)
