"""Word vectors as Hazem et al. 2018 train them (section 4), and the words of a text that count (section 3)."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, Self

import numpy as np
from safetensors.numpy import load_file, save_file

from voicear_models.runtime.cache import cached
from voicear_text.errors import VoicearError, needs_extra
from voicear_text.lexical import STOP_WORDS, lemmatize, pos_group, tag, tokenize

Architecture = Literal["skipgram", "cbow"]

# The paper gives hierarchical softmax to skip-gram alone.
ARCHITECTURES = {"skipgram": {"sg": 1, "hs": 1}, "cbow": {"sg": 0, "hs": 0}}
# The paper names no least count. On a small site, the rare words are the ones that tell questions apart.
SETTINGS = {"window": 10, "negative": 5, "sample": 1e-3, "epochs": 15, "min_count": 1}
CONTENT = ("noun", "verb", "adjective")


def content_lemmas(text: str) -> list[str]:
    """The lemmas of the nouns, verbs and adjectives that are not stop words."""
    tokens = tokenize(text)
    return [
        lemma
        for token, lemma, found in zip(tokens, lemmatize(tokens), tag(tokens), strict=True)
        if pos_group(found) in CONTENT and token.lower() not in STOP_WORDS and lemma not in STOP_WORDS
    ]


@dataclass(frozen=True)
class Word2Vec:
    rows: dict[str, int]
    vectors: np.ndarray

    @classmethod
    def train(cls, texts: Sequence[str], dimension: int, architecture: Architecture, **changes: Any) -> Self:
        """Train on all lemmas. One thread makes the result repeatable, and it is cached on disk.

        `changes` are gensim's settings, to take the place of the paper's.
        """
        with needs_extra("word2vec"):
            import gensim

        settings = SETTINGS | ARCHITECTURES[architecture] | {"vector_size": dimension} | changes
        sentences = [[lemma for lemma in lemmatize(tokenize(text)) if lemma[0].isalnum()] for text in texts]
        if len({lemma for sentence in sentences for lemma in sentence}) < 2:
            raise VoicearError("there are too few words to train word vectors on")

        def build(folder: Path) -> None:
            trained = gensim.models.Word2Vec(sentences, workers=1, **settings).wv
            cls(trained.key_to_index, trained.vectors).save(folder)

        corpus = hashlib.sha256(json.dumps(sentences).encode()).hexdigest()
        return cls.load(cached(f"word2vec {gensim.__version__} {sorted(settings.items())} {corpus}", build))

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(json.loads((folder / "words.json").read_bytes()), load_file(folder / "words.safetensors")["vectors"])

    def save(self, folder: Path) -> None:
        (folder / "words.json").write_text(json.dumps(self.rows))
        save_file({"vectors": self.vectors}, folder / "words.safetensors")

    def sums(self, texts: Sequence[str]) -> np.ndarray:
        """Each text as the sum of its content words. It is zero if none is known."""
        sums = np.zeros((len(texts), self.vectors.shape[1]), np.float32)
        for row, text in enumerate(texts):
            known = [self.rows[word] for word in content_lemmas(text) if word in self.rows]
            sums[row] = self.vectors[known].sum(axis=0)
        return sums
