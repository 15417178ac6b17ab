"""Train one of the matcher's two judges."""

import json
import random
from collections.abc import Sequence
from pathlib import Path

import torch
from accelerate import Accelerator
from accelerate.utils import set_seed
from torch.nn.utils.rnn import pad_sequence

from voicear_datasets.matching.pairs import JudgedPair
from voicear_io.atomic import replacing
from voicear_models.asking.matching.modeling import JudgeModel
from voicear_models.asking.matching.tokens import PairTokens, Tokens, as_heard, with_passage
from voicear_models.runtime.checkpoint import RUN_FILE
from voicear_models.runtime.encoders import load_tokenizer
from voicear_trainers.encoder_loop import EncoderLoop
from voicear_trainers.matching.recipe import MatcherRecipe
from voicear_trainers.runs import announce, save_network
from voicear_trainers.settings import require

RECORDED = ("lora_rank", "frozen_layers", "encoder_lr", "head_lr", "batch_size", "epochs", "mixed_precision", "seed")

Example = tuple[str, str, int]


def examples_for(judge: str, pairs: Sequence[JudgedPair], seed: int) -> list[Example]:
    if judge == "passages":
        read = [pair for pair in pairs if pair.passage and pair.answers is not None]
        return [(as_heard(one.question), with_passage(one.title, one.passage), one.answers or 0) for one in read]
    generator, examples = random.Random(seed), []
    for pair in pairs:
        if pair.same is not None:
            question, title = as_heard(pair.question), as_heard(pair.title)
            # A written pair holds both ways round. A retrieved title may be the more general of the two.
            turned = pair.kind in ("reworded", "near miss") and generator.random() < 0.3
            examples.append((title, question, pair.same) if turned else (question, title, pair.same))
    return examples


class JudgeLoop(EncoderLoop):
    def loss(self, examples: list[tuple[Tokens, int]]) -> torch.Tensor:
        parts = zip(*((ids, types, [1] * len(ids)) for (ids, types), _ in examples), strict=True)
        tensors = [pad_sequence(list(map(torch.tensor, part)), batch_first=True) for part in parts]
        tensors.append(torch.tensor([grade for _, grade in examples]))
        return self.wrapped(*(tensor.to(self.accelerator.device) for tensor in tensors)).loss


def train_judge(
    examples: Sequence[Example], recipe: MatcherRecipe, start: Path | None, accelerator: Accelerator, out: Path
) -> None:
    """Write the judge to `out`, going on from the checkpoint `start` if there is one."""
    require(examples, f"the data has no training pairs for the judge of {out.name}")
    if recipe.max_train and recipe.max_train < len(examples):
        examples = random.Random(recipe.seed).sample(examples, recipe.max_train)
    announce(accelerator, out.name)
    set_seed(recipe.seed)
    if start:
        model, tokens = JudgeModel.load(start), PairTokens.load(start)
    else:
        model = JudgeModel.from_encoder(recipe.encoder)
        tokens = PairTokens(load_tokenizer(str(recipe.encoder)), recipe.title_prompt)
    train = [(tokens(question, text), grade) for question, text, grade in examples]
    model = JudgeLoop(model, recipe, train, accelerator, out.with_suffix(".safetensors")).run(out.name)
    if accelerator.is_main_process:
        with replacing(out) as draft:
            save_network(model, draft)
            tokens.save(draft)
            record = {"examples": len(train), "settings": {name: getattr(recipe, name) for name in RECORDED}}
            (draft / RUN_FILE).write_text(json.dumps(record, indent=2) + "\n")
    accelerator.wait_for_everyone()
