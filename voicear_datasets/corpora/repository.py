"""One corpus on disk, laid out as its Hub repository.

    README.md                 the card; its YAML names every config's files
    data/SITE/HASH/           the site's Parquet files and its record

A site's files move in under a hash of their content, and replacing the card is the one step that makes them current.
So a build that stops at any point leaves a repository that loads, and the cache of `datasets` never goes stale.
"""

import hashlib
import logging
import re
import shutil
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq
import yaml

from voicear_datasets.corpora.cards import card_metadata, card_text
from voicear_datasets.corpora.records import SiteRecord
from voicear_io.atomic import replacing
from voicear_io.litter import contents
from voicear_text.errors import VoicearError

FORMAT_VERSION = 1
CARD_FILE = "README.md"

_FRONT_MATTER = re.compile(r"---\n(.*?)\n---\n", re.DOTALL)
_HASH = re.compile(r"[0-9a-f]{16}")

logger = logging.getLogger(__name__)


def read_manifest(card: Path) -> dict[str, Any] | None:
    """The `voicear` entry of a card's YAML, with the corpus and each site's hash; None if it is not such a card."""
    try:
        match = _FRONT_MATTER.match(card.read_text(encoding="utf-8-sig"))
        metadata = match and yaml.safe_load(match[1])
    except (OSError, UnicodeError, yaml.YAMLError):
        return None
    manifest = metadata.get("voicear") if isinstance(metadata, dict) else None
    if not isinstance(manifest, dict) or not {"format", "corpus", "sites"} <= manifest.keys():
        return None
    if not isinstance(manifest["format"], int) or not isinstance(manifest["sites"], dict):
        raise VoicearError(f"the `voicear` entry of {card} is damaged; copy it again, or build into a new folder")
    if manifest["format"] > FORMAT_VERSION:
        raise VoicearError(f"{card.parent} was written by a newer voicear; upgrade to use it")
    return manifest


class Repository:
    """A built corpus. With `corpus` given, the folder may also be absent or empty."""

    def __init__(self, folder: str | Path, corpus: str | None = None) -> None:
        self.folder = Path(folder)
        manifest = read_manifest(self.folder / CARD_FILE)
        if manifest is None and corpus and not any(contents(self.folder)):
            manifest = {"corpus": corpus, "sites": {}}
        if manifest is None or corpus not in (None, manifest["corpus"]):
            raise VoicearError(f"{self.folder} is not a corpus that voicear built, and is left as it is")
        self.corpus: str = manifest["corpus"]
        self._hashes: dict[str, str] = manifest["sites"]

    @property
    def sites(self) -> list[str]:
        return sorted(self._hashes)

    def files(self) -> list[str]:
        """The current files, relative to the folder. Whatever else lies there is not part of the corpus."""
        records = self._records()
        return [CARD_FILE, *(f"{self._place(record.site)}/{file}" for record in records for file in record.files)]

    def differs(self, record: SiteRecord, draft: Path) -> bool:
        """Whether `put` would replace rows with which those in `draft` share no question."""
        if record.site not in self._hashes:
            return False
        place = self.folder / self._place(record.site)
        try:
            earlier = self._questions(SiteRecord.load(place), place)
        except (VoicearError, OSError, pa.ArrowException):
            return False  # Damaged or deleted rows are no loss.
        return bool(earlier) and earlier.isdisjoint(self._questions(record, draft))

    def _questions(self, record: SiteRecord, folder: Path) -> set[tuple[int, str]]:
        """The ids and titles in each split's first file, which has the oldest."""
        columns = ["question_id" if self.corpus == "ar" else "id", "question"]
        tables = (pq.read_table(folder / f[0], columns=columns) for f in record.configs.get(record.site, {}).values())
        return {question for table in tables for question in zip(*table.to_pydict().values(), strict=True)}

    def put(self, record: SiteRecord, draft: Path) -> None:
        """Add or replace one site, moving its files out of `draft`. A site with no rows is taken out."""
        site = record.site
        if not record.configs and site not in self._hashes:
            return
        self._forget_deleted(but=site)
        records = self._records(but=site)
        if taken := [config for other in records for config in other.configs if config in record.configs]:
            raise VoicearError(f"{self.folder} already has a config {taken[0]}, of another site; use another --site")
        if not (self.folder / CARD_FILE).exists():
            # The card comes first, so that the folder is known as voicear's own if this build is killed.
            with replacing(self.folder) as new:
                new.mkdir()
                (new / CARD_FILE).write_text(self._card([]), encoding="utf-8")
        self._hashes.pop(site, None)
        if record.configs:
            self._move_in(record, draft)
            records = sorted([*records, record], key=lambda each: each.site)
        with replacing(self.folder / CARD_FILE) as card:
            card.write_text(self._card(records), encoding="utf-8")
        for version in (self.folder / "data" / site).glob("*"):
            if _HASH.fullmatch(version.name) and version.name != self._hashes.get(site):
                shutil.rmtree(version)

    def _forget_deleted(self, but: str) -> None:
        for site in self.sites:
            if site != but and not (self.folder / self._place(site)).exists():
                logger.warning("The files of %s are gone from %s, so its card no longer lists them.", site, self.folder)
                del self._hashes[site]

    def _move_in(self, record: SiteRecord, draft: Path) -> None:
        record.save(draft)
        digest = hashlib.sha256()
        for name in record.files:
            with (draft / name).open("rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest())
        self._hashes[record.site] = digest.hexdigest()[:16]
        target = self.folder / self._place(record.site)
        target.mkdir(parents=True, exist_ok=True)
        for name in record.files:
            shutil.move(draft / name, target / name)

    def _place(self, site: str) -> str:
        return f"data/{site}/{self._hashes[site]}"

    def _records(self, but: str | None = None) -> list[SiteRecord]:
        return [SiteRecord.load(self.folder / self._place(site)) for site in self.sites if site != but]

    def _card(self, records: list[SiteRecord]) -> str:
        configs = [
            {
                "config_name": config,
                "description": f"Content hash {self._hashes[record.site]}.",
                "data_files": [
                    {"split": split, "path": [f"{self._place(record.site)}/{file}" for file in files]}
                    for split, files in splits.items()
                ],
            }
            for record in records
            for config, splits in record.configs.items()
        ]
        manifest = {"format": FORMAT_VERSION, "corpus": self.corpus, "sites": dict(sorted(self._hashes.items()))}
        metadata = card_metadata(self.corpus, records) | {"configs": configs, "voicear": manifest}
        return f"---\n{yaml.safe_dump(metadata, sort_keys=False)}---\n\n{card_text(self.corpus, records)}"
