"""The same pairs as a corpus, queries and relevance judgements: the three configs that MTEB-style tools read."""

import pyarrow as pa

from voicear_datasets.corpora.pairs import CREDIT_COLUMNS
from voicear_datasets.row import Row

# The candidates are the whole site, so the corpus is not split.
CORPUS_SPLIT = "corpus"
COLUMNS = {
    "corpus": {"id": pa.string(), "title": pa.string(), "text": pa.string(), **CREDIT_COLUMNS},
    "queries": {"id": pa.string(), "text": pa.string(), **CREDIT_COLUMNS},
    "qrels": {"query-id": pa.string(), "corpus-id": pa.string(), "score": pa.int64()},
}


def document(post_id: int, text: str, credit: Row, title: str = "") -> Row:
    """Documents and queries have different ids, because the tools may drop a hit that has its query's id."""
    return {"id": f"d{post_id}", "title": title, "text": text, **credit}


def query(post_id: int, text: str, credit: Row) -> Row:
    return {"id": f"q{post_id}", "text": text, **credit}


def judgement(query_id: int, document_id: int) -> Row:
    return {"query-id": f"q{query_id}", "corpus-id": f"d{document_id}", "score": 1}
