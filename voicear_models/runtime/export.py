"""From a torch module to an ONNX file, optionally with int8 weights."""

import logging
import shutil
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import torch
from onnxruntime.quantization import QuantType, quantize_dynamic


@contextmanager
def hushed() -> Iterator[None]:
    """Hold back the libraries' advice on loading and tracing, which is meant for a model's author."""
    from transformers.utils import logging as transformers_logging

    level, handlers = logging.root.manager.disable, logging.root.handlers[:]
    bars = transformers_logging.is_progress_bar_enabled()
    logging.disable(logging.WARNING)
    transformers_logging.disable_progress_bar()
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        logging.disable(level)
        logging.root.handlers[:] = handlers  # The quantiser logs to the root logger, which installs a handler.
        if bars:
            transformers_logging.enable_progress_bar()


@contextmanager
def _scaled_by_token(module: torch.nn.Module) -> Iterator[None]:
    """int8 has one scale for a whole input, and a few tokens enter T5's `wo` far larger than the rest.

    So each token is scaled to the same size before it and back after it. That cuts the error in a score tenfold.
    """

    def forward(linear: torch.nn.Linear, states: torch.Tensor) -> torch.Tensor:
        size = states.abs().amax(dim=-1, keepdim=True) + 1e-6
        return torch.nn.functional.linear(states / size, linear.weight) * size

    layers = [part for name, part in module.named_modules() if name.endswith(".wo") and part.bias is None]
    for layer in layers:
        layer.forward = partial(forward, layer)
    try:
        yield
    finally:
        for layer in layers:
            del layer.forward


def export(
    module: torch.nn.Module,
    inputs: Mapping[str, torch.Tensor],
    axes: Mapping[str, Mapping[int, str]],
    outputs: Sequence[str],
    path: Path,
    quantize: bool,
    mapped: bool = False,
) -> None:
    """Trace `module(*inputs.values())`. `axes` names the dimensions that vary, by input or output.

    `mapped` puts quantised weights in a file of their own, of which only the parts that are used take memory.
    """
    traced = path.with_suffix(".traced")
    with hushed(), torch.no_grad(), _scaled_by_token(module):
        # The dynamo exporter fixes an LSTM's sequence length.
        torch.onnx.export(
            module.eval(),
            tuple(inputs.values()),
            traced,
            input_names=list(inputs),
            output_names=list(outputs),
            dynamic_axes=axes,
            opset_version=20,
            dynamo=False,
        )
        if quantize:
            # reduce_range keeps sums from saturating on CPUs without VNNI.
            quantize_dynamic(
                traced,
                path,
                ["MatMul"],
                per_channel=True,
                reduce_range=True,
                weight_type=QuantType.QInt8,
                use_external_data_format=mapped,
            )
            traced.unlink()
            if mapped:  # It is written for its owner alone, so a service's own user could not read it.
                shutil.copymode(path, f"{path}.data")
        else:
            traced.replace(path)
