import csv
import json

import pytest

from voicear_datasets.ar import AR_FEATURES, load_ar, read_votes
from voicear_datasets.splits import split_of
from voicear_text.errors import VoicearError

PARAGRAPHS = ["I had the same trouble last year.", "Water them 2 times a week (less in winter).", "Mulch helps too."]
ANSWER = "".join(f"<p>{text}</p>" for text in PARAGRAPHS)
ROW = {"question": "How often do roses need water?", "answer": ANSWER, "split": "test"}


def write_csv(path, rows, **dialect):
    with path.open("w", newline="", encoding="utf-8-sig") as file:
        writer = csv.DictWriter(file, list({key: None for row in rows for key in row}), **dialect)
        writer.writeheader()
        writer.writerows(rows)
    return path


def write_jsonl(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


@pytest.mark.parametrize(
    "label",
    [
        {"best": PARAGRAPHS[1], "summary": f"{PARAGRAPHS[2]} {PARAGRAPHS[1]}"},
        {"best": "water them 2 times a week", "summary": PARAGRAPHS[1:]},
        {"sentences": PARAGRAPHS, "best": 1, "summary": [1, 2]},
        {"sentences": PARAGRAPHS, "best": 1.0, "summary": "1; 2"},
        {"sentences": PARAGRAPHS[1:], "best": 0, "summary": "0,1"},
    ],
)
def test_every_way_to_name_sentences_gives_the_same_row(tmp_path, label):
    rows = load_ar(write_jsonl(tmp_path / "own.jsonl", [ROW | label]), "test")
    assert rows.features == AR_FEATURES
    assert (rows[0]["best"], rows[0]["summary"], rows[0]["units"][2]) == (1, [1, 2], PARAGRAPHS[2])
    loud = {key.upper(): value for key, value in (ROW | label).items()}
    assert load_ar(write_csv(tmp_path / "own.csv", [loud], delimiter=";"), "test").to_list() == rows.to_list()


@pytest.mark.parametrize(("best", "summary"), [(0, [0]), (2, [1, 2, 3])])
def test_a_corpus_exported_to_csv_reads_back_the_same(tmp_path, best, summary):
    sentences = [*PARAGRAPHS, 'Don\'t believe the label that says "2, 3 or 4 litres".']
    label = {"answer": "\n\n".join(sentences), "sentences": sentences, "best": best, "summary": summary}
    rows = load_ar(write_jsonl(tmp_path / "own.jsonl", [ROW | label]), "test")
    rows.add_column("split", ["test"]).to_csv(tmp_path / "exported.csv")
    assert load_ar(tmp_path / "exported.csv", "test").to_list() == rows.to_list()


def test_repeated_answers_are_votes(tmp_path):
    rows = [ROW | {"best": PARAGRAPHS[best], "enough": reply} for best, reply in [(0, "no"), (1, "Yes"), (1, "TRUE")]]
    (row,) = load_ar(write_csv(tmp_path / "own.csv", rows), "test")
    assert (row["best"], row["enough"], row["references"]) == (1, True, [[0], [1], [1]])
    assert row["agreement"] == pytest.approx(2 / 3)


def test_without_a_split_column_the_hash_rule_splits_by_question(tmp_path):
    rows = [{"question": f"Why {number}?", "answer": ANSWER, "best": PARAGRAPHS[1]} for number in range(40)]
    path = write_csv(tmp_path / "own.csv", rows)
    for split in ("train", "validation", "test"):
        expected = [row["question"] for row in rows if split_of("own", row["question"]) == split]
        assert list(load_ar(path, split)["question"]) == expected


def test_an_unspeakable_best_sentence_is_dropped_from_train_only(tmp_path):
    code = {"answer": f"<pre>sudo reboot --force</pre>{ANSWER}", "sentences": ["sudo reboot --force", *PARAGRAPHS]}
    rows = [
        ROW | code | {"question": f"{split} {best}?", "split": split, "best": best}
        for split in ("train", "test")
        for best in (0, 2)
    ]
    path = write_jsonl(tmp_path / "own.jsonl", [*rows, ROW | {"clear": False}, ROW | {"question": "Unlabelled?"}])
    assert list(load_ar(path, "train")["best"]) == [1]
    assert list(load_ar(path, "test")["best"]) == [None, 1]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"best": "Penguins cannot fly south."}, "row 1 quotes 'Penguins"),
        ({"best": "Order the same beans."}, "row 1 quotes 'Order"),
        ({"best": 1}, "row 1 numbers its sentences"),
        ({"best": 3, "sentences": PARAGRAPHS}, "sentence 3, but there are 3"),
        ({"best": -1, "sentences": PARAGRAPHS}, "sentence -1"),
        ({"best": "0, 1", "sentences": PARAGRAPHS}, "more than one best"),
        ({"best": 0, "sentences": "One. Two."}, "not a list"),
        ({"summary": [0]}, "mixes"),
        ({"enough": "perhaps"}, "'perhaps' for enough"),
        ({"split": "holdout"}, "split 'holdout'"),
        ({"question": " "}, "no question"),
        ({"best": None}, "no labels"),
        ({"split": "train"}, "no labelled answers in its test split"),
    ],
)
def test_a_mistake_is_named(tmp_path, change, message):
    with pytest.raises(VoicearError, match=message):
        load_ar(write_jsonl(tmp_path / "own.jsonl", [ROW | {"best": PARAGRAPHS[0]} | change]), "test")


def test_a_wrong_source_or_site_is_named(tmp_path, labelled_file):
    with pytest.raises(VoicearError, match="no site 'beer'; it has home"):
        load_ar(labelled_file, "test", sites=["beer"])
    with pytest.raises(VoicearError, match="no such file"):
        load_ar(tmp_path / "absent.csv", "test")
    with pytest.raises(VoicearError, match="neither a folder of labels"):
        load_ar(tmp_path, "test")
    with pytest.raises(VoicearError, match="answer"):
        load_ar(write_csv(tmp_path / "own.csv", [{"question": "Why?", "best": "Because."}]), "test")


def test_an_annotator_votes_once(tmp_path):
    vote = {"site": "garden", "answer_id": 7, "annotator": "Ann", "best": 0}
    assert len(read_votes(write_csv(tmp_path / "votes.csv", [vote, vote | {"annotator": "Bo"}]))["garden", 7]) == 2
    with pytest.raises(VoicearError, match="second vote of Ann"):
        read_votes(write_csv(tmp_path / "votes.csv", [vote, vote]))


def test_votes_name_their_site_as_dumps_do(tmp_path):
    vote = {"site": "Garden.StackExchange.com", "answer_id": "7.0", "best": 0}
    assert list(read_votes(write_csv(tmp_path / "votes.csv", [vote]))) == [("garden", 7)]
    with pytest.raises(VoicearError, match="row 2 has the site 'my garden'"):
        read_votes(write_csv(tmp_path / "votes.csv", [vote | {"site": "my garden"}]))
