"""Run recipes by name, and publish what they train."""

from collections.abc import Iterator, Mapping, Sequence
from importlib import import_module
from pathlib import Path
from typing import Any

from voicear_io.ranks import launched_ranks
from voicear_text.errors import needs_extra
from voicear_trainers.critic.recipe import CriticRecipe
from voicear_trainers.matching.recipe import MatcherRecipe
from voicear_trainers.reformulation.recipe import Recipe
from voicear_trainers.retrieval.recipe import RetrieverRecipe
from voicear_trainers.settings import fill, override, read_recipe, require

# By a recipe's `trainer` key: its settings, and the module and function that train it.
TRAINERS: dict[str, tuple[type, str, str]] = {
    "reformulator": (Recipe, "reformulation.run", "train_reformulator"),
    "critic": (CriticRecipe, "critic.run", "train_critic"),
    "retriever": (RetrieverRecipe, "retrieval.training", "train_retriever"),
    "matcher": (MatcherRecipe, "matching.run", "train_matcher"),
}


def plan(name: str, overrides: Mapping[str, Any], several: bool) -> tuple[str, Any]:
    values = override(read_recipe(name), overrides)
    if several or not values.get("out"):
        values["out"] = str(Path(overrides.get("out", "runs"), Path(name).stem))
    trainer = values.pop("trainer", "reformulator")
    require(trainer in list(TRAINERS), f"trainer must be {' or '.join(TRAINERS)}, not {trainer}")
    return trainer, fill(TRAINERS[trainer][0], values)


def train_recipes(
    names: Sequence[str], overrides: Mapping[str, Any], push_to_hub: str | None = None, private: bool = True
) -> Iterator[Path | str]:
    """Check every recipe, then train each. The first rank yields each folder, and its address if it is pushed."""
    require(len(names) == 1 or not push_to_hub, "--push-to-hub takes one recipe; `voicear push` sends any checkpoint")
    with needs_extra("train"):
        plans = [plan(name, overrides, several=len(names) > 1) for name in names]
    for trainer, recipe in plans:
        _, module, function = TRAINERS[trainer]
        with needs_extra("train"):
            train = getattr(import_module(f"voicear_trainers.{module}"), function)
        folder = train(recipe)
        if launched_ranks()[0] == 0:
            yield folder
            if push_to_hub:
                from voicear_io.hub import push_checkpoint

                yield push_checkpoint(folder, push_to_hub, private)
