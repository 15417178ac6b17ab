"""Pretrained encoders of any family, and their tokenizers."""

from pathlib import Path
from typing import Any

import torch
from huggingface_hub import try_to_load_from_cache
from tokenizers import Tokenizer
from transformers import (
    MODEL_FOR_TEXT_ENCODING_MAPPING,
    AutoConfig,
    AutoModel,
    AutoModelForTextEncoding,
    AutoTokenizer,
    PreTrainedConfig,
    PreTrainedModel,
)
from transformers.activations import NewGELUActivation

from voicear_models.runtime.checkpoint import CONFIG_FILE
from voicear_models.runtime.export import hushed
from voicear_text.errors import VoicearError


def load(auto_class: Any, name: str, **options: Any) -> Any:
    try:
        with hushed():  # The report that a task head was left out.
            if PreTrainedConfig.get_config_dict(name, **options)[0].get("model_type", "").startswith("voicear-"):
                raise ValueError("it is a whole voicear model; to fine-tune it, use --init-from")
            return auto_class.from_pretrained(name, **options)
    except (OSError, ValueError) as error:
        raise VoicearError(f"cannot load the encoder {name}: {str(error).splitlines()[0]}") from error


def load_encoder(name: str, **hub_options: Any) -> PreTrainedModel:
    config = load(AutoConfig, name, **hub_options)
    return trimmed(load(encoder_class(config), name, dtype=torch.float32, **hub_options))


def build_encoder(config: Any) -> PreTrainedModel:
    return trimmed(encoder_class(config).from_config(config))


def encoder_class(config: PreTrainedConfig) -> Any:
    """Of an encoder-decoder such as T5, only the encoder."""
    return AutoModelForTextEncoding if type(config) in MODEL_FOR_TEXT_ENCODING_MAPPING else AutoModel


def load_tokenizer(name: str, **hub_options: Any) -> Tokenizer:
    tokenizer = load(AutoTokenizer, name, **hub_options).backend_tokenizer
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return tokenizer


def revision_of(name: str) -> str | None:
    """The Hub commit of an encoder that has been loaded, or None for a folder."""
    config = None if Path(name).is_dir() else try_to_load_from_cache(name, CONFIG_FILE)
    return Path(config).parent.name if isinstance(config, str) else None


def layers_of(encoder: torch.nn.Module) -> torch.nn.ModuleList:
    return next(part for part in encoder.modules() if isinstance(part, torch.nn.ModuleList))


def trimmed(encoder: Any) -> PreTrainedModel:
    """Drop the pooler: it is never read, and a parameter with no gradient stops distributed training."""
    if getattr(encoder, "pooler", None) is not None:
        encoder.pooler = None
    for part in list(encoder.modules()):
        if isinstance(getattr(part, "act", None), NewGELUActivation):
            part.act = torch.nn.GELU("tanh")  # The same function, in one operation and not eight.
    return encoder


def keep_first_token(_: torch.nn.Module, states: tuple[torch.Tensor, ...]) -> tuple[torch.Tensor, ...]:
    return tuple(state[:, :1] for state in states)


def skip_unread_tokens(encoder: Any) -> PreTrainedModel:
    """After its last attention, a BERT works on each token alone, so all but the first can be dropped there."""
    if encoder.config.model_type in {"bert", "electra", "roberta", "xlm-roberta"}:
        encoder.skipping = encoder.encoder.layer[-1].attention.output.register_forward_pre_hook(keep_first_token)
    return encoder


def keep_all_tokens(encoder: Any) -> None:
    """Undo `skip_unread_tokens`."""
    if hasattr(encoder, "skipping"):
        encoder.skipping.remove()
