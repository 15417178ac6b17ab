"""Pretrained encoders, read through their first token."""

import torch
from tokenizers import Tokenizer
from transformers import AutoModel, AutoTokenizer, PreTrainedModel

from voicear_models.runtime.export import hushed
from voicear_text.errors import VoicearError


def load_encoder(name: str) -> PreTrainedModel:
    try:
        with hushed():  # The report that a task head was left out.
            return without_pooler(AutoModel.from_pretrained(name, dtype=torch.float32))
    except (OSError, ValueError) as error:
        raise VoicearError(f"cannot load the encoder {name}: {str(error).splitlines()[0]}") from error


def load_tokenizer(name: str) -> Tokenizer:
    tokenizer = AutoTokenizer.from_pretrained(name).backend_tokenizer
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return tokenizer


def without_pooler(encoder: PreTrainedModel) -> PreTrainedModel:
    """Drop the pooler: it is never read, and a parameter with no gradient stops distributed training."""
    if getattr(encoder, "pooler", None) is not None:
        encoder.pooler = None
    return encoder


def keep_first_token(_: torch.nn.Module, states: tuple[torch.Tensor, ...]) -> tuple[torch.Tensor, ...]:
    return tuple(state[:, :1] for state in states)


def skip_unread_tokens(encoder: PreTrainedModel) -> PreTrainedModel:
    """After its last attention, a BERT works on each token alone, so all but the first can be dropped there."""
    if encoder.config.model_type in {"bert", "electra", "roberta", "xlm-roberta"}:
        encoder.get_submodule("encoder.layer")[-1].attention.output.register_forward_pre_hook(keep_first_token)
    return encoder
