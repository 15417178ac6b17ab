import pytest

from voicear_datasets.ar.votes import Vote
from voicear_datasets.labelling.desk import Desk
from voicear_datasets.labelling.items import Item
from voicear_datasets.labelling.store import VoteFile
from voicear_text.errors import VoicearError

POST = {"question": "Why the squeak?", "answer": "The hinge is dry.\n\nOil cures squeaks.", "split": "train"}
ITEMS = [Item.of(POST | {"answer_id": number}) for number in (1, 2, 3)]
FIRST, BOTH = Vote(0, True, frozenset({0})), Vote(1, True, frozenset({0, 1}))


@pytest.fixture
def open_desk(tmp_path):
    return lambda items=ITEMS, **options: Desk(items, VoteFile(tmp_path / "votes.csv"), **options)


def label(desk, name, vote=FIRST):
    turn = desk.turn(name)
    desk.vote(name, turn.id, turn.units, vote)
    return turn.id


def test_each_annotator_resumes_and_sees_no_vote_of_another(open_desk):
    label(open_desk(), "Ann")
    ann, bo = open_desk().turn("ann"), open_desk().turn("bo")
    assert (ann.id, ann.done, ann.left, ann.previous) == ("own:2", 1, 2, "own:1")
    assert (bo.id, bo.done, bo.left, bo.previous, bo.vote) == ("own:1", 0, 3, None, None)


def test_skipping_and_going_back(open_desk):
    desk = open_desk()
    label(desk, "ann")
    label(desk, "ann", BOTH)
    last = desk.turn("ann", skipped=["own:3"])
    assert (last.id, last.left, last.previous) == (None, 1, "own:2")
    again = desk.turn("ann", revisit=last.previous)
    assert (again.id, again.vote, again.previous) == ("own:2", BOTH, "own:1")


def test_with_a_limit_on_votes_annotators_share_the_work(open_desk):
    desk = open_desk(max_votes=1)
    assert [desk.turn(name).id for name in ("ann", "bo", "cy", "di")] == ["own:1", "own:2", "own:3", "own:1"]
    assert {label(desk, "bo") for _ in ITEMS} == {item.id for item in ITEMS}
    desk.vote("ann", "own:1", [unit.text for unit in ITEMS[0].units], FIRST)
    assert desk.turn("ann").id is None
    assert desk.progress().annotators == {"bo": 3, "ann": 1}


def test_agreement_counts_the_votes_of_other_processes(open_desk):
    desk = open_desk()
    label(desk, "ann")
    label(open_desk(), "bo", BOTH)
    progress = desk.progress()
    assert (progress.answers, progress.splits["train"]) == (3, 1)
    assert "50.0% of the votes" in progress.report[0]
    assert "F1 of 0.667" in progress.report[0]


def test_a_voted_answer_outlives_its_source(open_desk):
    for _ in range(2):
        label(open_desk(), "ann")
    desk = open_desk([Item.of(POST | {"answer_id": 1, "answer": "It was edited. Buy a new door."})])
    assert desk.turn("bo").units == ["The hinge is dry.", "Oil cures squeaks."]
    assert [label(desk, "bo"), label(desk, "bo")] == ["own:1", "own:2"]


def test_a_vote_on_other_units_is_refused(open_desk):
    with pytest.raises(VoicearError, match="reload the page"):
        open_desk().vote("ann", "own:1", ["The hinge is dry. Oil cures squeaks."], FIRST)
