"""Token sequences in which each token knows the part of the text, such as a unit, that its state counts for."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

import numpy as np
from tokenizers import Tokenizer


@dataclass(frozen=True)
class Tokens:
    """One unpadded input of an encoder. `token_parts` is -1 where a token's state is not read."""

    input_ids: list[int]
    token_type_ids: list[int]
    token_parts: list[int]

    def feed(self) -> dict[str, np.ndarray]:
        return {name: np.array([getattr(self, name)], np.int64) for name in ("input_ids", "token_type_ids")}


def pairs(tokenizer: Tokenizer, question: str, texts: Sequence[str]) -> list[Tokens]:
    """Each text behind the question, read through its first token."""
    encoded = (tokenizer.encode(question, text) for text in texts)
    return [Tokens(pair.ids, pair.type_ids, [part] + [-1] * (len(pair) - 1)) for part, pair in enumerate(encoded)]


class Frame:
    """A question in the tokenizer's own template for a pair, with room for a second text."""

    def __init__(self, tokenizer: Tokenizer, question: str, most: int) -> None:
        first, second = (tokenizer.encode(text, add_special_tokens=False) for text in (question, "a"))
        first.truncate(most)
        second.truncate(1)
        pair = tokenizer.post_process(first, second)
        self.ids, self.types = pair.ids, pair.type_ids
        self.gap = len(pair) - 1 - pair.special_tokens_mask[::-1].index(0)

    def around(self, ids: list[int], parts: list[int]) -> Tokens:
        def filled(outer: list[int], inner: list[int]) -> list[int]:
            return outer[: self.gap] + inner + outer[self.gap + 1 :]

        # Every template gives its closing token the second text's type.
        types = filled(self.types, self.types[-1:] * len(ids))
        return Tokens(filled(self.ids, ids), types, filled([-1] * len(self.ids), parts))


def windows(tokenizer: Tokenizer, question: str, texts: Sequence[str], size: int) -> list[Tokens]:
    """All the texts behind the question, in as few windows as hold them. No token is left out."""
    frame = Frame(tokenizer, question, size // 4)
    ids: list[int] = []
    parts: list[int] = []
    for part, text in enumerate(texts):
        ids += (own := tokenizer.encode(text, add_special_tokens=False).ids)
        parts += [part] * len(own)
    room, start = size - len(frame.ids) + 1, 0
    filled: list[Tokens] = []
    while start < len(ids) or not filled:
        left = len(ids) - start
        end = start + ceil(left / max(1, ceil(left / room)))
        if end < len(ids):  # End with the part if it fits, or else before it, unless that wastes half the window.
            edges = [
                at for at in range(start + room // 2, min(start + room + 1, len(ids))) if parts[at] != parts[at - 1]
            ]
            end = min(edges, key=lambda at: (at < end, abs(at - end)), default=end)
        filled.append(frame.around(ids[start:end], parts[start:end]))
        start = end
    return filled


def padded(rows: Sequence[Sequence[Tokens]]) -> dict[str, np.ndarray]:
    """Arrays of (rows, sequences, tokens). Padding is masked, so its id does not matter."""
    if not any(rows):
        return {}
    shape = (len(rows), max(map(len, rows)), max(len(one.input_ids) for row in rows for one in row))
    batch = {name: np.zeros(shape, np.int64) for name in ("input_ids", "token_type_ids", "attention_mask")}
    batch["token_parts"] = np.full(shape, -1, np.int64)
    for number, row in enumerate(rows):
        for place, one in enumerate(row):
            for name, values in (vars(one) | {"attention_mask": 1}).items():
                batch[name][number, place, : len(one.input_ids)] = values
    return batch


def part_means(sequences: Sequence[Tokens], states: Sequence[np.ndarray], count: int) -> np.ndarray:
    """`Network.part_means` for an export, which may give the states of the first tokens only."""
    sums, sizes = np.zeros((count, states[0].shape[-1]), np.float32), np.zeros((count, 1), np.float32)
    for sequence, values in zip(sequences, states, strict=True):
        parts = np.array(sequence.token_parts[: len(values)])
        starts = np.flatnonzero(np.diff(parts, prepend=-2))
        read = parts[starts] >= 0
        sums[parts[starts][read]] += np.add.reduceat(values, starts)[read]
        sizes[parts[starts][read], 0] += np.diff(starts, append=len(parts))[read]
    return sums / np.maximum(sizes, 1)
