"""Groups 3 and 4 of the paper: similarity of word embeddings by part of speech, and of sentence embeddings."""

from collections.abc import Mapping
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any

import numpy as np

from voicear_models.reformulating.features.exchange import Columns, Exchange
from voicear_models.reformulating.features.word_vectors import WordVectors
from voicear_models.runtime.vectors import unit_length
from voicear_text.errors import VoicearError
from voicear_text.lexical import pos_group, tag, tokenize

if TYPE_CHECKING:
    from sentence_transformers import SentenceTransformer

POS_GROUPS = ("noun", "verb", "adverb", "adjective", "other")
MAX_TAGGED_WORDS = 300
# The Hub options that sentence-transformers takes, and its names for them.
OPTION_NAMES = {"cache_dir": "cache_folder", "local_files_only": "local_files_only", "token": "token"}


def by_group(text: str, vectors: WordVectors) -> dict[str, np.ndarray]:
    tokens = tokenize(text)[:MAX_TAGGED_WORDS]
    tagged = [(token, pos_group(pos)) for token, pos in zip(tokens, tag(tokens), strict=True) if token[0].isalnum()]
    rows, groups = vectors([token for token, _ in tagged]), np.array([group for _, group in tagged], dtype=str)
    return {"all": rows} | {group: rows[groups == group] for group in POS_GROUPS}


def closest(question: np.ndarray, unit: np.ndarray) -> np.ndarray:
    """For each word of the question, its highest cosine with a word of the unit."""
    return (unit_length(question) @ unit_length(unit).T).max(axis=1, initial=0)


def word_embedding(answer: Exchange, vectors: WordVectors) -> Columns:
    question = by_group(answer.question, vectors)
    units = [by_group(unit.text, vectors) for unit in answer.units]
    aligned = [{group: closest(question[group], unit[group]) for group in POS_GROUPS} for unit in units]
    columns: Columns = {}
    for group, asked in question.items():
        direction, count = unit_length(asked.sum(axis=0)), max(1, len(asked))
        parts = POS_GROUPS if group == "all" else (group,)
        columns[f"cosine_{group}"] = [direction @ unit_length(unit[group].sum(axis=0)) for unit in units]
        columns[f"alignment_{group}"] = [sum(unit[part].sum() for part in parts) / count for unit in aligned]
    return columns


@cache
def sentence_transformer(name: str, **options: Any) -> "SentenceTransformer":
    from sentence_transformers import SentenceTransformer

    try:
        return SentenceTransformer(name, **options)
    except OSError as error:
        raise VoicearError(f"cannot load the sentence encoder {name}: {str(error).splitlines()[0]}") from error


@lru_cache(maxsize=4096)  # Recipes that are trained or evaluated together meet the same answers.
def sentence_cosines(encoder: str, texts: tuple[str, ...], **options: Any) -> list[float]:
    embeddings = sentence_transformer(encoder, **options).encode(list(texts), batch_size=4, normalize_embeddings=True)
    return (embeddings[1:] @ embeddings[0]).tolist()


def sentence_embedding(answer: Exchange, encoder: str, hub_options: Mapping[str, Any]) -> Columns:
    options = {OPTION_NAMES[name]: value for name, value in hub_options.items() if name in OPTION_NAMES}
    texts = (answer.question, *(unit.text for unit in answer.units))
    return {"sentence_cosine": sentence_cosines(encoder, texts, **options)}
