import csv
from collections import Counter

import pytest

from tests.dumps import GARDEN, answer, question
from voicear_datasets.ar import ar_rows
from voicear_datasets.labelling.items import POST_COLUMNS, Item
from voicear_datasets.labelling.sampling import MAX_CHARS, in_order, sample_items
from voicear_datasets.splits import SPLITS, split_of
from voicear_datasets.threads import read_threads
from voicear_text.errors import VoicearError

TWO = "The hinge is dry.\n\nOil cures squeaks."


def write_table(path, rows):
    with path.open("w", newline="") as file:
        writer = csv.DictWriter(file, list({name: None for row in rows for name in row}))
        writer.writeheader()
        writer.writerows(rows)
    return path


def test_a_dump_offers_the_answers_of_its_corpus_with_their_credit_and_splits():
    items = sample_items(GARDEN)
    rows = {row["id"]: row for thread in read_threads(GARDEN) for _, row in ar_rows(thread)}
    assert {item.id for item in items} == set(rows)
    for item in items:
        assert [item.post[name] for name in POST_COLUMNS] == [rows[item.id][name] or None for name in POST_COLUMNS]
        assert item.split == split_of("garden", item.post["question_id"])


def test_an_export_of_posts_is_a_dump(tmp_path):
    body = "".join(f"<p>Hinge number {n} needs a drop of oil before the winter comes.</p>" for n in range(6))
    path = write_table(tmp_path / "Posts.csv", [question(1), answer(2, 1, body)])
    assert [item.id for item in sample_items(path, site="diy")] == ["diy:2"]


def test_a_larger_limit_adds_to_the_same_sample_whatever_the_order_of_the_rows(tmp_path):
    rows = [{"Question": f"Why does door {n} squeak?", "Answer": TWO} for n in range(60)]
    few = sample_items(write_table(tmp_path / "a.csv", rows), limit=3)
    assert few == sample_items(write_table(tmp_path / "b.csv", rows[::-1]), limit=20)[:3]
    assert len(few) == 3


def test_skipped_rows_are_counted(tmp_path):
    answers = [TWO, TWO, " ", "Oil it.", "word " * MAX_CHARS]
    path, counts = write_table(tmp_path / "a.csv", [{"question": "Why?", "answer": a} for a in answers]), Counter()
    assert len(sample_items(path, counts=counts)) == 1
    assert counts.pop("answers read") == 5
    assert list(counts.values()) == [1] * 4


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ({"question": "Why?", "reply": TWO}, "no column 'answer'"),
        ({"question": "Why?", "answer": "Oil it."}, "no answer to label.*under 2 units"),
        ({"question": "Why?", "answer": TWO, "split": "later"}, "row 2 has the split 'later'"),
    ],
)
def test_mistakes_are_named(tmp_path, row, message):
    with pytest.raises(VoicearError, match=message):
        sample_items(write_table(tmp_path / "a.csv", [row]))


def test_only_training_answers_come_least_sure_first():
    splits = ["train"] * 6 + ["validation"] * 2 + ["test"] * 2
    items = [Item.of({"question": str(n), "answer": TWO, "split": split}) for n, split in enumerate(splits)]
    ordered = in_order(items, lambda question, _: [int(question) / 10, 0, 1])
    assert [int(item.post["question"]) for item in ordered] == [5, 6, 8, 4, 3, 2, 7, 9, 1, 0]
    assert tuple(item.split for item in in_order(items)[:3]) == SPLITS
