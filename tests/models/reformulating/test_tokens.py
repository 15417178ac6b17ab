import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from voicear_models.reformulating.tokens import windows
from voicear_models.runtime.encoders import load_tokenizer


@pytest.fixture(scope="module")
def tokenizer(tiny_encoder):
    return load_tokenizer(str(tiny_encoder))


def test_one_window_is_the_tokenizers_own_pair(tokenizer):
    (window,) = windows(tokenizer, "store tea?", ["keep it cool.", "dry it."], 64)
    pair = tokenizer.encode("store tea?", "keep it cool. dry it.")
    assert (window.input_ids, window.token_type_ids) == (pair.ids, pair.type_ids)
    assert window.token_parts[-8:] == [0, 0, 0, 0, 1, 1, 1, -1]


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.lists(st.integers(0, 90), min_size=1, max_size=12), st.integers(32, 80), st.integers(1, 60))
def test_every_token_is_read_once_whatever_the_length(tokenizer, lengths, size, asked):
    found = windows(tokenizer, "tea " * asked, ["rice " * length for length in lengths], size)
    assert all(len(one.input_ids) == len(one.token_type_ids) == len(one.token_parts) <= size for one in found)
    read = [part for one in found for part in one.token_parts if part >= 0]
    assert read == [part for part, length in enumerate(lengths) for _ in range(length)]
