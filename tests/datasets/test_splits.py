from collections import Counter

import pytest

from voicear_datasets.splits import split_of


def test_the_rule_never_changes():
    assert [split_of("garden", key) for key in (1, "1", 2, 29)] == ["train", "train", "validation", "test"]


def test_the_shares_are_80_10_10():
    shares = {split: n / 10_000 for split, n in Counter(split_of("diy", key) for key in range(10_000)).items()}
    assert shares == pytest.approx({"train": 0.8, "validation": 0.1, "test": 0.1}, abs=0.01)
