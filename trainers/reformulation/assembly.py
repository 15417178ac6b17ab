"""From a recipe to an untrained network and its inputs."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Any

from voicear_io.damage import naming_damage
from voicear_models.reformulating.configuration import SeqBertPlusConfig
from voicear_models.reformulating.features.word_vectors import WordVectors
from voicear_models.reformulating.inputs import InputBuilder
from voicear_models.reformulating.modeling import MODELS, BertPlusModel, ReformulationModel, SeqBertPlusModel
from voicear_models.reformulating.processing import ReformulationProcessor
from voicear_models.reformulating.torch_scorer import TorchScorer
from voicear_models.runtime.cache import digest
from voicear_models.runtime.checkpoint import CRITIC_FOLDER, RUN_FILE, read_config
from voicear_models.runtime.encoders import load_tokenizer
from voicear_models.runtime.source import resolve_model
from voicear_trainers.cards import public_name
from voicear_trainers.recipe import PAPER_ENCODER
from voicear_trainers.reformulation.recipe import Recipe
from voicear_trainers.settings import require

READING = ("max_pair_tokens", "reads", "window_tokens", "prompt", "remove_brackets")


def starting_point(name: str) -> Path:
    folder = resolve_model(name)
    require(read_config(folder)["model_type"] in MODELS, f"{name} is not a network, so it cannot be fine-tuned")
    return folder


def inherit(recipe: Recipe) -> Recipe:
    """The recipe with the network's shape taken from `init_from`, if it has one."""
    if not recipe.init_from:
        return recipe
    config = read_config(starting_point(recipe.init_from))
    require(config["task"] == recipe.task, f"{recipe.init_from} has task {config['task']}: fine-tune it with the same")
    shape: dict[str, Any] = {name: config[name] for name in ("head_size", "mlp_layers") if name in config}
    system = "sequence" if config["model_type"] == SeqBertPlusConfig.model_type else "pointwise"
    shape["remove_brackets"] = build_inputs(recipe).remove_brackets
    return replace(recipe, system=system, **shape)  # type: ignore[arg-type]


def inherited_critic(recipe: Recipe) -> Path | None:
    """A fine-tuned scorer keeps the critic of the checkpoint that it started from."""
    critic = recipe.init_from and starting_point(recipe.init_from) / CRITIC_FOLDER
    return critic if critic and critic.is_dir() else None


def inherited_data(recipe: Recipe) -> list[dict[str, Any]]:
    """What each model before this one learned from, the oldest first. Its `sources` are None if it left no record."""
    if not recipe.init_from:
        return []
    name, folder = public_name(recipe.init_from), starting_point(recipe.init_from)
    if not (folder / RUN_FILE).exists():
        return [{"model": name, "sources": None, "data": []}]
    with naming_damage(folder):
        run = json.loads((folder / RUN_FILE).read_bytes())
    before = run["settings"].get("init_from")
    unrecorded: list[dict[str, Any]] = [{"model": before, "sources": None, "data": []}] if before else []
    return [*run.get("inherited", unrecorded), {"model": name, "sources": run["settings"]["data"], "data": run["data"]}]


def starting_digest(recipe: Recipe) -> str:
    """A hash of the local weights that a run starts from, which can change under the same name."""
    paths = [Path(name) for name in (recipe.encoder, recipe.word_vectors) if name]
    paths = [starting_point(recipe.init_from)] if recipe.init_from else paths
    return digest(file for path in paths for file in (path, *path.glob("*.safetensors")) if file.is_file())


def build_inputs(recipe: Recipe) -> InputBuilder:
    if recipe.init_from:
        return ReformulationProcessor.from_pretrained(starting_point(recipe.init_from)).inputs
    vectors = recipe.word_vectors or recipe.encoder or PAPER_ENCODER
    return InputBuilder(
        feature_groups=recipe.features,
        tokenizer=load_tokenizer(recipe.pair_encoder) if recipe.pair_encoder else None,
        **{name: getattr(recipe, name) for name in READING},
        word_vectors=WordVectors.from_source(vectors) if "word_embedding" in recipe.features else None,
        sentence_encoder=recipe.sentence_encoder if "sentence_embedding" in recipe.features else None,
    )


def build_network(recipe: Recipe, inputs: InputBuilder, has_traits: bool = False) -> ReformulationModel:
    """Without `has_traits` in the data, it gains no outputs for them, as they would never learn."""
    trait_weight = recipe.trait_weight if has_traits and recipe.task == "both" else 0.0
    if recipe.init_from:
        model = TorchScorer.load(starting_point(recipe.init_from)).model
        model.config.listwise_weight, model.config.head_dropout = recipe.listwise_weight, recipe.head_dropout
        model.dropout.p = recipe.head_dropout
        model.config.trait_weight = trait_weight or model.config.trait_weight
        if trait_weight and model.describer is None:
            tagger = model.tagger
            model.add_outputs(tagger.in_features)
            model.tagger = tagger
        return model
    settings = {
        name: getattr(recipe, name) for name in ("reads", "task", "head_size", "head_dropout", "listwise_weight")
    }
    settings |= {"num_features": len(inputs.feature_names), "trait_weight": trait_weight}
    if recipe.system == "sequence":
        return SeqBertPlusModel.from_encoder(recipe.encoder, **settings)
    return BertPlusModel.from_encoder(recipe.encoder, mlp_layers=recipe.mlp_layers, **settings)
