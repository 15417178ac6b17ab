"""Word vectors from a GloVe or word2vec file, or from an encoder's token table."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save_file
from tokenizers import Tokenizer, models

from voicear_text.errors import VoicearError, needs_extra

TABLE_FILE = "word_vectors.safetensors"
VOCABULARY_FILE = "word_vectors.json"
UNKNOWN = "[UNK]"


@dataclass(frozen=True)
class WordVectors:
    """A word's vector is the mean of its tokens' rows. For a vector file, every word is one token."""

    tokenizer: Tokenizer
    table: np.ndarray

    @classmethod
    def from_source(cls, source: str) -> "WordVectors":
        return cls.from_file(Path(source)) if Path(source).is_file() else cls.from_encoder(source)

    @classmethod
    def from_file(cls, path: Path) -> "WordVectors":
        """Read word2vec's binary format (`.bin`), or text with word2vec's count line or, as GloVe has it, without."""
        with needs_extra("word2vec"):
            from gensim.models import KeyedVectors
            from gensim.utils import open as open_compressed

        try:
            with open_compressed(path, "rb") as stream:
                has_counts = all(field.isdigit() for field in stream.readline().split())
            vectors = KeyedVectors.load_word2vec_format(path, binary=".bin" in path.suffixes, no_header=not has_counts)
        except (ValueError, EOFError) as error:
            raise VoicearError(f"{path} is not a GloVe or word2vec file: {error}") from error
        vocabulary = {**vectors.key_to_index, UNKNOWN: len(vectors)}
        table = np.vstack([vectors.vectors, np.zeros(vectors.vector_size)])
        return cls(Tokenizer(models.WordLevel(vocabulary, UNKNOWN)), table.astype(np.float16))

    @classmethod
    def from_encoder(cls, name: str) -> "WordVectors":
        from voicear_models.runtime.encoders import load_encoder, load_tokenizer

        table = load_encoder(name).get_input_embeddings().get_parameter("weight").detach().numpy()
        # A token table has a large common direction, which would make every cosine high.
        return cls(load_tokenizer(name), (table - table.mean(axis=0)).astype(np.float16))

    @classmethod
    def load(cls, folder: Path) -> "WordVectors":
        return cls(Tokenizer.from_file(str(folder / VOCABULARY_FILE)), load_file(folder / TABLE_FILE)["table"])

    def save(self, folder: Path) -> None:
        self.tokenizer.save(str(folder / VOCABULARY_FILE), pretty=False)
        save_file({"table": self.table}, folder / TABLE_FILE)

    def __call__(self, words: Sequence[str]) -> np.ndarray:
        encoding = self.tokenizer.encode(
            [word.lower() for word in words], is_pretokenized=True, add_special_tokens=False
        )
        shares = np.equal.outer(np.arange(len(words)), np.array(encoding.word_ids)).astype(np.float32)
        return shares @ self.table[encoding.ids].astype(np.float32) / shares.sum(axis=1, keepdims=True).clip(1)
