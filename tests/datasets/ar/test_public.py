import csv
import hashlib
import json
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

import voicear_text
from voicear_datasets.ar import AR_FEATURES, LfqaSummary, SOSum, load_ar
from voicear_datasets.splits import split_of
from voicear_text.errors import VoicearError


def lfqa_record(question):
    sentences = ["Good question.", "Ice is 9% less dense.", "https://example.org/ice", "So it floats."]
    picks = {1: {1}, 2: {1, 3}, 3: {0, 1, 3}}
    flags = {f"is_summary_{who}": [index in chosen for index in range(4)] for who, chosen in picks.items()}
    return {"dataset": "ELI5", "question": question, "answer_paragraph": "", "answer_sentences": sentences, **flags}


def write_lfqa(folder, **changes):
    for name, questions in ({"train": ["A?", "B?", "C?"], "dev": ["B?"], "test": ["C?"]} | changes).items():
        (folder / f"{name}.json").write_text(json.dumps({name + text: lfqa_record(text) for text in questions}))
    return folder


@pytest.fixture
def served(tmp_path, monkeypatch):
    """lfqa_summary's pinned source, moved to a loopback server."""
    folder = write_lfqa(tmp_path)
    pins = {name: hashlib.sha256((folder / name).read_bytes()).hexdigest() for name in LfqaSummary.SHA256}
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        monkeypatch.setattr(LfqaSummary, "SOURCE", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setattr(LfqaSummary, "SHA256", pins)
        monkeypatch.setattr("datasets.config.HF_DATASETS_CACHE", tmp_path / "cache")
        yield folder
        server.shutdown()


def test_lfqa_keeps_its_sentences_and_labellers_and_drops_leaked_questions(tmp_path):
    (row,) = load_ar(write_lfqa(tmp_path), "train")
    assert (row["question"], row["best"], row["summary"]) == ("A?", 1, [1, 3])
    assert (len(row["units"]), row["units"][1]) == (4, "Ice is 9 percent less dense.")
    assert (row["references"], row["labelled_by"]) == ([[1], [1, 3], [0, 1, 3]], "people")


def test_no_cache_outlives_a_change_of_data_or_of_the_text_pipeline(tmp_path, monkeypatch):
    assert load_ar(write_lfqa(tmp_path), "test")[0]["question"] == "C?"
    assert load_ar(write_lfqa(tmp_path, test=["B?", "D?"], dev=["E?"]), "test")[1]["question"] == "D?"
    (tmp_path / "text").mkdir()
    monkeypatch.setattr(voicear_text, "__file__", str(tmp_path / "text" / "__init__.py"))
    caches = set()
    for code in ("RULE = 1", "RULE = 2"):
        (tmp_path / "text" / "rules.py").write_text(code)
        caches.add(LfqaSummary(tmp_path).cache_dir)
    assert len(caches) == 2


def test_the_pinned_source_is_downloaded_by_name(served):
    assert list(load_ar("lfqa_summary", "test")["question"]) == ["C?"]


def test_a_download_that_is_missing_or_not_the_pinned_file_is_refused(served):
    write_lfqa(served, test=["Changed?"])
    with pytest.raises(VoicearError, match="not the pinned file"):
        load_ar("lfqa_summary", "test")
    (served / "test.json").unlink()
    with pytest.raises(VoicearError, match="cannot download"):
        load_ar("lfqa_summary", "test")


def test_sosum_is_split_by_question_without_unlabelled_or_ambiguous_answers(tmp_path):
    questions = [(number, f"Why {number}?", [100 + number, 200 + number]) for number in range(1, 41)]
    questions += [(41, "Mine?", [300, 301]), (42, "Or mine?", [300])]
    body = ["Use <code>sorted</code>:", "BIGBLOCK", "It is stable."]
    answers = [(key, body, [] if key == 301 else [0, 2]) for *_, keys in questions for key in keys]
    for name, rows in {
        "question": [("question_id", "question_title", "answer_posts"), *questions],
        "answer": [("answer_id", "answer_body", "truth"), *answers],
    }.items():
        with (tmp_path / f"{name}.csv").open("w", newline="") as file:
            csv.writer(file).writerows(rows)
    splits = {split: load_ar(tmp_path, split) for split in ("train", "validation", "test")}
    assert sum(map(len, splits.values())) == 80
    for split, rows in splits.items():
        assert {split_of("stackoverflow", key) for key in rows["question_id"]} == {split}
        assert (rows[0]["units"][1:], rows[0]["summary"], rows[0]["best"]) == (["", "It is stable."], [0, 2], None)
    assert SOSum(tmp_path).as_dataset("test").features == AR_FEATURES


def test_a_folder_of_other_files_under_the_same_names_is_refused(tmp_path):
    for name in LfqaSummary.SHA256:
        (tmp_path / name).write_text('[{"text": "something else"}]')
    with pytest.raises(VoicearError, match="not laid out as"):
        load_ar(tmp_path, "test")
