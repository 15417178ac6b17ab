"""The critic's network: a glance at a reply's features, which hearing the reply then corrects."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, layer_norm, softplus
from transformers.utils import ModelOutput

from voicear_models.reformulating.critic.inputs import FLAWS, VERDICTS
from voicear_models.runtime.checkpoint import CRITIC_TYPE
from voicear_models.runtime.network import Network, NetworkConfig

OUTPUTS = len(VERDICTS) + len(FLAWS)
MEAN_SCALE = 0.125
FLAW_WEIGHT = 0.5  # Flaws are only predicted because that teaches what is not clean.


class CriticConfig(NetworkConfig):
    """
    Args:
        shortlist: how many of an answer's candidates are heard, of those that look best at a glance.
        caution: a reply is worth its chance of being good, less this many times its chance of misleading.
        threshold: the chance of being good from which a reply is accepted.
    """

    model_type = CRITIC_TYPE

    num_features: int = 0
    head_size: int = 128
    shortlist: int = 6
    caution: float = 1.0
    threshold: float = 0.0


@dataclass
class CriticOutput(ModelOutput):
    """The logits are (answers, replies, outputs): `VERDICTS`, then `FLAWS`."""

    loss: Tensor | None = None
    logits: Tensor | None = None
    glance_logits: Tensor | None = None


class CriticModel(Network):
    config: CriticConfig

    def __init__(self, config: CriticConfig) -> None:
        super().__init__(config)

        hidden = nn.Linear(config.num_features, config.head_size)
        self.glancer = nn.Sequential(hidden, nn.GELU(), nn.Dropout(0.1), nn.Linear(config.head_size, OUTPUTS))
        # Means have a large part in common, which would switch off all units of a hidden layer within a few steps.
        self.hearer = self.encoder and nn.Linear(2 * self.encoder.config.hidden_size, OUTPUTS)
        self.post_init()

    def glance(self, features: Tensor) -> Tensor:
        return self.glancer(features)

    def hear(self, means: Tensor, features: Tensor) -> Tensor:
        """`means` is (..., 2, hidden): the mean state of the reply, and of what it leaves out."""
        means = layer_norm(means, [self.encoder.config.hidden_size]).flatten(-2) * MEAN_SCALE
        return self.glance(features).detach() + self.hearer(means)

    def forward(
        self,
        features: Tensor,
        input_ids: Tensor | None = None,
        token_type_ids: Tensor | None = None,
        attention_mask: Tensor | None = None,
        token_parts: Tensor | None = None,
        labels: Tensor | None = None,
    ) -> CriticOutput:
        """
        Args:
            features: (answers, replies, features).
            input_ids, token_type_ids, attention_mask, token_parts: (answers, replies, tokens), to hear the replies.
            labels: (answers, replies, outputs) of 0 and 1, or -100 for padding and for what was not judged.
        """
        means = None
        if (
            input_ids is not None
            and token_type_ids is not None
            and attention_mask is not None
            and token_parts is not None
        ):
            shape = features.shape[:2]
            means = self.grouped_means(
                2, *(part.flatten(0, 1)[:, None] for part in (token_parts, input_ids, token_type_ids, attention_mask))
            )
            means = means.unflatten(0, shape)
        with torch.autocast(self.device.type, enabled=False):
            glanced = self.glance(features)
            logits = glanced if means is None else self.hear(means, features)
            loss = None if labels is None else _loss(logits, labels) + (0 if means is None else _loss(glanced, labels))
        return CriticOutput(loss=loss, logits=logits, glance_logits=glanced)


def _loss(logits: Tensor, labels: Tensor) -> Tensor:
    """Each verdict's own loss, and one for ranking an answer's good replies above its others."""
    known, weights = labels >= 0, logits.new_tensor([1.0] * len(VERDICTS) + [FLAW_WEIGHT] * len(FLAWS))
    own = binary_cross_entropy_with_logits(logits, labels.clamp(min=0).float(), reduction="none") * known * weights
    good, merit = labels[..., 0], logits[..., 0]
    pairs = (good[:, :, None] == 1) & (good[:, None, :] == 0)
    ranked = (softplus(merit[:, None, :] - merit[:, :, None]) * pairs).sum(dim=(1, 2)) / pairs.sum(dim=(1, 2)).clamp(
        min=1
    )
    return own.sum() / known.any(dim=-1).sum() + ranked.mean()
