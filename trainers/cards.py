"""The one writer of model cards."""

import math
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from huggingface_hub import EvalResult, ModelCard, ModelCardData, hf_hub_download
from huggingface_hub.errors import HTTPError
from yaml import YAMLError

_HUB_ID = re.compile(r"[\w-]+/[\w.-]+", re.ASCII)


def public_name(source: str) -> str:
    """A Hub id as it is, and a local path by its last part only: a card must not show anyone's folders."""
    return Path(source).resolve().name if Path(source).exists() or Path(source).is_absolute() else source


def write_card(
    folder: Path,
    *,
    name: str,
    summary: str,
    sections: Mapping[str, str],
    task: str,
    dataset: str,
    split: str,
    metrics: Mapping[str, float],
    base_model: str | None = None,
    **metadata: Any,
) -> None:
    """Write README.md: `summary`, then `sections` by heading, under metadata that holds `metrics` as a model-index.

    `base_model` is a Hub id or a folder. The card takes its licence, and has none unless that or `metadata` gives one.
    """
    # The Hub refuses a dataset type that is not shaped like an id.
    dataset_id = dataset if _HUB_ID.fullmatch(dataset) else re.sub(r"[^\w.]+", "-", dataset, flags=re.ASCII)
    results = [
        EvalResult(task, dataset_id[:96], dataset, metric, round(value, 4), dataset_split=split)
        for metric, value in metrics.items()
        if math.isfinite(value)
    ]
    base = base_model and public_name(base_model)
    licence = _licence_of(base_model) if base_model else {}
    metadata = {"language": "en", "tags": ["voicear", task], **licence, **metadata}
    on_hub = base and _HUB_ID.fullmatch(base)
    data = ModelCardData(model_name=name, base_model=base if on_hub else None, eval_results=results, **metadata)
    if base:
        named = licence.get("license_name", licence.get("license"))
        stated = f"Its card gives `{named}`." if named else "See its source."
        sections = {**sections, "Licence": f"What comes from `{base}` stays under that model's licence. {stated}"}
    body = "".join(f"\n## {heading}\n\n{text}\n" for heading, text in sections.items())
    ModelCard(f"---\n{data.to_yaml()}\n---\n\n# {name}\n\n{summary}\n{body}").save(folder / "README.md")


def _licence_of(model: str) -> dict[str, Any]:
    """The licence fields of a model's own card. A card that cannot be had must not cost a finished run."""
    try:
        local = Path(model).exists() or not _HUB_ID.fullmatch(model)
        card = Path(model, "README.md") if local else Path(hf_hub_download(model, "README.md"))
        data = ModelCard(card.read_text(encoding="utf-8"), ignore_metadata_errors=True).data.to_dict()
    except (HTTPError, OSError, ValueError, YAMLError):
        return {}
    if not str(data.get("license_link")).startswith("https://"):
        data.pop("license_link", None)  # It names a file in the other repository.
    return {key: value for key, value in data.items() if key.startswith("license")} if "license" in data else {}
