"""An evaluation's results as files."""

import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from voicear_io.atomic import replacing
from voicear_trainers.evaluation.markdown import to_markdown
from voicear_trainers.evaluation.plot import draw


def write_results(results: Mapping[str, Any], folder: str | os.PathLike[str]) -> None:
    """Write reformulation.json, .md and .png. Whatever else the folder holds is left alone."""
    with replacing(Path(folder, "reformulation.json")) as draft:
        draft.write_text(json.dumps(results, indent=1, allow_nan=False) + "\n")
    with replacing(Path(folder, "reformulation.md")) as draft:
        draft.write_text(f"{to_markdown(results)}\n![Each system's mean and interval](reformulation.png)\n", "utf-8")
    with replacing(Path(folder, "reformulation.png")) as draft:
        draw(results, draft)
