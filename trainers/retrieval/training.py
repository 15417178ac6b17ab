"""One retriever's recipe from start to finish: read the pairs, train, validate, and save with a card."""

import random
import shutil
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from accelerate import Accelerator

from voicear_io.atomic import replacing
from voicear_models.retrieval.base import Pairs, System
from voicear_models.retrieval.bm25 import BM25
from voicear_models.retrieval.dense import Dense
from voicear_models.retrieval.encoder import Encoder
from voicear_models.retrieval.fusion import Fusion
from voicear_models.retrieval.retriever import load_system
from voicear_models.retrieval.sentemb import MappSent, SentEmb
from voicear_models.runtime.export import hushed
from voicear_trainers.retrieval.card import RUN_FILE, Scores, write_run
from voicear_trainers.retrieval.evaluation import measure
from voicear_trainers.retrieval.recipe import RetrieverRecipe
from voicear_trainers.retrieval.tasks import Task, load_tasks
from voicear_trainers.runs import announce, fingerprint, is_done, scratch_folder
from voicear_trainers.settings import require


def train_retriever(recipe: RetrieverRecipe) -> Path:
    """Train, or resume a broken fine-tuning of the same recipe and data, and return the checkpoint's folder."""
    out = Path(recipe.out).resolve()
    tasks = [task for data in recipe.data for task in load_tasks(data, recipe.corpora, recipe.sites)]
    require(any(task.asked("validation") for task in tasks), "the data has no validation questions")
    pairs = [pair for task in tasks for pair in task.pairs()]
    if recipe.max_train and recipe.max_train < len(pairs):
        pairs = random.Random(recipe.seed).sample(pairs, recipe.max_train)
    settings = asdict(recipe) | dict.fromkeys(("data", "out", "overwrite", "save_steps"))
    run = fingerprint(settings, pairs)

    accelerator = Accelerator(mixed_precision=recipe.mixed_precision)
    done = is_done(out / RUN_FILE, run, recipe.overwrite, _check_ours)
    accelerator.wait_for_everyone()
    if done:
        return Path(recipe.out)

    announce(accelerator, out.name)
    scratch = scratch_folder(out, run)
    if recipe.system == "encoder":
        from voicear_trainers.retrieval.finetuning import fine_tune

        model = fine_tune(Encoder(recipe.encoder).source, pairs, recipe, accelerator, scratch / "state.safetensors")
    # The other ranks are done. They would time out if they waited for a long validation.
    if not accelerator.is_main_process:
        return Path(recipe.out)

    with replacing(out) as draft:
        if recipe.system == "encoder":
            with hushed():
                model.save_pretrained(str(draft), create_model_card=False)
        else:
            _fitted(recipe, pairs, tasks).save_pretrained(draft)
        scores = {"This model": _validate(load_system(str(draft)), tasks)}
        if recipe.system == "encoder":
            scores["Before fine-tuning"] = _validate(Dense(recipe.encoder), tasks)
        write_run(draft, recipe, run, len(pairs), scores)
    shutil.rmtree(scratch, ignore_errors=True)
    return Path(recipe.out)


def _check_ours(out: Path) -> None:
    require((out / RUN_FILE).is_file(), f"{out} is not a retriever that voicear trained, and is left as it is")


def _fitted(recipe: RetrieverRecipe, pairs: Pairs, tasks: Sequence[Task]) -> System:
    if recipe.system == "bm25":
        return BM25()
    if recipe.system == "fusion":
        return Fusion([BM25(), Dense(recipe.encoder)])
    documents = [document for task in tasks for document in task.documents]
    system = MappSent if recipe.system == "mappsent" else SentEmb
    return system(recipe.dimension, recipe.architecture).fit(pairs, documents)


def _validate(retriever: System, tasks: Sequence[Task]) -> Scores:
    return {
        f"{task.site} {task.name}": measure(retriever.index(task.documents), queries)
        for task in tasks
        if (queries := task.asked("validation"))
    }
