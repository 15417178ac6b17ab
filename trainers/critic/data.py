"""The judged replies of a run, and their tensors."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from accelerate import Accelerator
from accelerate.utils import gather_object
from tqdm import tqdm

from voicear_datasets.verdicts.files import Judgement, read_judged
from voicear_models.reformulating.candidates import Candidate
from voicear_models.reformulating.critic.alignment import align
from voicear_models.reformulating.critic.features import Glance
from voicear_models.reformulating.critic.inputs import FLAWS, VERDICTS, CriticInputs
from voicear_models.reformulating.scores import Scorer
from voicear_models.reformulating.tokens import Tokens
from voicear_text import Unit, split_units
from voicear_trainers.critic.recipe import CriticRecipe
from voicear_trainers.critic.shipped import find_replies, read_rounds
from voicear_trainers.settings import require

WHOLE = 0.9  # An edit counts as a good reply if it keeps this much of each of its units, as a candidate would.


@dataclass(frozen=True)
class Judged:
    site: str
    question: str
    units: list[Unit]
    replies: dict[Candidate, Judgement]


@dataclass(frozen=True)
class Example:
    """One answer, with a row for each of its replies."""

    features: np.ndarray
    sequences: list[Tokens]
    labels: np.ndarray


def read_splits(recipe: CriticRecipe) -> tuple[list[Judged], list[Judged]]:
    """The answers of `data` that have verdicts, their own or shipped ones."""
    shipped = read_rounds(recipe.rounds)
    splits: dict[str, list[Judged]] = {"train": [], "validation": []}
    for answer in read_judged(recipe.data):
        packed = shipped.pop(answer.key, [])
        if (
            answer.split not in splits
            or not (answer.replies or packed)
            or answer.site not in (recipe.sites or [answer.site])
        ):
            continue
        units = split_units(answer.answer)
        replies = {align(text, units): verdict for text, verdict in answer.replies.items()}
        replies |= find_replies(answer.question, units, packed)
        edit = align((answer.edit or "").replace("{", "").replace("}", ""), units)
        if all(part.words >= WHOLE * units[part.unit].words for part in edit.parts):
            replies.setdefault(edit, Judgement(True, True, False))
        if replies := {reply: verdict for reply, verdict in replies.items() if reply.parts}:
            splits[answer.split].append(Judged(answer.site, answer.question, units, replies))
    for split, answers in splits.items():
        require(answers, f"{', '.join(recipe.data)}: no judged replies are in the {split} split")
    train = splits["train"]
    return random.Random(0).sample(train, min(recipe.max_train or len(train), len(train))), splits["validation"]


def prepare(answers: Sequence[Judged], scorer: Scorer, inputs: CriticInputs, accelerator: Accelerator) -> list[Example]:
    """Score each answer and describe its replies, each rank its share."""
    examples = []
    with accelerator.split_between_processes(list(answers)) as share:
        for answer in tqdm(share, "scoring", leave=False, disable=not accelerator.is_main_process, mininterval=1):
            glance = Glance(answer.question, answer.units, scorer.score(answer.question, answer.units))
            replies, labels = list(answer.replies), np.array(list(map(_labels, answer.replies.values())))
            examples.append(
                Example(inputs.features(glance, replies), inputs.sequences(answer.question, glance, replies), labels)
            )
    return gather_object(examples)


def _labels(verdict: Judgement) -> list[int]:
    """Only the main flaw is named, so that a reply has none of the others is known only if it is clean."""
    flaws = [1 if flaw == verdict.flaw else 0 if verdict.clean else -100 for flaw in FLAWS]
    return [int(getattr(verdict, name)) for name in VERDICTS] + flaws
