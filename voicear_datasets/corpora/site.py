"""Build one site's part of each corpus into a draft folder, in one pass over its dump."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import pyarrow as pa
from tqdm import tqdm

from voicear_datasets import ar
from voicear_datasets.corpora.records import SiteRecord
from voicear_datasets.corpora.rows import Part, RowMaker, Tables
from voicear_datasets.corpora.settings import BuildSettings
from voicear_datasets.corpora.shards import ShardWriter
from voicear_datasets.dumps.join import Dump, open_dump
from voicear_datasets.dumps.sources import Source
from voicear_datasets.parallel import parallel_map
from voicear_datasets.splits import SPLITS

# Starting a worker takes about as long as this many posts do.
POSTS_PER_WORKER = 3_000
_SPLIT_ORDER = (*SPLITS, "unlabelled", "corpus")


@dataclass(frozen=True)
class SiteReport:
    """What one site gave: the counts of reading it, and a record for each corpus."""

    site: str
    read: Counter[str]
    records: dict[str, SiteRecord]

    def reasons(self) -> str:
        """Why posts were left out of each corpus, on one line."""
        lines = (f"{name}: {line.strip()}" for name, record in self.records.items() for line in _counted(record.counts))
        return "; ".join(lines) or "it has no answers"

    def __str__(self) -> str:
        lines = [f"{self.site}: {self.read['questions']:,} questions, {self.read['answers']:,} answers"]
        lines += _counted({name: count for name, count in self.read.items() if name not in ("questions", "answers")})
        for corpus, record in self.records.items():
            lines.append(f"  stackexchange-{corpus}" + ("" if record.configs else ": no rows, so no config"))
            for config in record.configs:
                sizes = ", ".join(f"{rows:,} {split}" for split, rows in record.sizes[config].items())
                lines.append(f"    {config}: {sizes}")
            lines += [f"  {line}" for line in _counted(record.counts)] + [f"    {note}" for note in record.notes]
        return "\n".join(lines)


def build_site(source: Source, draft: Path, settings: BuildSettings, votes: Mapping[Any, Any] | None) -> SiteReport:
    """Write the Parquet files of each corpus into `draft / corpus`."""
    site = source.site
    votes = votes and {key: cast for key, cast in votes.items() if key[0] == site}
    writers: dict[Part, ShardWriter] = {}
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    sums: dict[str, Counter[str]] = defaultdict(Counter)
    labelled: list[dict[str, Any]] = []
    with open_dump(source, draft) as dump:
        ar_schema = ar.AR_FEATURES.arrow_schema if "ar" in settings.corpora else None
        maker = RowMaker(source, settings, dump.counts["duplicate links"] > 0, ar_schema, votes)
        for made in _make_rows(dump, maker):
            for part, table in made.tables.items():
                if part not in writers:
                    writers[part] = ShardWriter(draft / part.corpus, f"{site}{part.suffix}-{part.split}")
                writers[part].write(table)
                if part.corpus == "ar" and part.split in SPLITS:
                    labelled += table.to_pylist()
            for corpus in settings.corpora:
                counts[corpus].update(made.counts.get(corpus))
                sums[corpus].update(made.sums.get(corpus))

    records = {}
    for corpus in settings.corpora:
        sums[corpus]["questions"] = dump.counts["questions"]
        notes = ar.label_report(labelled, votes) if corpus == "ar" else []
        if not source.host:
            notes.append("Not a known Stack Exchange site: its rows have no links.")
        records[corpus] = SiteRecord(site, _settings_of(corpus, settings), counts[corpus], sums[corpus], notes)
    for part in sorted(writers, key=lambda part: (part.suffix, _SPLIT_ORDER.index(part.split))):
        writers[part].close()
        records[part.corpus].add(site + part.suffix, part.split, writers[part].files, writers[part].rows)
    return SiteReport(site, dump.counts, records)


def _make_rows(dump: Dump, maker: RowMaker) -> Iterator[Tables]:
    total = dump.counts["questions"] + dump.counts["answers"]
    yield from parallel_map(maker.from_posts, _shown(dump.posts(), maker.source.site, total), total // POSTS_PER_WORKER)
    if "qq" in maker.settings.corpora:
        yield from map(maker.from_duplicates, dump.duplicates())


def _shown(tables: Iterator[pa.Table], site: str, total: int) -> Iterator[pa.Table]:
    with tqdm(desc=site, total=total, unit=" posts", leave=False, disable=None) as progress:
        for table in tables:
            yield table
            progress.update(len(table))


def _settings_of(corpus: str, settings: BuildSettings) -> dict[str, Any]:
    if corpus == "ar":
        return asdict(settings.ar)
    return {"lexical": settings.lexical} | ({"min_score": settings.min_score} if corpus == "qa" else {})


def _counted(counts: dict[str, int]) -> list[str]:
    return [f"  {count:,} {reason}" for reason, count in sorted(counts.items()) if count]
