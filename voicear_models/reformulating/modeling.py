"""BERT+ and SeqBERT+ (Filice et al. 2020, section 3.2)."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, layer_norm
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence
from torchcrf import CRF
from transformers import initialization
from transformers.utils import ModelOutput, can_return_tuple

from voicear_models.reformulating.configuration import TASKS, BertPlusConfig, ReformulationConfig, SeqBertPlusConfig
from voicear_models.reformulating.crf import relevance
from voicear_models.reformulating.scores import TRAITS
from voicear_models.reformulating.whole import WholeNetwork
from voicear_models.runtime.encoders import skip_unread_tokens
from voicear_text.errors import VoicearError

MEAN_SCALE = 0.5
RULED_OUT = -1e4  # An emission that leaves its tag no chance.


@dataclass
class ReformulationOutput(ModelOutput):
    """`scores` is (answers, units, tasks): the probability that a unit is relevant. `emissions` adds the two tags.

    `hidden_states` are the encoder's, each of (answers, sequences, tokens, width). `traits` is (answers, units,
    `TRAITS`) of probabilities, from a model that has learned them.
    """

    loss: Tensor | None = None
    scores: Tensor | None = None
    emissions: Tensor | None = None
    hidden_states: tuple[Tensor, ...] | None = None
    traits: Tensor | None = None


class ReformulationModel(WholeNetwork):
    """Joins each unit's encoding to its features. Subclasses add a head."""

    config: ReformulationConfig

    def __init__(self, config: ReformulationConfig) -> None:
        super().__init__(config)
        self.width = config.num_features
        if self.encoder is not None:
            self.width += self.encoder.config.hidden_size
            if config.reads == "pairs":
                skip_unread_tokens(self.encoder)
        self.dropout = nn.Dropout(config.head_dropout)

    @torch.no_grad()
    def _init_weights(self, module: nn.Module) -> None:
        super()._init_weights(module)
        if isinstance(module, CRF):
            for parameter in module.parameters():
                initialization.zeros_(parameter)
        elif isinstance(module, nn.LSTM):
            for parameter in module.parameters():
                initialization.uniform_(parameter, -(module.hidden_size**-0.5), module.hidden_size**-0.5)

    def encode(self, input_ids: Tensor, token_type_ids: Tensor) -> Tensor:
        """The states that are read: of every token, or of a pair's first."""
        states = self.token_states(input_ids, token_type_ids)
        return states[:, :1] if self.config.reads == "pairs" else states

    def join(self, encoded: Tensor, features: Tensor) -> Tensor:
        if self.config.reads == "answer":  # The scale of a mean differs widely between families of encoder.
            encoded = layer_norm(encoded, [self.encoder.config.hidden_size]) * MEAN_SCALE
        return torch.cat([self.dropout(encoded).to(features.dtype), features], dim=-1)

    def add_outputs(self, width: int) -> None:
        """For states of this width. A trait is mostly the unit's own, so its output reads the unit's vector too."""
        self.tagger = nn.Linear(width, 2 * len(self.config.tasks))
        self.describer = nn.Linear(width + self.width, len(TRAITS)) if self.config.trait_weight else None

    def emit_encoded(self, encoded: Tensor, features: Tensor) -> Tensor:
        """The emissions of the tasks, and behind them those of any traits."""
        emissions, odds = self.emit(features if self.encoder is None else self.join(encoded, features))
        return emissions if odds is None else torch.cat([emissions, torch.stack([0 * odds, odds], dim=-1)], dim=2)

    def emit(self, vectors: Tensor, lengths: Tensor | None = None) -> tuple[Tensor, Tensor | None]:
        """(answers, units, tasks, 2), and the log odds of any traits. Without `lengths`, nothing is padded."""
        states = self.states(vectors, lengths)
        emissions = self.tagger(states).reshape(len(vectors), -1, len(self.config.tasks), 2).float()
        if self.describer is None:
            return emissions, None
        return emissions, self.describer(torch.cat([states, vectors], dim=-1)).float()

    def states(self, vectors: Tensor, lengths: Tensor | None) -> Tensor:
        raise NotImplementedError

    def crf_arrays(self) -> dict[str, np.ndarray]:
        """The arguments of `crf.marginals`. With all of them zero, a marginal is the unit's own softmax."""
        return {"start": np.zeros(2), "transitions": np.zeros((2, 2)), "end": np.zeros(2)}

    def _tagging_loss(self, task: int, emissions: Tensor, tags: Tensor, unit_mask: Tensor) -> Tensor:
        """The negative log-likelihood of each answer's tags."""
        raise NotImplementedError

    @can_return_tuple
    def forward(
        self,
        features: Tensor,
        unit_mask: Tensor,
        input_ids: Tensor | None = None,
        token_type_ids: Tensor | None = None,
        attention_mask: Tensor | None = None,
        token_parts: Tensor | None = None,
        labels: Tensor | None = None,
        output_hidden_states: bool | None = None,
        *,
        trait_marks: Tensor | None = None,
        question: None = None,
        answer: None = None,
        units: None = None,
        marks: None = None,
        best: None = None,
        summary: None = None,
    ) -> ReformulationOutput:
        """
        Args:
            features: (answers, units, features).
            unit_mask: (answers, units), true for real units.
            input_ids, token_type_ids, attention_mask: (answers, sequences, tokens). A sequence is a pair, or
                a window of the answer.
            token_parts: likewise: the unit that each token's state counts for, or -1.
            labels: (answers, units, tasks) of 0 and 1, or -100 for padding and for what is unknown. A task with no 1
                in an answer is unlabelled there. A model of one task also takes the labels of both.
            trait_marks: (answers, units, `TRAITS`), with the same values.
            question, answer, units, marks, best, summary: unused. `Trainer` gives the collator only the columns that
                are named here.
        """
        unit_mask, vectors, layers = unit_mask.bool(), features.to(self.dtype), None
        if self.encoder is not None:
            if input_ids is None or token_type_ids is None or attention_mask is None or token_parts is None:
                raise VoicearError("this model has an encoder: give it all that its processor returns")
            tokens = (input_ids, token_type_ids, attention_mask)
            if self.config.output_hidden_states if output_hidden_states is None else output_hidden_states:
                layers = self.layer_states(*tokens)
            means = self.grouped_means(unit_mask.shape[1], token_parts, *tokens, known=layers[-1] if layers else None)
            vectors = self.join(means, vectors)
        lengths = unit_mask.sum(dim=1).cpu()
        # The LSTM and the CRF are cheap, and lose too much in half precision.
        with torch.autocast(self.device.type, enabled=False):
            emissions, odds = self.emit(vectors, lengths)
            loss = None if labels is None else self._loss(emissions, labels.long(), unit_mask)
            if loss is not None and odds is not None:
                loss = loss + self._trait_loss(odds, torch.full_like(odds, -1) if trait_marks is None else trait_marks)

        scores, crf = torch.zeros(emissions.shape[:-1]), self.crf_arrays()
        for row, (values, length) in enumerate(zip(emissions.detach().cpu().numpy(), lengths.tolist(), strict=True)):
            scores[row, :length] = torch.from_numpy(relevance(values[:length], crf))
        traits = None if odds is None else odds.sigmoid()
        return ReformulationOutput(loss, scores.to(self.device), emissions, layers, traits)

    def _trait_loss(self, odds: Tensor, marks: Tensor) -> Tensor:
        losses = binary_cross_entropy_with_logits(odds, marks.clamp(min=0).float(), reduction="none")
        return self.config.trait_weight * (losses * (marks >= 0)).sum() / len(odds)

    def _loss(self, emissions: Tensor, labels: Tensor, unit_mask: Tensor) -> Tensor:
        losses, columns = [], TASKS["both"] if labels.shape[-1] == 2 else self.config.tasks
        for index, task in enumerate(self.config.tasks):
            own, given = emissions[:, :, index], labels[:, :, columns.index(task)]
            tags, unknown = given.clamp(min=0), unit_mask & (given < 0)
            loss = self._tagging_loss(index, own, tags, unit_mask)
            if unknown.any():  # P(known tags) = P(all tags) / P(unknown tags | known tags), for any guess at them.
                ruled_out = torch.stack([given == 1, given == 0], dim=-1)
                loss = loss - self._tagging_loss(index, own.masked_fill(ruled_out, RULED_OUT), tags, unit_mask)
            if task == "single" and self.config.listwise_weight:
                odds = (own[..., 1] - own[..., 0]).masked_fill(~unit_mask, -torch.inf).masked_fill(unknown, RULED_OUT)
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
        self.add_outputs(widths[-1])
        self.post_init()

    def states(self, vectors: Tensor, lengths: Tensor | None) -> Tensor:
        return self.mlp(vectors)

    def _tagging_loss(self, task: int, emissions: Tensor, tags: Tensor, unit_mask: Tensor) -> Tensor:
        return (cross_entropy(emissions.transpose(1, 2), tags, reduction="none") * unit_mask).sum(dim=1)


class SeqBertPlusModel(ReformulationModel):
    """A BiLSTM reads the units in order, and a CRF for each task tags them."""

    config: SeqBertPlusConfig

    def __init__(self, config: SeqBertPlusConfig) -> None:
        super().__init__(config)
        self.lstm = nn.LSTM(self.width, config.head_size, batch_first=True, bidirectional=True)
        self.add_outputs(2 * config.head_size)
        self.crfs = nn.ModuleList(CRF(2, batch_first=True) for _ in config.tasks)
        self.post_init()

    def states(self, vectors: Tensor, lengths: Tensor | None) -> Tensor:
        if lengths is None:
            states = self.lstm(vectors)[0]
        else:
            packed = pack_padded_sequence(vectors, lengths, batch_first=True, enforce_sorted=False)
            states = pad_packed_sequence(self.lstm(packed)[0], batch_first=True, total_length=vectors.shape[1])[0]
        return self.dropout(states)

    def crf_arrays(self) -> dict[str, np.ndarray]:
        names = {"start": "start_transitions", "transitions": "transitions", "end": "end_transitions"}
        return {
            name: torch.stack([getattr(crf, field) for crf in self.crfs]).detach().float().cpu().numpy()
            for name, field in names.items()
        }

    def _tagging_loss(self, task: int, emissions: Tensor, tags: Tensor, unit_mask: Tensor) -> Tensor:
        # Answers of one unit use no transition, and a parameter without a gradient stops distributed training.
        crf: CRF = self.crfs[task]
        return 0 * crf.transitions.sum() - crf(emissions, tags, unit_mask, reduction="none")


MODELS: dict[str, type[ReformulationModel]] = {
    BertPlusConfig.model_type: BertPlusModel,
    SeqBertPlusConfig.model_type: SeqBertPlusModel,
}
