"""A critic's recipe from start to finish: read the verdicts, train, and save with a card."""

import json
import shutil
from collections import Counter
from pathlib import Path

from accelerate.utils import set_seed

from voicear_io.atomic import replacing
from voicear_models.reformulating.critic.inputs import CriticInputs
from voicear_models.reformulating.critic.modeling import CriticModel
from voicear_models.reformulating.critic.torch_critic import TorchCritic
from voicear_models.reformulating.loading import load_scorer
from voicear_models.runtime.checkpoint import CRITIC_FOLDER, CRITIC_TYPE, RUN_FILE, read_config
from voicear_models.runtime.encoders import load_tokenizer
from voicear_models.runtime.source import resolve_model
from voicear_trainers.cards import public_name
from voicear_trainers.critic.card import write_critic_card
from voicear_trainers.critic.data import prepare, read_splits
from voicear_trainers.critic.recipe import CriticRecipe
from voicear_trainers.critic.trainer import CriticTrainer
from voicear_trainers.runs import (
    announce,
    fingerprint,
    identity,
    is_done,
    save_network,
    scratch_folder,
    start,
)
from voicear_trainers.settings import require


def starting_point(name: str) -> Path:
    """A critic, or the one inside a checkpoint."""
    folder = resolve_model(name)
    folder = folder / CRITIC_FOLDER if (folder / CRITIC_FOLDER).is_dir() else folder
    require(read_config(folder)["model_type"] == CRITIC_TYPE, f"{name} is not a critic, and has none")
    return folder


def build(recipe: CriticRecipe) -> TorchCritic:
    """A critic that starts from one without an encoder keeps its glance, and gains the recipe's encoder."""
    critic = earlier = TorchCritic.load(starting_point(recipe.init_from)) if recipe.init_from else None
    if critic is None or critic.model.encoder is None:
        tokenizer = load_tokenizer(recipe.encoder) if recipe.encoder else None
        inputs = CriticInputs(tokenizer, recipe.left_out_tokens, earlier.inputs.feature_names if earlier else [])
        critic = TorchCritic(CriticModel.from_encoder(recipe.encoder, num_features=len(inputs.feature_names)), inputs)
        if earlier:
            critic.model.glancer.load_state_dict(earlier.model.glancer.state_dict())
    critic.model.config.update({"shortlist": recipe.shortlist, "caution": recipe.caution})
    return critic


def train_critic(recipe: CriticRecipe) -> Path:
    """Train, or resume a broken run of the same recipe and data, and return the critic's folder."""
    accelerator, out = start(recipe), Path(recipe.out).resolve()
    splits = read_splits(recipe)
    settings = identity(recipe)
    run = fingerprint(
        settings, [[reply.text, verdict] for split in splits for one in split for reply, verdict in one.replies.items()]
    )
    done = is_done(out / RUN_FILE, run, recipe.overwrite, read_config)
    accelerator.wait_for_everyone()
    if done:
        return Path(recipe.out)

    announce(accelerator, out.name)
    set_seed(recipe.seed)
    critic, scratch = build(recipe), scratch_folder(out, run)
    scorer = load_scorer(resolve_model(recipe.scorer), str(accelerator.device), "auto")
    train, validation = (prepare(split, scorer, critic.inputs, accelerator) for split in splits)
    trainer = CriticTrainer(critic.model, recipe, train, validation, accelerator, scratch / "state.safetensors")
    model = trainer.run(out.name)
    if accelerator.is_main_process:
        metrics = trainer.state.progress.best_metrics
        model.config.threshold = metrics.pop("threshold")
        settings |= {name: settings[name] and public_name(settings[name]) for name in ("init_from", "scorer")}
        settings |= {
            "data": list(map(public_name, recipe.data)),
            "encoder": model.config.encoder_name and public_name(model.config.encoder_name),
        }
        counts = [Counter(one.site for one in split for _ in one.replies) for split in splits]
        earlier = starting_point(recipe.init_from) / RUN_FILE if recipe.init_from else None
        record = {
            "fingerprint": run,
            "settings": settings,
            "data": [[site, counts[0][site], counts[1][site]] for site in sorted(counts[0] | counts[1])],
            "validation": metrics,
            "earlier": json.loads(earlier.read_bytes()) if earlier and earlier.exists() else None,
        }
        with replacing(out) as draft:
            save_network(model, draft)
            critic.inputs.save(draft)
            (draft / RUN_FILE).write_text(json.dumps(record, indent=2) + "\n")
            write_critic_card(draft, out.name)
        shutil.rmtree(scratch, ignore_errors=True)
    accelerator.wait_for_everyone()
    return Path(recipe.out)
