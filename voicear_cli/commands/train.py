"""`voicear train RECIPE`: a flag for each setting of the recipes."""

import argparse
from dataclasses import fields
from typing import Any, get_origin

from voicear_trainers.launch import TRAINERS, train_recipes
from voicear_trainers.settings import shipped_recipes

SETTINGS = {item.name: item for kind, *_ in reversed(TRAINERS.values()) for item in fields(kind) if item.metadata}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    recipes = f"YAML files, or {', '.join(shipped_recipes())}; with several, --out holds a folder for each"
    parser.add_argument("recipes", nargs="+", metavar="RECIPE", help=recipes)
    parser.add_argument("--push-to-hub", metavar="ID", help="send the checkpoint and its card to this repository")
    parser.add_argument("--public", action="store_true", help="make a new repository public")
    group = parser.add_argument_group("settings that override the recipe")
    for name, item in sorted(SETTINGS.items()):
        shape: dict[str, Any] = {"nargs": "+" if get_origin(item.type) is list else None, "metavar": "X"}
        if item.type is bool:
            shape = {"action": argparse.BooleanOptionalAction}
        group.add_argument(f"--{name.replace('_', '-')}", help=item.metadata.get("help"), **shape)


def run(args: argparse.Namespace) -> None:
    overrides = {name: value for name in SETTINGS if (value := getattr(args, name)) is not None}
    for place in train_recipes(args.recipes, overrides, args.push_to_hub, private=not args.public):
        print(place, flush=True)
