"""BERT+ and SeqBERT+ (Filice et al. 2020, section 3.2)."""

import os
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence
from torchcrf import CRF
from transformers import AutoModel, PreTrainedModel, initialization
from transformers.utils import ModelOutput

from voicear_models.reformulating.configuration import BertPlusConfig, ReformulationConfig, SeqBertPlusConfig
from voicear_models.reformulating.crf import relevance
from voicear_models.runtime import adapter
from voicear_models.runtime.checkpoint import ADAPTER_FILE, CONFIG_FILE
from voicear_models.runtime.encoders import skip_unread_tokens, without_pooler
from voicear_models.runtime.source import fetch

# Pairs are encoded in groups of similar length. A CPU pays for every padding token; a GPU needs large groups.
CPU_GROUP, GPU_GROUP = 6, 256


@dataclass
class ReformulationOutput(ModelOutput):
    """`scores` is (answers, units, tasks): the probability that a unit is relevant. `emissions` adds the two tags."""

    loss: Tensor | None = None
    scores: Tensor | None = None
    emissions: Tensor | None = None


class ReformulationModel(PreTrainedModel):
    """Encodes each (question, unit) pair and joins its first token to the unit's features. Subclasses add a head."""

    config: ReformulationConfig
    base_model_prefix = "voicear"
    _supports_sdpa = True

    def __init__(self, config: ReformulationConfig) -> None:
        super().__init__(config)
        self.encoder: Any = None
        self.width = config.num_features
        if config.encoder_config is not None:
            self.encoder = skip_unread_tokens(without_pooler(AutoModel.from_config(config.encoder_config)))
            self.width += self.encoder.config.hidden_size
        self.dropout = nn.Dropout(config.head_dropout)

    @classmethod
    def from_pretrained(cls, pretrained_model_name_or_path: str | os.PathLike | None, *args: Any, **kwargs: Any) -> Any:
        """As in transformers. A folder that holds only an adapter and a head is joined to its base encoder."""
        name = pretrained_model_name_or_path
        if name is not None and adapter.is_adapter(folder := fetch(name, (CONFIG_FILE, ADAPTER_FILE), kwargs)):
            kwargs["config"] = kwargs.get("config") or cls.config_class.from_pretrained(folder)  # type: ignore[union-attr]
            name, kwargs["state_dict"] = None, adapter.merged_weights(folder)
        return super().from_pretrained(name, *args, **kwargs)

    @torch.no_grad()
    def _init_weights(self, module: nn.Module) -> None:
        super()._init_weights(module)
        if isinstance(module, CRF):
            for parameter in module.parameters():
                initialization.zeros_(parameter)
        elif isinstance(module, nn.LSTM):
            for parameter in module.parameters():
                initialization.uniform_(parameter, -(module.hidden_size**-0.5), module.hidden_size**-0.5)

    def encode(self, input_ids: Tensor, token_type_ids: Tensor, attention_mask: Tensor | None = None) -> Tensor:
        """The first token's state for each pair."""
        types = {"token_type_ids": token_type_ids} if getattr(self.encoder.config, "type_vocab_size", 0) > 1 else {}
        return self.encoder(input_ids=input_ids, attention_mask=attention_mask, **types).last_hidden_state[:, 0]

    def _encode_by_length(self, *tokens: Tensor) -> Tensor:
        lengths = tokens[-1].sum(dim=1)
        order = lengths.argsort(stable=True)
        groups = order.split(CPU_GROUP if lengths.is_cpu else GPU_GROUP)
        states = [self.encode(*(part[group, : lengths[group[-1]]] for part in tokens)) for group in groups]
        return torch.cat(states)[order.argsort()]

    def emit(self, vectors: Tensor, lengths: Tensor | None = None) -> Tensor:
        """From (answers, units, width) to (answers, units, tasks, 2). Without `lengths`, nothing is padded."""
        raise NotImplementedError

    def crf_arrays(self) -> dict[str, np.ndarray]:
        """The arguments of `crf.marginals`. With all of them zero, a marginal is the unit's own softmax."""
        return {"start": np.zeros(2), "transitions": np.zeros((2, 2)), "end": np.zeros(2)}

    def _tagging_loss(self, task: int, emissions: Tensor, tags: Tensor, unit_mask: Tensor) -> Tensor:
        """The negative log-likelihood of each answer's tags."""
        raise NotImplementedError

    def forward(
        self,
        features: Tensor,
        unit_mask: Tensor,
        input_ids: Tensor | None = None,
        token_type_ids: Tensor | None = None,
        attention_mask: Tensor | None = None,
        labels: Tensor | None = None,
    ) -> ReformulationOutput:
        """
        Args:
            features: (answers, units, features).
            unit_mask: (answers, units), true for real units.
            input_ids, token_type_ids, attention_mask: (answers, units, tokens).
            labels: (answers, units, tasks) of 0 and 1. A task with no 1 in an answer is unlabelled there.
        """
        unit_mask, vectors = unit_mask.bool(), features.to(self.dtype)
        if self.encoder is not None:
            tokens = [part[unit_mask] for part in (input_ids, token_type_ids, attention_mask) if part is not None]
            encoded = self.dropout(self._encode_by_length(*tokens))
            states = vectors.new_zeros(*unit_mask.shape, encoded.shape[-1])
            states[unit_mask] = encoded.to(states.dtype)
            vectors = torch.cat([states, vectors], dim=-1)
        lengths = unit_mask.sum(dim=1).cpu()
        # The LSTM and the CRF are cheap, and lose too much in half precision.
        with torch.autocast(self.device.type, enabled=False):
            emissions = self.emit(vectors, lengths).float()
            loss = None if labels is None else self._loss(emissions, labels.long(), unit_mask)

        scores, crf = torch.zeros(emissions.shape[:-1]), self.crf_arrays()
        for answer, (values, length) in enumerate(zip(emissions.detach().cpu().numpy(), lengths.tolist(), strict=True)):
            scores[answer, :length] = torch.from_numpy(relevance(values[:length], crf))
        return ReformulationOutput(loss=loss, scores=scores.to(self.device), emissions=emissions)

    def _loss(self, emissions: Tensor, labels: Tensor, unit_mask: Tensor) -> Tensor:
        losses = []
        for index, task in enumerate(self.config.tasks):
            own, tags = emissions[:, :, index], labels[:, :, index]
            loss = self._tagging_loss(index, own, tags, unit_mask)
            if task == "single" and self.config.listwise_weight:
                odds = (own[..., 1] - own[..., 0]).masked_fill(~unit_mask, -torch.inf)
                loss = loss + self.config.listwise_weight * cross_entropy(odds, tags.argmax(dim=1), reduction="none")
            losses.append(loss * tags.any(dim=1))
        return torch.stack(losses).sum(dim=0).mean()


class BertPlusModel(ReformulationModel):
    """An MLP scores each unit alone."""

    config: BertPlusConfig

    def __init__(self, config: BertPlusConfig) -> None:
        super().__init__(config)
        widths = [self.width] + [config.head_size] * config.mlp_layers
        self.mlp = nn.Sequential(*(part for shape in pairwise(widths) for part in (nn.Linear(*shape), nn.ReLU())))
        self.tagger = nn.Linear(widths[-1], 2 * len(config.tasks))
        self.post_init()

    def emit(self, vectors: Tensor, lengths: Tensor | None = None) -> Tensor:
        return self.tagger(self.mlp(vectors)).reshape(len(vectors), -1, len(self.config.tasks), 2)

    def _tagging_loss(self, task: int, emissions: Tensor, tags: Tensor, unit_mask: Tensor) -> Tensor:
        return (cross_entropy(emissions.transpose(1, 2), tags, reduction="none") * unit_mask).sum(dim=1)


class SeqBertPlusModel(ReformulationModel):
    """A BiLSTM reads the units in order, and a CRF for each task tags them."""

    config: SeqBertPlusConfig

    def __init__(self, config: SeqBertPlusConfig) -> None:
        super().__init__(config)
        self.lstm = nn.LSTM(self.width, config.head_size, batch_first=True, bidirectional=True)
        self.tagger = nn.Linear(2 * config.head_size, 2 * len(config.tasks))
        self.crfs = nn.ModuleList(CRF(2, batch_first=True) for _ in config.tasks)
        self.post_init()

    def emit(self, vectors: Tensor, lengths: Tensor | None = None) -> Tensor:
        if lengths is None:
            states = self.lstm(vectors)[0]
        else:
            packed = pack_padded_sequence(vectors, lengths, batch_first=True, enforce_sorted=False)
            states = pad_packed_sequence(self.lstm(packed)[0], batch_first=True, total_length=vectors.shape[1])[0]
        return self.tagger(self.dropout(states)).reshape(len(vectors), -1, len(self.config.tasks), 2)

    def crf_arrays(self) -> dict[str, np.ndarray]:
        names = {"start": "start_transitions", "transitions": "transitions", "end": "end_transitions"}
        return {
            name: torch.stack([getattr(crf, field) for crf in self.crfs]).detach().float().cpu().numpy()
            for name, field in names.items()
        }

    def _tagging_loss(self, task: int, emissions: Tensor, tags: Tensor, unit_mask: Tensor) -> Tensor:
        return -self.crfs[task](emissions, tags, unit_mask, reduction="none")


MODELS: dict[str, type[ReformulationModel]] = {
    BertPlusConfig.model_type: BertPlusModel,
    SeqBertPlusConfig.model_type: SeqBertPlusModel,
}
