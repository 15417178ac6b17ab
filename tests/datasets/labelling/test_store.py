import csv
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from voicear_datasets.ar import load_ar, read_votes
from voicear_datasets.ar.votes import Vote
from voicear_datasets.labelling.items import Item
from voicear_datasets.labelling.store import VoteFile
from voicear_text import Unit
from voicear_text.errors import VoicearError

SENTENCES = ["Peas like cool weather.", "Sow them in March.", "Mice eat the seeds.", "Nets keep pigeons off."]
POST = {"question": "When do I sow peas?", "answer": "".join(f"<p>{text}</p>" for text in SENTENCES), "split": "train"}
PEAS = Item.of(POST | {"site": "garden", "answer_id": 7})
VOTE = Vote(1, True, frozenset({1, 3}))
VOTER = f"""
import sys
from voicear_datasets.ar.votes import Vote
from voicear_datasets.labelling.items import Item
from voicear_datasets.labelling.store import VoteFile

file = VoteFile(sys.argv[1])
for number in range(1, int(sys.argv[3]) + 1):
    file.add(Item.of({POST!r} | dict(answer_id=number)), sys.argv[2], {VOTE!r})
    print(number, flush=True)
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "votes.csv"


def voter(path, name, votes):
    return subprocess.Popen([sys.executable, "-c", VOTER, path, name, str(votes)], stdout=subprocess.PIPE, text=True)


def rows(path, separator=","):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, delimiter=separator))


def save(path, rows, separator=","):
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), delimiter=separator)
        writer.writeheader()
        writer.writerows(rows)


def test_the_file_serves_training_and_building(path):
    file = VoteFile(path)
    for name, vote in {"ann": VOTE, "bo": VOTE, "cy": Vote(0, False, frozenset({0})), "di": Vote(clear=False)}.items():
        file.add(PEAS, name, vote)
    (row,) = load_ar(path, "train")
    assert (row["best"], row["enough"], row["summary"], row["labelled_by"]) == (1, True, [1, 3], "people")
    assert row["agreement"] == pytest.approx(2 / 3)
    assert [ballot.on(PEAS.units).best for ballot in read_votes(path)["garden", 7]] == [1, 1, 0, None]


def test_a_second_vote_replaces_the_first(path):
    VoteFile(path).add(PEAS, "Ann  Lee", Vote(clear=False))
    VoteFile(path).add(PEAS, "ann lee", VOTE)
    assert [record.vote for record in VoteFile(path).records()] == [VOTE]


def test_a_vote_holds_when_units_are_split_or_joined_otherwise(path):
    item = Item.of(POST)
    joined = [" ".join(SENTENCES[:2]), " ".join(SENTENCES[2:])]
    vars(item)["units"] = [Unit("As it was once spoken.", source=source) for source in joined]
    VoteFile(path).add(item, "ann", Vote(1, True, frozenset({1})))
    (row,) = load_ar(path, "train")
    assert (row["units"], row["best"], row["summary"]) == (SENTENCES, 3, [2, 3])


def test_a_spreadsheet_runs_no_cell_and_training_reads_the_text_as_it_was(path):
    post = {"question": "=A1 shows what?", "answer": "- Press the red key.\n- Wait for the bell.", "author": "@ann"}
    item = Item.of(post | {"split": "train"})
    VoteFile(path).add(item, "+bo", Vote(0, True, frozenset({0})))
    assert not [cell for cell in rows(path)[0].values() if cell.startswith(tuple("=+-@"))]
    (record,) = VoteFile(path).records()
    assert (record.annotator, record.item.id) == ("+bo", item.id)
    (row,) = load_ar(path, "train")
    assert post.items() <= row.items()


@settings(max_examples=25, derandomize=True, deadline=None, database=None)
@given(st.text("ab1 \t\r\n\"',;\\[]=-é\u2028😀", max_size=12))
def test_any_text_comes_back(tmp_path_factory, text):
    path = tmp_path_factory.mktemp("votes") / "votes.csv"
    item = Item.of({"question": f"{text}Why?", "answer": f"{text}Oil the {text} hinge well.\n\nThen shut the door."})
    last = len(item.units) - 1
    VoteFile(path).add(item, f"{text}ann", vote := Vote(last, False, frozenset({last})))
    (record,) = VoteFile(path).records()
    assert (record.item.version, record.vote) == (item.version, vote)


def test_what_a_spreadsheet_saved_is_kept(path):
    file = VoteFile(path)
    file.add(PEAS, "ann", VOTE)
    save(path, [{"Notes": "check; twice"} | rows(path)[0]], ";")
    file.add(PEAS, "bo", VOTE)
    file.add(PEAS, "ann", Vote(clear=False))
    assert [(row["annotator"], row["clear"], row["Notes"]) for row in rows(path, ";")] == [
        ("ann", "no", "check; twice"),
        ("bo", "yes", ""),
    ]


def test_a_separator_or_an_order_of_columns_that_changes_between_votes_reaches_every_row(path):
    file = VoteFile(path)
    file.add(PEAS, "ann", VOTE)
    save(path, rows(path), ";")
    file.add(PEAS, "bo", VOTE)
    assert [row["annotator"] for row in rows(path, ";")] == ["ann", "bo"]
    save(path, [dict(reversed(row.items())) for row in rows(path, ";")])
    file.add(PEAS, "cy", VOTE)
    assert [row["annotator"] for row in rows(path)] == ["ann", "bo", "cy"]


def test_processes_lose_none_of_each_others_votes(path):
    voters = [voter(path, name, 15) for name in ("ann", "bo", "cy")]
    assert [len(process.communicate()[0].split()) for process in voters] == [15] * 3
    assert len({(row["annotator"], row["answer_id"]) for row in rows(path)}) == 45


def test_a_kill_loses_no_confirmed_vote(path):
    with voter(path, "ann", 100_000) as process:
        confirmed = [process.stdout.readline().strip() for _ in range(10)]
        process.kill()
        confirmed += process.stdout.read().split()
    VoteFile(path).add(PEAS, "bo", VOTE)
    assert set(confirmed) <= {row["answer_id"] for row in rows(path) if row["annotator"] == "ann"}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda row: {name: row[name] for name in ("question", "answer")}, "not a file of votes"),
        (lambda row: row | {"best": "9"}, "row 2 names sentence 9"),
        (lambda row: row | {"answer": row["answer"] + "<p>Edited later.</p>"}, "another version"),
    ],
)
def test_a_file_that_a_vote_would_spoil_is_left_as_it_is(path, change, message):
    file = VoteFile(path)
    file.add(PEAS, "ann", VOTE)
    save(path, [change(rows(path)[0])])
    before = path.read_bytes()
    with pytest.raises(VoicearError, match=message):
        file.add(PEAS, "bo", VOTE)
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    "vote", [Vote(), Vote(1, None, VOTE.summary), Vote(4, True, VOTE.summary), Vote(1, clear=False)]
)
def test_half_a_vote_is_refused(path, vote):
    with pytest.raises(VoicearError):
        VoteFile(path).add(PEAS, "ann", vote)
    assert not path.exists()
