"""Recipes: a dataclass defines each setting once, and a YAML file and the command's flags fill it."""

from collections.abc import Mapping
from dataclasses import field, fields
from pathlib import Path
from typing import Any

from voicear_text.errors import VoicearError

RECIPES = Path(__file__).parent / "recipes"


def setting(default: Any, help: str) -> Any:
    if isinstance(default, list | dict):
        return field(default_factory=default.copy, metadata={"help": help})
    return field(default=default, metadata={"help": help})


def require(condition: object, message: str) -> None:
    if not condition:
        raise VoicearError(message)


def shipped_recipes() -> list[str]:
    return sorted(path.stem for path in RECIPES.glob("*.yaml"))


def parse_yaml(text: str | bytes, origin: str) -> Any:
    """Every scalar stays text, for the field's type to convert: YAML would read `no` as false and `1e-3` as text."""
    import yaml

    try:
        return yaml.load(text, yaml.BaseLoader)
    except yaml.YAMLError as error:
        raise VoicearError(f"{origin} is not valid YAML: {error}") from error


def grid_of(values: Mapping[str, Any]) -> dict[str, Any]:
    grid = values.get("grid") or {}
    grid = parse_yaml(grid, "the grid") if isinstance(grid, str) else grid
    require(isinstance(grid, dict), "the grid must look like {head_lr: [0.001, 0.0003]}")
    return grid


def override(values: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """A setting that `changes` fixes is no longer searched."""
    merged = {**values, **changes}
    if "grid" in merged:
        merged["grid"] = {name: options for name, options in grid_of(merged).items() if name not in changes}
    return merged


def read_recipe(name: str | Path, seen: tuple[Path, ...] = ()) -> dict[str, Any]:
    """The settings of a shipped recipe or a YAML file, over those of the recipe that it `extends`."""
    path = Path(name) if Path(name).is_file() else RECIPES / f"{name}.yaml"
    require(path.is_file(), f"no recipe or file is called {name}; the recipes are {', '.join(shipped_recipes())}")
    require(path.resolve() not in seen, f"{name} extends itself")
    values = parse_yaml(path.read_bytes(), str(name))
    require(isinstance(values, dict), f"{name} must hold lines of the form `setting: value`")
    if parent := values.pop("extends", None):
        beside = path.parent / str(parent)
        return override(read_recipe(beside if beside.is_file() else str(parent), (*seen, path.resolve())), values)
    return values


def convert(kind: Any, name: str, value: Any) -> Any:
    from pydantic import TypeAdapter, ValidationError

    is_list = getattr(kind, "__origin__", None) is list
    if isinstance(value, str):
        value = None if value.lower() in ("none", "null") else [value] if is_list else value
    if is_list and value in (None, ["none"]):
        return []
    try:
        return TypeAdapter(kind).validate_python(value)
    except ValidationError as error:
        raise VoicearError(f"{name} cannot be {value!r}: {error.errors()[0]['msg'].lower()}") from error


def fill(recipe_class: Any, values: Mapping[str, Any]) -> Any:
    """Make the dataclass from settings given as text. A `grid` holds lists of values for other settings."""
    kinds = {item.name: item.type for item in fields(recipe_class)}
    grid = grid_of(values)
    for name in (*values, *grid):
        require(name in kinds, f"{name} is not a setting of this recipe; see voicear train --help")
    settings = {name: convert(kinds[name], name, value) for name, value in values.items() if name != "grid"}
    if grid:
        options = convert(kinds["grid"], "grid", grid)
        settings["grid"] = {name: [convert(kinds[name], name, one) for one in options[name]] for name in options}
    return recipe_class(**settings)
