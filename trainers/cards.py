"""The one writer of model cards."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from huggingface_hub import EvalResult, ModelCard, ModelCardData


def public_name(source: str) -> str:
    """A Hub id as it is, and a local path by its last part only: a card must not show anyone's folders."""
    return Path(source).resolve().name if Path(source).exists() else source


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
    """Write README.md: `summary`, then `sections` by heading, under metadata that holds `metrics` as a model-index."""
    results = [
        EvalResult(task, dataset, dataset, metric, round(value, 4), dataset_split=split)
        for metric, value in metrics.items()
    ]
    metadata = {"language": "en", "license": "apache-2.0", "tags": ["voicear", task], **metadata}
    on_hub = base_model and "/" in base_model
    data = ModelCardData(model_name=name, base_model=base_model if on_hub else None, eval_results=results, **metadata)
    body = "".join(f"\n## {heading}\n\n{text}\n" for heading, text in sections.items())
    ModelCard(f"---\n{data.to_yaml()}\n---\n\n# {name}\n\n{summary}\n{body}").save(folder / "README.md")
