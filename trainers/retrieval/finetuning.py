"""Fine-tune a sentence-transformers model on pairs, with the rest of each batch as negatives."""

from pathlib import Path
from typing import Any

import torch
from accelerate import Accelerator
from sentence_transformers.sentence_transformer.losses import MultipleNegativesRankingLoss
from sentence_transformers.util import batch_to_device

from voicear_models.retrieval.base import Pairs
from voicear_models.retrieval.encoder_export import load_model
from voicear_trainers.loop import Loop
from voicear_trainers.retrieval.recipe import RetrieverRecipe
from voicear_trainers.settings import require


class PairLoop(Loop):
    def loss(self, examples: list[tuple[str, str]]) -> torch.Tensor:
        encoder = self.model.model
        prompts = [encoder.prompts.get(role) or None for role in ("query", "document")]
        sides = zip(zip(*examples, strict=True), prompts, strict=True)
        features = [encoder.preprocess(list(texts), prompt=prompt) for texts, prompt in sides]
        return self.wrapped([batch_to_device(side, self.accelerator.device) for side in features], None)


def fine_tune(source: Path, pairs: Pairs, recipe: RetrieverRecipe, accelerator: Accelerator, state_file: Path) -> Any:
    """Train, or go on from `state_file`, and return the `SentenceTransformer`."""
    least = 2 * accelerator.num_processes * recipe.gradient_accumulation
    require(len(pairs) >= least, f"{len(pairs)} training pairs are too few to fine-tune on")
    require(
        recipe.batch_size >= least, f"batch_size must be {least} or more: a process's other pairs are the negatives"
    )
    model = load_model(source, str(accelerator.device))
    for name, parameter in model.named_parameters():
        parameter.requires_grad_(".pooler." not in name)  # Never read, and a missing gradient stops several ranks.
    return PairLoop(MultipleNegativesRankingLoss(model), recipe, pairs, accelerator, state_file).fit().model
