import gzip
import json
import re
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from voicear_datasets.ar import (
    AR_FEATURES,
    PAPER_FILTERS,
    ARFilters,
    ar_rows,
    label_report,
    load_ar,
    read_votes,
    shipped,
)
from voicear_datasets.ar.fingerprints import find_sentences, fingerprint_sentences
from voicear_datasets.ar.pack import pack
from voicear_datasets.splits import split_of
from voicear_datasets.threads import Answer, Thread

SENTENCES = [
    "My grandfather grew tomatoes on a windy hill for forty years and never once bought a cane.",
    "Tie the main stem loosely to a string that hangs from the roof of the greenhouse.",
    "Twist the plant around that string every week, always in the same direction, as it grows.",
    "At the end of summer everything can go onto the compost heap together.",
]
ANSWER = Answer(11, "".join(f"<p>{text}</p>" for text in SENTENCES), score=3, url="https://example.org/a/11")
THREAD = Thread("allotment", 10, "How do I support tomatoes?", answers=[ANSWER])
LABEL = {
    "site": THREAD.site,
    "question_id": THREAD.id,
    "answer_id": ANSWER.id,
    "question": THREAD.title,
    "answer": ANSWER.body,
    "sentences": SENTENCES,
    "best": 1,
    "enough": False,
    "summary": [1, 2],
    "split": "validation",
}


def built(thread=THREAD, *settings, **answer):
    counts = Counter()
    return list(ar_rows(replace(thread, answers=[replace(ANSWER, **answer)]), *settings, counts=counts)), counts


@pytest.fixture
def ship(tmp_path, monkeypatch):
    monkeypatch.setattr(shipped, "FOLDER", tmp_path / "labels")

    def ship(**changes):
        (tmp_path / "made.jsonl").write_text(json.dumps(LABEL | changes))
        return pack(tmp_path / "made.jsonl", "trial")

    return ship


def test_an_answer_without_labels_is_unlabelled():
    [(split, row)], _ = built()
    assert (split, row["units"], row["best"], row["url"]) == ("unlabelled", SENTENCES, None, ANSWER.url)
    assert set(row) == set(AR_FEATURES)


@pytest.mark.parametrize(
    ("thread", "filters", "answer", "reason"),
    [
        (replace(THREAD, title="Tomato supports"), ARFilters(), {}, "title is not a question"),
        (THREAD, PAPER_FILTERS, {"score": 7}, "not accepted"),
        (THREAD, PAPER_FILTERS, {"score": 6, "accepted": True}, "score under 7"),
        (THREAD, ARFilters(min_units=5), {}, "under 5 units"),
        (THREAD, ARFilters(min_words=100), {}, "under 100 words"),
        (THREAD, ARFilters(), {"body": "word " * 2_000_000}, "too large to read"),
    ],
)
def test_filters_count_what_they_skip(thread, filters, answer, reason):
    assert built(thread, filters, **answer) == ([], {f"skipped: {reason}": 1})


@pytest.mark.parametrize(
    "keys", [{}, {"question_id": None, "answer_id": None}, {"answer_id": None, "answer": "\n\n".join(SENTENCES)}]
)
def test_a_shipped_label_attaches_whatever_the_filters_say(ship, keys):
    packed = gzip.decompress(ship(**keys).read_bytes()).decode()
    assert not any(word in packed for word in ("tomato", "string", "compost"))
    [(split, row)], _ = built(THREAD, ARFilters(accepted=True, min_score=7))
    assert (split, row["best"], row["enough"], row["summary"]) == ("validation", 1, False, [1, 2])
    assert (row["labelled_by"], row["label_set"]) == ("model", "trial")


def test_an_edited_post_loses_its_label_but_new_markup_does_not(ship):
    ship()
    for rows, counts in (
        built(body=ANSWER.body.replace("loosely", "tightly")),
        built(body=ANSWER.body + "<p>Update: do not.</p>"),
        built(replace(THREAD, title="How do I support beans?")),
    ):
        assert (rows[0][0], counts) == ("unlabelled", {"label lost: post edited or removed": 1})
    [(_, row)], _ = built(body=ANSWER.body.replace("loosely", '<a href="https://example.org"><b>loosely</b></a>'))
    assert row["best"] == 1


def test_a_file_of_shipped_labels_is_known_to_be_model_labelled(ship, tmp_path):
    ship()
    assert load_ar(tmp_path / "made.jsonl", "validation")[0]["labelled_by"] == "model"
    (tmp_path / "mine.jsonl").write_text(json.dumps(LABEL | {"best": 2}))
    assert load_ar(tmp_path / "mine.jsonl", "validation")[0]["labelled_by"] is None


def test_votes_replace_a_shipped_label_and_report_agreement(ship, tmp_path):
    ship()
    (tmp_path / "votes.csv").write_text(
        "site,answer_id,best,enough,summary\n"
        "allotment,11,2,yes,2\nallotment,11,2,yes,2\nallotment,11,0,no,0 2\nallotment,11,9,no,9\nallotment,99,0,no,0\n"
    )
    votes = read_votes(tmp_path / "votes.csv")
    [(split, row)], counts = built(THREAD, ARFilters(), votes)
    assert (split, row["best"], row["summary"], row["labelled_by"]) == (split_of("allotment", 10), 2, [2], "people")
    assert counts == {"vote lost: names a sentence that the answer lacks": 1}
    report = " ".join(label_report([row], votes))
    assert all(fact in report for fact in ("66.7%", "0.778", "allotment 99"))


def test_the_package_ships_its_label_sets_and_only_keys():
    files = {path.name: gzip.decompress(path.read_bytes()).splitlines() for path in shipped.FOLDER.iterdir()}
    assert {name: len(lines) - 1 for name, lines in files.items()} == {
        "first.jsonl.gz": 3360,
        "second.jsonl.gz": 3391,
        "third.jsonl.gz": 1507,
        "long.jsonl.gz": 324,
    }
    for header, *lines in files.values():
        assert json.loads(header)["format"] == shipped.FORMAT
        for line in lines:
            label = dict(zip(json.loads(header)["columns"], json.loads(line), strict=True))
            assert re.fullmatch("[0-9a-f ]+", label["title"] + label["post"] + label["sentences"])
            assert not label["question_id"] or label["split"] == split_of(label["site"], label["question_id"])


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.lists(st.lists(st.text("abé水", min_size=1), min_size=1).map(" ".join), min_size=1, max_size=6))
def test_fingerprints_find_their_sentences_again(sentences):
    text = ". ".join(sentences)
    assert find_sentences(fingerprint_sentences(sentences, text), text) == sentences
