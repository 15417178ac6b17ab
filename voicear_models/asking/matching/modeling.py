"""A judge's network: any encoder reads a pair, and a linear head grades it."""

from pathlib import Path

import torch
from torch import Tensor, nn
from transformers.modeling_outputs import SequenceClassifierOutput

from voicear_models.asking.matching.tokens import MAX_TOKENS
from voicear_models.runtime.network import Network, NetworkConfig


class JudgeConfig(NetworkConfig):
    model_type = "voicear-judge"


class JudgeModel(Network):
    """Its two logits say that the text serves the question at least in part, and that it does so fully."""

    config_class = JudgeConfig

    def __init__(self, config: JudgeConfig) -> None:
        super().__init__(config)
        width = 2 * self.encoder.config.hidden_size
        self.head = nn.Sequential(nn.LayerNorm(width), nn.Linear(width, 2))
        self.post_init()

    def forward(
        self, input_ids: Tensor, token_type_ids: Tensor, attention_mask: Tensor, labels: Tensor | None = None
    ) -> SequenceClassifierOutput:
        """`labels` are grades: 0 for no, 1 for partly and 2 for yes."""
        logits = torch.zeros(len(input_ids), 2, device=self.device)
        for rows, states in self.by_length(input_ids, token_type_ids, attention_mask):
            logits = logits.index_copy(0, rows, self._grade(states, attention_mask[rows, : states.shape[1]]).float())
        if labels is None:
            return SequenceClassifierOutput(logits=logits)
        targets = torch.stack([labels > 0, labels > 1], dim=1).float()
        loss = nn.functional.binary_cross_entropy_with_logits(logits, targets)
        return SequenceClassifierOutput(loss, logits)

    def one_pair(self, input_ids: Tensor, token_type_ids: Tensor) -> Tensor:
        return self._grade(self.token_states(input_ids, token_type_ids), torch.ones_like(input_ids))

    def _grade(self, states: Tensor, mask: Tensor) -> Tensor:
        """A cross-encoder has its verdict in the first token; T5 has no such token, and needs the mean."""
        mean = (states * mask[..., None]).sum(dim=1) / mask.sum(dim=1, keepdim=True)
        return self.head(torch.cat([states[:, 0], mean], dim=1))


def export_judge(checkpoint: Path, path: Path) -> None:
    JudgeModel.load(checkpoint, attn_implementation="eager").export_encoder("one_pair", MAX_TOKENS, path)
