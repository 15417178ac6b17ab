"""What voicear's networks share: any pretrained encoder inside, and a checkpoint that may be an adapter."""

import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, ClassVar, Self

import torch
from safetensors import SafetensorError
from torch import Tensor, nn
from transformers import AutoConfig, PreTrainedConfig, PreTrainedModel

from voicear_models.runtime import adapter
from voicear_models.runtime.checkpoint import ADAPTER_FILE, CONFIG_FILE, FORMAT_VERSION, check_version
from voicear_models.runtime.encoders import build_encoder, keep_all_tokens, load_encoder, revision_of
from voicear_models.runtime.export import export, hushed
from voicear_models.runtime.remote import Installed, auto_map, write_remote_code
from voicear_models.runtime.source import fetch
from voicear_text.errors import VoicearError

# Sequences are encoded in groups of similar length. A CPU pays for every padding token; a GPU needs large groups.
CPU_TOKENS, GPU_TOKENS = 400, 32_768


class NetworkConfig(Installed, PreTrainedConfig):
    """
    Args:
        encoder_config: the config of any text encoder, or None for features alone.
        encoder_name, encoder_revision: where that encoder's pretrained weights came from.
    """

    sub_configs: ClassVar = {"encoder_config": AutoConfig}

    encoder_config: dict | PreTrainedConfig | None = None
    encoder_name: str | None = None
    encoder_revision: str | None = None
    format_version: int = FORMAT_VERSION

    def __post_init__(self, **kwargs: Any) -> None:
        check_version(self.format_version)
        if isinstance(self.encoder_config, dict):
            self.encoder_config = AutoConfig.for_model(**self.encoder_config)
        super().__post_init__(**kwargs)

    def to_dict(self) -> dict[str, Any]:
        name = type(self).__name__
        return super().to_dict() | {"auto_map": auto_map(AutoConfig=name, AutoModel=name.replace("Config", "Model"))}

    def save_pretrained(self, save_directory: str | os.PathLike, *args: Any, **kwargs: Any) -> None:
        super().save_pretrained(save_directory, *args, **kwargs)
        write_remote_code(save_directory)


class Network(Installed, PreTrainedModel):
    """A subclass adds its head, and calls `post_init` last."""

    config: NetworkConfig
    base_model_prefix = "voicear"
    supports_gradient_checkpointing = True
    _supports_sdpa = True

    def __init__(self, config: NetworkConfig) -> None:
        super().__init__(config)
        self.encoder: Any = None if config.encoder_config is None else build_encoder(config.encoder_config)

    @classmethod
    def from_encoder(cls, name: str | None, **settings: Any) -> Self:
        """A new head on a pretrained encoder, or on none."""
        config_class: Any = cls.config_class
        if name is None:
            return cls(config_class(**settings))
        encoder = load_encoder(name)
        origin = {"encoder_config": encoder.config, "encoder_name": name, "encoder_revision": revision_of(name)}
        model = cls(config_class(**origin, **settings))
        model.encoder.load_state_dict(encoder.state_dict())
        return model

    @classmethod
    def from_pretrained(cls, pretrained_model_name_or_path: str | os.PathLike | None, *args: Any, **kwargs: Any) -> Any:
        """As in transformers. A folder that holds only an adapter and a head is joined to its base encoder."""
        name = pretrained_model_name_or_path
        files = (CONFIG_FILE, ADAPTER_FILE, adapter.WEIGHTS_FILE)
        if name is not None and adapter.is_adapter(folder := fetch(name, files, kwargs)):
            kwargs["config"] = kwargs.get("config") or cls.config_class.from_pretrained(folder)  # type: ignore[union-attr]
            name, kwargs["state_dict"] = None, adapter.merged_weights(folder, kwargs)
        return super().from_pretrained(name, *args, **kwargs)

    @classmethod
    def load(cls, folder: Path, **options: Any) -> Self:
        """`from_pretrained` in full precision, for which damaged or missing weights are an error."""
        try:
            with hushed():
                model, report = cls.from_pretrained(folder, dtype=torch.float32, output_loading_info=True, **options)
        except SafetensorError as error:
            raise VoicearError(f"the weights in {folder} are damaged: {error}") from error
        except OSError as error:
            raise VoicearError(f"cannot load the weights in {folder}: {str(error).splitlines()[0]}") from error
        if report["missing_keys"]:
            raise VoicearError(f"the checkpoint in {folder} lacks weights, such as {min(report['missing_keys'])}")
        return model

    def get_input_embeddings(self) -> nn.Module:
        return self.encoder.get_input_embeddings() if self.encoder else super().get_input_embeddings()

    def set_input_embeddings(self, value: nn.Module) -> None:
        return self.encoder.set_input_embeddings(value) if self.encoder else super().set_input_embeddings(value)

    def _encoded(self, input_ids: Tensor, token_type_ids: Tensor, attention_mask: Tensor | None, **options: Any) -> Any:
        types = {"token_type_ids": token_type_ids} if getattr(self.encoder.config, "type_vocab_size", 0) > 1 else {}
        return self.encoder(input_ids=input_ids, attention_mask=attention_mask, **types, **options)

    def token_states(self, input_ids: Tensor, token_type_ids: Tensor, attention_mask: Tensor | None = None) -> Tensor:
        return self._encoded(input_ids, token_type_ids, attention_mask).last_hidden_state

    def layer_states(self, input_ids: Tensor, token_type_ids: Tensor, attention_mask: Tensor) -> tuple[Tensor, ...]:
        """The encoder's `hidden_states` for (groups, sequences, tokens). A sequence that is all padding gets zeros."""
        keep_all_tokens(self.encoder)
        real = attention_mask.bool().any(dim=-1)
        output = self._encoded(input_ids[real], token_type_ids[real], attention_mask[real], output_hidden_states=True)
        layers = (*output.hidden_states[:-1], output.last_hidden_state)
        return tuple(layer.new_zeros(*real.shape, *layer.shape[1:]).index_put((real,), layer) for layer in layers)

    def by_length(self, *tokens: Tensor) -> Iterator[tuple[Tensor, Tensor]]:
        """Give the rows of each group of sequences, and their `token_states` without the group's spare padding."""
        lengths = tokens[-1].sum(dim=1)
        order, budget = lengths.argsort(descending=True, stable=True), CPU_TOKENS if lengths.is_cpu else GPU_TOKENS
        while len(order):
            longest = int(lengths[order[0]])
            rows, order = order.tensor_split([max(1, budget // longest)])
            yield rows, self.token_states(*(part[rows, :longest] for part in tokens))

    def part_means(self, count: int, token_parts: Tensor, *tokens: Tensor, known: Tensor | None = None) -> Tensor:
        """The mean state of each of `count` parts. `token_parts` numbers each token's part, or is -1.

        `known` has the tokens' states, if they have been computed.
        """
        sums = torch.zeros(count, self.encoder.config.hidden_size, device=self.device)
        for rows, states in self.by_length(*tokens) if known is None else [(slice(None), known)]:
            parts = token_parts[rows, : states.shape[1]]
            sums = sums.index_add(0, parts[parts >= 0], states[parts >= 0].float())
        return sums / torch.bincount(token_parts[token_parts >= 0], minlength=count).clamp(min=1)[:, None]

    def grouped_means(self, count: int, token_parts: Tensor, *tokens: Tensor, known: Tensor | None = None) -> Tensor:
        """`part_means` for (groups, sequences, tokens), where a group has `count` parts and may be padded."""
        first = torch.arange(len(token_parts), device=self.device)[:, None, None] * count
        parts, real = torch.where(token_parts < 0, -1, token_parts + first), tokens[-1].bool().any(dim=-1)
        known = None if known is None else known[real]
        means = self.part_means(len(token_parts) * count, *(part[real] for part in (parts, *tokens)), known=known)
        return means.unflatten(0, (-1, count))

    def export(self, method: str, inputs: Mapping[str, Tensor], axis: int, path: Path, quantize: bool = False) -> None:
        """Trace one method to ONNX. The inputs and the result vary in length along `axis`."""
        axes = {name: {axis: "length"} for name in inputs} | {"result": {axis: "results"}}
        export(Method(self, method), inputs, axes, ["result"], path, quantize, mapped=quantize)

    def export_encoder(self, method: str, tokens: int, path: Path) -> None:
        """Give the longest input's `tokens`: on a short one, local attention would be traced without its mask."""
        inputs = {name: torch.ones(1, tokens, dtype=torch.long) for name in ("input_ids", "token_type_ids")}
        self.export(method, inputs, 1, path, quantize=True)


class Method(nn.Module):
    """One method of a network as a module of its own, for tracing."""

    def __init__(self, model: Network, name: str) -> None:
        super().__init__()
        self.model, self.name = model, name

    def forward(self, *inputs: Tensor) -> Tensor:
        return getattr(self.model, self.name)(*inputs)
