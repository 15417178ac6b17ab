"""What a repository remembers about one site, so that its card can be written again without the dump."""

import json
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from voicear_text.errors import VoicearError

RECORD_FILE = "site.json"


@dataclass
class SiteRecord:
    """`configs` gives the files, and `sizes` the number of rows, of each split of each config."""

    site: str
    settings: dict[str, Any]
    counts: Counter[str]
    sums: Counter[str]
    notes: list[str]
    configs: dict[str, dict[str, list[str]]] = field(default_factory=dict)
    sizes: dict[str, dict[str, int]] = field(default_factory=dict)

    def add(self, config: str, split: str, files: list[str], rows: int) -> None:
        self.configs.setdefault(config, {})[split] = files
        self.sizes.setdefault(config, {})[split] = rows

    @property
    def files(self) -> list[str]:
        return [RECORD_FILE, *(file for splits in self.configs.values() for files in splits.values() for file in files)]

    def save(self, folder: Path) -> None:
        (folder / RECORD_FILE).write_text(json.dumps(vars(self), indent=1), encoding="utf-8")

    @classmethod
    def load(cls, folder: Path) -> "SiteRecord":
        try:
            fields = json.loads((folder / RECORD_FILE).read_bytes())
            return cls(**fields | {"counts": Counter(fields["counts"]), "sums": Counter(fields["sums"])})
        except (FileNotFoundError, KeyError, TypeError, ValueError) as error:
            cure = f"build that site again, or delete {folder.parent} to drop it"
            raise VoicearError(f"{folder / RECORD_FILE} is damaged or missing; {cure}") from error
