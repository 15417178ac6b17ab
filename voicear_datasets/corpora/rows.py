"""Turn one batch of joined posts into the rows of every corpus. This is the work that is spread over processes."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import pyarrow as pa

from voicear_datasets.ar import ar_rows
from voicear_datasets.corpora import mteb, pairs, statistics
from voicear_datasets.corpora.pairs import PAIRED_TEXT, credit
from voicear_datasets.corpora.settings import BuildSettings
from voicear_datasets.dumps.sources import Source
from voicear_datasets.row import Row
from voicear_datasets.splits import SPLITS, split_of
from voicear_datasets.threads import Thread, thread_of, threads_in


class Part(NamedTuple):
    """One split of one config. The config is the site's name and then `suffix`, as in "beer" + "-duplicates"."""

    corpus: str
    suffix: str
    split: str


@dataclass
class Batch:
    """Rows by the part that they go to. `counts` (readable reasons) and `sums` are by corpus."""

    rows: dict[Part, list[Row]] = field(default_factory=lambda: defaultdict(list))
    counts: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    sums: dict[str, statistics.Sums] = field(default_factory=lambda: defaultdict(Counter))


class Tables(NamedTuple):
    """A finished `Batch`. Arrow tables cross between processes far faster than dictionaries."""

    tables: dict[Part, pa.Table]
    counts: dict[str, Counter[str]]
    sums: dict[str, statistics.Sums]


@dataclass(frozen=True)
class RowMaker:
    """All that a worker needs for one site. It is given `ar_schema` to spare it the import of `datasets`."""

    source: Source
    settings: BuildSettings
    any_duplicates: bool
    ar_schema: pa.Schema | None
    votes: Mapping[Any, Any] | None

    def from_posts(self, posts: pa.Table) -> Tables:
        """Make the rows of one table from `Dump.posts`."""
        batch, corpora = Batch(), self.settings.corpora
        for thread in threads_in(posts, self.source):
            split = split_of(thread.site, thread.id)
            if "qq" in corpora:
                self._add_pair(batch, "qq", split, thread, pairs.qq_row(thread, batch.counts["qq"]))
                if self.settings.mteb and self.any_duplicates:
                    self._add_searchable(batch, split, thread)
            if "qa" in corpora:
                row = pairs.qa_row(thread, self.settings.min_score, batch.counts["qa"])
                self._add_pair(batch, "qa", split, thread, row)
            if "ar" in corpora:
                for ar_split, row in ar_rows(thread, self.settings.ar, self.votes, batch.counts["ar"]):
                    batch.rows[Part("ar", "", ar_split)].append(row)
                    statistics.add_answer(batch.sums["ar"], row, labelled=ar_split in SPLITS)
        return self._finish(batch)

    def from_duplicates(self, links: pa.Table) -> Tables:
        """Make the rows of one table from `Dump.duplicates`. A pair goes where the duplicate's thread goes."""
        batch = Batch()
        for link in links.to_pylist():
            duplicate, original = (thread_of(self.source, link[end], []) for end in ("duplicate", "target"))
            part = Part("qq", "-duplicates", split_of(duplicate.site, duplicate.id))
            batch.rows[part].append(pairs.duplicate_row(duplicate, original))
        return self._finish(batch)

    def _add_pair(self, batch: Batch, corpus: str, split: str, thread: Thread, row: Row | None) -> None:
        if row is None:
            return
        statistics.add_pair(batch.sums[corpus], row, corpus)
        versions = pairs.lexical_versions(row, corpus) if self.settings.lexical else {}
        batch.rows[Part(corpus, "", split)].append(row | versions)
        if self.settings.mteb:
            post = thread if corpus == "qq" else thread.answers[0]
            document = mteb.document(post.id, row[PAIRED_TEXT[corpus]], credit(post))
            batch.rows[Part(corpus, "-corpus", mteb.CORPUS_SPLIT)].append(document)
            batch.rows[Part(corpus, "-queries", split)].append(mteb.query(thread.id, thread.title, credit(thread)))
            batch.rows[Part(corpus, "-qrels", split)].append(mteb.judgement(thread.id, post.id))

    def _add_searchable(self, batch: Batch, split: str, thread: Thread) -> None:
        """Duplicates are the queries. They stay out of the corpus, where they would find themselves, unless needed."""
        if thread.has_duplicates or not thread.duplicate_of:
            document = mteb.document(thread.id, pairs.question_row(thread)["body"], credit(thread), thread.title)
            batch.rows[Part("qq", "-duplicates-corpus", mteb.CORPUS_SPLIT)].append(document)
        if thread.duplicate_of:
            query = mteb.query(thread.id, thread.title, credit(thread))
            batch.rows[Part("qq", "-duplicates-queries", split)].append(query)
            judgements = [mteb.judgement(thread.id, original) for original in thread.duplicate_of]
            batch.rows[Part("qq", "-duplicates-qrels", split)] += judgements

    def _finish(self, batch: Batch) -> Tables:
        tables = {part: pa.Table.from_pylist(rows, self._schema(part)) for part, rows in batch.rows.items()}
        return Tables(tables, dict(batch.counts), dict(batch.sums))

    def _schema(self, part: Part) -> pa.Schema:
        if part.corpus == "ar":
            return self.ar_schema
        if part.suffix == "-duplicates":
            return pa.schema(pairs.DUPLICATE_COLUMNS)
        if part.suffix:
            return pa.schema(mteb.COLUMNS[part.suffix.rpartition("-")[2]])
        columns = pairs.QQ_COLUMNS if part.corpus == "qq" else pairs.QA_COLUMNS
        return pa.schema(columns | (pairs.lexical_columns(part.corpus) if self.settings.lexical else {}))
