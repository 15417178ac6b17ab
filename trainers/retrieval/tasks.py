"""A site of a built corpus as a retrieval task: queries with known answers, and the whole site as candidates."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import datasets

from voicear_datasets.corpora.pairs import PAIRED_TEXT
from voicear_datasets.row import Row
from voicear_datasets.splits import SPLITS
from voicear_text.errors import VoicearError

TASKS = ("qq", "qa", "duplicates")
DUPLICATES = "-duplicates"
MTEB_CONFIGS = ("-corpus", "-queries", "-qrels")


@dataclass(frozen=True)
class Query:
    """`relevant` and `itself` are positions among the documents. A duplicate must not find itself."""

    text: str
    relevant: list[int]
    split: str
    created: str | None
    itself: int | None = None


@dataclass(frozen=True)
class Task:
    name: str
    site: str
    documents: list[str]
    queries: list[Query]

    def asked(self, split: str, since: str | None = None) -> list[Query]:
        """The queries of one split, or of "all", that were posted on or after an ISO date."""
        return [q for q in self.queries if split in (q.split, "all") and (q.created or "") >= (since or "")]

    def pairs(self) -> list[tuple[str, str]]:
        return [(query.text, self.documents[row]) for query in self.asked("train") for row in query.relevant]


def load_tasks(data: str, names: Sequence[str] = TASKS, sites: Sequence[str] | None = None) -> Iterator[Task]:
    """One task at a time. `data` is a build's folder or its owner on the Hub, or one of its repositories."""
    repositories = _repositories(data)
    present = {corpus: _sites(source) for corpus, source in repositories.items()}
    known = sorted({site for configs in present.values() for site in configs if not site.endswith(DUPLICATES)})
    if unknown := [site for site in sites or () if site not in known]:
        raise VoicearError(f"{data} has no site {unknown[0]!r}; it has {', '.join(known) or 'none'}")
    chosen = [
        (name, site)
        for name in dict.fromkeys(names)
        for site in dict.fromkeys(sites or known)
        if (site + DUPLICATES in present.get("qq", ()) if name == "duplicates" else site in present.get(name, ()))
    ]
    if not chosen:
        raise VoicearError(f"{data} has no rows for {' or '.join(names)}")
    for name, site in chosen:
        yield _duplicates(repositories["qq"], site) if name == "duplicates" else _pairs(repositories[name], name, site)


def _repositories(data: str) -> dict[str, str]:
    found = {corpus: f"{data.rstrip('/')}/stackexchange-{corpus}" for corpus in PAIRED_TEXT}
    for corpus in PAIRED_TEXT:
        if Path(data).resolve().name.endswith(f"-{corpus}"):
            return {corpus: data}
    if Path(data).exists() or "/" in data:
        found = {corpus: source for corpus, source in found.items() if Path(source).is_dir()}
    if not found:
        raise VoicearError(f"{data} holds no stackexchange-qq or stackexchange-qa; make them with `voicear build`")
    return found


def _sites(source: str) -> list[str]:
    try:
        return [name for name in datasets.get_dataset_config_names(source) if not name.endswith(MTEB_CONFIGS)]
    except (OSError, ValueError) as error:
        raise VoicearError(f"{source} is neither a built corpus nor a dataset that the Hub gives: {error}") from error


def _rows(source: str, config: str, columns: Sequence[str]) -> Iterator[Row]:
    """Streaming reads only these columns, and leaves nothing in a cache to go stale."""
    splits = datasets.load_dataset(source, config, streaming=True)
    for split in (split for split in SPLITS if split in splits):
        if missing := [name for name in columns if name not in (splits[split].column_names or columns)]:
            raise VoicearError(f"{source} is not a retrieval corpus: it lacks the columns {', '.join(missing)}")
        for batch in splits[split].select_columns(list(columns)).with_format("arrow").iter(1000):
            yield from (row | {"split": split} for row in batch.to_pylist())


def _pairs(source: str, name: str, site: str) -> Task:
    rows = list(_rows(source, site, ["question", PAIRED_TEXT[name], "created"]))
    queries = [Query(row["question"], [place], row["split"], row["created"]) for place, row in enumerate(rows)]
    return Task(name, site, [row[PAIRED_TEXT[name]] for row in rows], queries)


def _duplicates(source: str, site: str) -> Task:
    """A duplicate's title asks for its original, among the titles and bodies of the questions that repeat no other."""
    columns = ["id", "question", "body"]
    links = list(_rows(source, site + DUPLICATES, [*columns, "created", *(f"original_{name}" for name in columns)]))
    originals: dict[int, list[int]] = {}
    for link in links:
        originals.setdefault(link["id"], []).append(link["original_id"])

    questions = _rows(source, site, columns) if site in _sites(source) else ()
    texts = {row["id"]: f"{row['question']}\n{row['body']}" for row in questions if row["id"] not in originals}
    texts |= {link["original_id"]: f"{link['original_question']}\n{link['original_body']}" for link in links}
    places = {post: place for place, post in enumerate(texts)}
    queries = [
        Query(link["question"], [places[n] for n in originals[post]], link["split"], link["created"], places.get(post))
        for post, link in {link["id"]: link for link in links}.items()
    ]
    return Task("duplicates", site, list(texts.values()), queries)
