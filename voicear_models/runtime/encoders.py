"""Pretrained encoders, read through their first token."""

from typing import Any

import torch
from tokenizers import Tokenizer
from transformers import AutoModel, AutoTokenizer, PreTrainedConfig, PreTrainedModel

from voicear_models.runtime.export import hushed
from voicear_text.errors import VoicearError


def load(auto_class: Any, name: str, **options: Any) -> Any:
    try:
        with hushed():  # The report that a task head was left out.
            if PreTrainedConfig.get_config_dict(name)[0].get("model_type", "").startswith("voicear-"):
                raise ValueError("it is a whole voicear model; to fine-tune it, use --init-from")
            return auto_class.from_pretrained(name, **options)
    except (OSError, ValueError) as error:
        raise VoicearError(f"cannot load the encoder {name}: {str(error).splitlines()[0]}") from error


def load_encoder(name: str) -> PreTrainedModel:
    return without_pooler(load(AutoModel, name, dtype=torch.float32))


def load_tokenizer(name: str) -> Tokenizer:
    tokenizer = load(AutoTokenizer, name).backend_tokenizer
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return tokenizer


def without_pooler(encoder: Any) -> PreTrainedModel:
    """Drop the pooler: it is never read, and a parameter with no gradient stops distributed training."""
    if getattr(encoder, "pooler", None) is not None:
        encoder.pooler = None
    return encoder


def keep_first_token(_: torch.nn.Module, states: tuple[torch.Tensor, ...]) -> tuple[torch.Tensor, ...]:
    return tuple(state[:, :1] for state in states)


def skip_unread_tokens(encoder: Any) -> PreTrainedModel:
    """After its last attention, a BERT works on each token alone, so all but the first can be dropped there."""
    if encoder.config.model_type in {"bert", "electra", "roberta", "xlm-roberta"}:
        encoder.encoder.layer[-1].attention.output.register_forward_pre_hook(keep_first_token)
    return encoder
