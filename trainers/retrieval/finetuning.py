"""Fine-tune a sentence-transformers model on pairs, with the rest of each batch as negatives."""

from pathlib import Path
from typing import Any

import numpy as np
import torch
from accelerate import Accelerator
from accelerate.utils import set_seed
from sentence_transformers.sentence_transformer.losses import MultipleNegativesRankingLoss
from sentence_transformers.util import batch_to_device
from tqdm import tqdm
from transformers import get_linear_schedule_with_warmup

from voicear_models.retrieval.base import Pairs
from voicear_models.retrieval.encoder_export import load_model
from voicear_trainers.retrieval.recipe import RetrieverRecipe
from voicear_trainers.settings import require
from voicear_trainers.state import TrainingState


def fine_tune(source: Path, pairs: Pairs, recipe: RetrieverRecipe, accelerator: Accelerator, state_file: Path) -> Any:
    """Train, or go on from `state_file`, and return the `SentenceTransformer`."""
    batches = _batches(len(pairs), recipe, accelerator.num_processes)[:, accelerator.process_index]
    model = load_model(source, str(accelerator.device)).train()
    for name, parameter in model.named_parameters():
        parameter.requires_grad_(".pooler." not in name)  # Never read, and a missing gradient stops several ranks.
    parameters = {name: parameter for name, parameter in model.named_parameters() if parameter.requires_grad}
    state = TrainingState(state_file, parameters, torch.optim.AdamW(parameters.values(), recipe.encoder_lr))
    schedule = get_linear_schedule_with_warmup(state.optimizer, int(recipe.warmup * len(batches)), len(batches))
    state.resume()
    loss, optimizer = accelerator.prepare(MultipleNegativesRankingLoss(model), state.optimizer)

    prompts = [model.prompts.get(role) or None for role in ("query", "document")]
    hidden = not accelerator.is_main_process
    for step in tqdm(range(state.progress.step, len(batches)), desc="Fine-tuning", unit=" steps", disable=hidden):
        set_seed(recipe.seed + step)  # With the rate set from the step too, a resumed run repeats an unbroken one.
        optimizer.param_groups[0]["lr"] = recipe.encoder_lr * schedule.lr_lambdas[0](step)
        sides = zip(*(pairs[row] for row in batches[step]), strict=True)
        features = [model.preprocess(list(texts), prompt=prompt) for texts, prompt in zip(sides, prompts, strict=True)]
        accelerator.backward(loss([batch_to_device(side, accelerator.device) for side in features], None))
        accelerator.clip_grad_norm_(parameters.values(), 1.0)
        optimizer.step()
        optimizer.zero_grad()
        state.progress.step = step + 1
        if state.progress.step % recipe.save_steps == 0 and accelerator.is_main_process:
            state.save()
    return model.eval()


def _batches(count: int, recipe: RetrieverRecipe, ranks: int) -> np.ndarray:
    """Positions of pairs by step, rank and place. Each epoch leaves out what does not fill a batch."""
    size = min(recipe.batch_size, count // ranks)
    require(size > 1, f"{count} training pairs are too few to fine-tune on")
    generator, used = np.random.default_rng(recipe.seed), count - count % (size * ranks)
    return np.concatenate([generator.permutation(count)[:used] for _ in range(recipe.epochs)]).reshape(-1, ranks, size)
