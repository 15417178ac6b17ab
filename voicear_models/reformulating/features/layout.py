"""Groups 1 and 6 of the paper: where a unit stands, and how it was formatted."""

from itertools import accumulate
from math import log1p

from voicear_models.reformulating.features.exchange import Columns, Exchange
from voicear_text import MARKS


def positional(answer: Exchange) -> Columns:
    count = len(answer.units)
    places = range(count)
    lengths = [len(words) for words in answer.unit_words]
    return {
        "inverse_position": [1 / (1 + place) for place in places],
        "relative_position": [place / max(1, count - 1) for place in places],
        "is_first": [place == 0 for place in places],
        "is_second": [place == 1 for place in places],
        "is_last": [place == count - 1 for place in places],
        "log_units": [log1p(count) / 3] * count,
        "log_words_before": [log1p(before) / 6 for before in accumulate(lengths[:-1], initial=0)],
        "log_words": [log1p(length) / 4 for length in lengths],
        "is_short": [length < 6 for length in lengths],
    }


def structural(answer: Exchange) -> Columns:
    return {mark: [mark in unit.marks for unit in answer.units] for mark in MARKS}
