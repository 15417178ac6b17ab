"""`datasets` builders that go straight from a dump to a `DatasetDict`, for those who want no output folder.

builder = StackExchangeQA(source="beer.stackexchange.com.7z")
builder.download_and_prepare()
builder.as_dataset()
"""

import os
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from importlib.metadata import version
from pathlib import Path
from tempfile import gettempdir
from typing import Any

from voicear_datasets.corpora.settings import BuildSettings
from voicear_datasets.dumps.sites import default_licence
from voicear_datasets.dumps.sources import Source
from voicear_io.atomic import scratch
from voicear_text.errors import VoicearError, needs_extra

with needs_extra("datasets"):
    import datasets
    import pyarrow as pa
    import pyarrow.parquet as pq
    from datasets.builder import Key

    from voicear_datasets.corpora.site import build_site


@dataclass
class DumpConfig(datasets.BuilderConfig):
    """`stamp` is there for the cache's key, which would otherwise miss a change to the dump or to voicear."""

    source: Source | None = None
    settings: BuildSettings = field(default_factory=BuildSettings)
    stamp: str = ""


class _DumpBuilder(datasets.ArrowBasedBuilder):
    BUILDER_CONFIG_CLASS = DumpConfig
    corpus: str

    def __init__(
        self,
        source: str | os.PathLike[str],
        site: str | None = None,
        settings: BuildSettings | None = None,
        **kwargs: Any,
    ) -> None:
        found = Source.find(source, site)
        settings = replace(settings or BuildSettings(), corpora=(self.corpus,), mteb=False)
        stamp = repr([version("voicear"), *((file.stat().st_size, file.stat().st_mtime_ns) for file in found.files)])
        super().__init__(config_name=found.site, source=found, settings=settings, stamp=stamp, **kwargs)

    def _info(self) -> datasets.DatasetInfo:
        return datasets.DatasetInfo(license=default_licence(self.config.source.host))

    def _download_and_prepare(self, *args: Any, **kwargs: Any) -> None:
        with scratch(Path(gettempdir(), "voicear-draft")) as self._draft:
            super()._download_and_prepare(*args, **kwargs)

    def _split_generators(self, dl_manager: datasets.DownloadManager) -> list[datasets.SplitGenerator]:
        report = build_site(self.config.source, self._draft, self.config.settings, votes=None)
        splits = report.records[self.corpus].configs.get(report.site)
        if not splits:
            raise VoicearError(f"{report.site} gives no rows: {report.reasons()}")
        return [
            datasets.SplitGenerator(split, {"files": [self._draft / self.corpus / name for name in names]})
            for split, names in splits.items()
        ]

    def _generate_tables(self, files: list[Path]) -> Iterator[tuple[Key, pa.Table]]:
        for shard, file in enumerate(files):
            with pq.ParquetFile(file) as parquet:
                for group in range(parquet.num_row_groups):
                    yield Key(shard, group), parquet.read_row_group(group)


class StackExchangeQQ(_DumpBuilder):
    """Titles paired with their bodies."""

    corpus = "qq"


class StackExchangeQA(_DumpBuilder):
    """Titles paired with their top-scored answers."""

    corpus = "qa"


class StackExchangeAR(_DumpBuilder):
    """Answers in speakable units, with the labels that voicear ships."""

    corpus = "ar"
