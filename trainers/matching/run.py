"""A matcher's recipe from start to finish: train its judges, calibrate them, and save it with a card."""

import json
import shutil
from collections import Counter
from dataclasses import asdict
from pathlib import Path

from voicear_datasets.matching.pairs import load_pairs
from voicear_io.atomic import replacing
from voicear_models.asking.matching.matcher import MODEL_TYPE
from voicear_models.asking.matching.signs import JUDGES, Signs
from voicear_models.retrieval.encoder import Encoder
from voicear_models.runtime.cache import digest
from voicear_models.runtime.checkpoint import RUN_FILE, read_config, write_config
from voicear_models.runtime.source import resolve
from voicear_trainers.matching.calibration import fit, measure, signs_of
from voicear_trainers.matching.card import write_matcher_card
from voicear_trainers.matching.judges import examples_for, train_judge
from voicear_trainers.matching.recipe import MatcherRecipe
from voicear_trainers.runs import INCIDENTAL, fingerprint, is_done, scratch_folder, start

STORED = ("min_confidence", "min_offer", "min_synonym")


def train_matcher(recipe: MatcherRecipe) -> Path:
    """Train, or resume a broken run of the same recipe and data, and return the checkpoint's folder."""
    out, earlier = Path(recipe.out).resolve(), resolve(recipe.init_from) if recipe.init_from else None
    pairs = [pair for source in recipe.data for pair in load_pairs(source, recipe.unseen)]
    train, validation, test = ([p for p in pairs if p.split == split] for split in ("train", "validation", "test"))
    settings = asdict(recipe) | dict.fromkeys(sorted({*INCIDENTAL, "init_from"}))
    run = fingerprint(settings, earlier and digest(earlier.glob("*/*.safetensors")), pairs)

    accelerator = start(recipe)
    done = is_done(out / RUN_FILE, run, recipe.overwrite, read_config)
    accelerator.wait_for_everyone()
    if done:
        return Path(recipe.out)
    scratch = scratch_folder(out, run)
    for judge in recipe.judges:
        if not (scratch / judge).is_dir():
            examples = examples_for(judge, train, recipe.seed)
            train_judge(examples, recipe.of_judge(judge), earlier and earlier / judge, accelerator, scratch / judge)
    # The other ranks are done. They would time out if they waited for the calibration.
    if not accelerator.is_main_process:
        return Path(recipe.out)

    with replacing(out) as draft:
        for name in JUDGES:
            shutil.copytree((earlier if earlier and name not in recipe.judges else scratch) / name, draft / name)
        encoder = Encoder(recipe.word_encoder, "cpu")
        signs = Signs(draft, encoder.exported)
        calibration = fit(validation, signs_of(signs, validation))
        stored = {name: getattr(recipe, name) for name in STORED}
        words = {"encoder": encoder.name, "fingerprint": encoder.fingerprint}
        write_config(draft, MODEL_TYPE, **words, **stored, calibration=calibration)
        record = {
            "fingerprint": run,
            "unseen": recipe.unseen,
            "pairs": Counter(pair.split for pair in pairs),
            "metrics": measure(calibration, test, signs_of(signs, test)),
        }
        (draft / RUN_FILE).write_text(json.dumps(record, indent=2) + "\n")
        write_matcher_card(draft, out.name)
    shutil.rmtree(scratch, ignore_errors=True)
    return Path(recipe.out)
