"""Join posts with their authors, first revisions and duplicate links, in DuckDB, which spills to disk."""

import logging
import os
import shutil
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from voicear_datasets.dumps.sources import TABLES, Source
from voicear_io import atomic
from voicear_text.errors import VoicearError, needs_extra

with needs_extra("datasets"):
    import duckdb

    from voicear_datasets.dumps.staging import stage

BATCH_POSTS = 1_000
_MEMORY_PER_THREAD_MB = 400
_MAX_THREADS = 4

logger = logging.getLogger(__name__)

# `verdicts` holds no text, so deciding what to keep is cheap even for the largest site.
_VERDICTS = r"""
CREATE TABLE verdicts AS
WITH typed AS (
    SELECT *, coalesce(PostTypeId, if(ParentId IS NULL, 1, 2)) AS kind FROM Posts
), flawed AS (
    SELECT position, Id AS id, kind = 2 AS is_answer, if(kind = 2, ParentId, Id) AS thread, AcceptedAnswerId, CASE
        WHEN Id IS NULL THEN 'no Id'
        WHEN kind NOT IN (1, 2) THEN 'neither question nor answer'
        WHEN DeletionDate IS NOT NULL THEN 'deleted'
        WHEN Id IN (1000000001, 1000000010) AND OwnerUserId = -1 THEN 'planted in the dump'
        WHEN kind = 1 AND coalesce(trim(Title), '') = '' THEN 'question without a title'
    END AS flaw FROM typed
), firsts AS (
    SELECT * REPLACE (coalesce(flaw, if(
        position > min(position) OVER (PARTITION BY id, flaw IS NULL), 'repeated Id', NULL
    )) AS flaw) FROM flawed
)
SELECT post.position, post.id, post.is_answer, post.thread,
    coalesce(question.AcceptedAnswerId = post.id, false) AS accepted,
    coalesce(post.flaw, if(question.id IS NULL, 'answer without its question', NULL)) AS flaw
FROM firsts post
LEFT JOIN (FROM firsts WHERE flaw IS NULL AND NOT is_answer) question ON question.id = post.thread;

CREATE VIEW questions AS SELECT id FROM verdicts WHERE flaw IS NULL AND NOT is_answer;

CREATE TABLE links AS
SELECT DISTINCT PostId AS id, RelatedPostId AS original,
    coalesce(PostId IN (FROM questions) AND RelatedPostId IN (FROM questions), false) AS whole
FROM PostLinks WHERE LinkTypeId = 3 AND PostId != RelatedPostId;

CREATE TABLE kept AS
SELECT verdicts.* EXCLUDE (flaw), duplicate_of, id IN (SELECT original FROM links WHERE whole) AS has_duplicates
FROM verdicts
LEFT JOIN (SELECT id, list(original ORDER BY original) AS duplicate_of FROM links WHERE whole GROUP BY id) USING (id)
WHERE flaw IS NULL;

-- History type 2 is a post's first body; 5 and 8 are later ones.
CREATE TABLE first_revisions AS
SELECT PostId, min(position) FILTER (PostHistoryTypeId = 2) AS position FROM PostHistory
WHERE PostId IN (SELECT id FROM kept WHERE is_answer)
GROUP BY PostId HAVING bool_or(PostHistoryTypeId IN (5, 8));

CREATE VIEW joined AS
SELECT kept.* EXCLUDE (position), Title AS title, coalesce(Body, '') AS body, Tags AS tags, Score AS score,
    CreationDate AS created, original,
    coalesce(name, OwnerDisplayName, 'user' || OwnerUserId, 'unknown') AS author,
    ContentLicense AS license
FROM Posts
JOIN kept USING (position)
LEFT JOIN (SELECT Id AS OwnerUserId, min(DisplayName) AS name FROM Users GROUP BY Id) USING (OwnerUserId)
LEFT JOIN (
    SELECT first_revisions.PostId, Text AS original FROM PostHistory JOIN first_revisions USING (position)
) ON PostId = kept.id;
"""

_COUNTS = """
SELECT coalesce('skipped: ' || flaw, if(is_answer, 'answers', 'questions')), count(*) FROM verdicts GROUP BY ALL
UNION ALL
SELECT if(whole, 'duplicate links', 'skipped: duplicate link to a missing question'), count(*) FROM links GROUP BY ALL
"""

_DUPLICATES = """
WITH linked AS MATERIALIZED (FROM joined WHERE has_duplicates OR duplicate_of IS NOT NULL)
SELECT duplicate, target FROM links
JOIN linked duplicate ON duplicate.id = links.id
JOIN linked target ON target.id = links.original
ORDER BY links.id, links.original
"""


@dataclass(frozen=True)
class Dump:
    """A site's joined posts. `counts` says what was kept and what was skipped, and why."""

    counts: Counter[str]
    _database: duckdb.DuckDBPyConnection

    def posts(self) -> Iterator[pa.Table]:
        """Yield tables of whole threads, in order of id: each question, then its answers."""
        held = None
        for batch in self._query("FROM joined ORDER BY thread, is_answer, id"):
            rows = batch if held is None else pa.concat_tables([held, batch])
            last = pc.index(rows["thread"], rows["thread"][-1]).as_py()
            held = rows.slice(last)
            if last:
                yield rows.slice(0, last).combine_chunks()
        if held is not None:
            yield held

    def duplicates(self) -> Iterator[pa.Table]:
        """Yield tables of question pairs: a `duplicate`, and the `target` that the site's users sent it to."""
        return self._query(_DUPLICATES) if self.counts["duplicate links"] else iter(())

    def _query(self, sql: str) -> Iterator[pa.Table]:
        for batch in self._database.sql(sql).to_arrow_reader(BATCH_POSTS):
            yield pa.Table.from_batches([batch])


@contextmanager
def open_dump(source: Source, scratch: Path | None = None) -> Iterator[Dump]:
    """Read a source into a temporary folder under `scratch` (by default the system's), and join its tables."""
    if not source.host:
        logger.warning(
            "%s is not a known Stack Exchange site, so its posts get no links, and a licence only if they state one. "
            "If it is one, give its host, as in --site beer.stackexchange.com.",
            source.site,
        )
    with atomic.scratch(Path(scratch or tempfile.gettempdir(), source.site + ".staged")) as folder:
        files = source.unpack(folder / "unpacked")
        for table in TABLES:
            stage(table, files.get(table), folder / f"{table}.parquet")
        shutil.rmtree(folder / "unpacked", ignore_errors=True)
        threads = min(os.cpu_count() or 1, _MAX_THREADS)
        memory, spill = f"{max(threads, 2) * _MEMORY_PER_THREAD_MB}MB", str(folder / "spill")
        with duckdb.connect(config={"threads": threads, "memory_limit": memory, "temp_directory": spill}) as database:
            database.execute("SET enable_progress_bar = false")
            for table in TABLES:
                database.read_parquet(str(folder / f"{table}.parquet")).create_view(table)
            database.execute(_VERDICTS)
            counts = Counter(dict(database.execute(_COUNTS).fetchall()))
            if not counts["questions"]:
                reasons = "".join(f"; {count:,} {reason}" for reason, count in sorted(counts.items()))
                raise VoicearError(f"{files['Posts'].name} of {source.site} holds no questions{reasons}")
            yield Dump(counts, database)
