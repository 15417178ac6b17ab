import pytest
from datasets import load_dataset

from tests.dumps import GARDEN
from voicear_cli.main import main
from voicear_datasets.corpora.settings import PRESETS


@pytest.fixture
def build(tmp_path, capsys):
    """Build the example dump with some flags; give the exit status and the output."""
    return lambda *flags: (main(["build", str(GARDEN), "--out", str(tmp_path), *flags]), capsys.readouterr())


def test_a_preset_sets_the_filters_and_flags_override_it(build, tmp_path):
    status, output = build("--preset", "paper", "--raw-only", "--ar-min-score", "20")
    assert status == 0
    for count in ("2 skipped: top answer scores under 5", "skipped: not accepted", "skipped: score under 20"):
        assert count in output.out
    assert "askubuntu.com.7z" in output.err
    assert "question_tokens" not in load_dataset(str(tmp_path / "stackexchange-qq"), "garden")["train"].features


def test_the_presets_have_the_papers_sites():
    assert (len(set(PRESETS["hazem2018"].sites)), len(set(PRESETS["filice2020"].sites))) == (19, 10)


def test_votes_become_labels_and_their_agreement_is_reported(build, tmp_path):
    ballots = "garden,201,1,yes,1\n" * 3 + "garden,201,0,yes,0 1\n"
    (tmp_path / "votes.csv").write_text("site,answer_id,best,enough,summary\n" + ballots)
    _, output = build("--corpora", "ar", "--votes", str(tmp_path / "votes.csv"))
    (row,) = load_dataset(str(tmp_path / "stackexchange-ar"), "garden", split="train")
    assert (row["answer_id"], row["best"], row["summary"]) == (201, 1, [1])
    assert "75.0%" in output.out
    assert "75.0%" in (tmp_path / "stackexchange-ar" / "README.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("flags", [("--site", "../up"), ("--votes", "absent.csv")])
def test_a_mistake_gets_one_line_and_writes_nothing(build, tmp_path, flags):
    status, output = build(*flags)
    assert (status, output.out, output.err.count("\n"), list(tmp_path.iterdir())) == (1, "", 1, [])


@pytest.mark.parametrize(("flags", "kept"), [((), False), (("--ar-keep-labelled",), True)])
def test_a_presets_filters_hold_for_labelled_answers_too(build, tmp_path, flags, kept):
    (tmp_path / "votes.csv").write_text("site,answer_id,best\ngarden,201,0\ngarden,202,0\n")
    assert build("--preset", "filice2020", "--votes", str(tmp_path / "votes.csv"), *flags)[0] == 0
    rows = [row for split in load_dataset(str(tmp_path / "stackexchange-ar"), "garden").values() for row in split]
    failing = [row["answer_id"] for row in rows if not (row["accepted"] and row["score"] >= 7)]
    assert rows and failing == [202] * kept


def test_votes_are_credited_to_those_whom_the_file_names(build, tmp_path):
    votes = "site,answer_id,best,labelled_by\ngarden,201,0,model\ngarden,202,0,\ngarden,203,0,model\ngarden,203,0,\n"
    (tmp_path / "votes.csv").write_text(votes)
    build("--corpora", "ar", "--votes", str(tmp_path / "votes.csv"))
    rows = [row for split in load_dataset(str(tmp_path / "stackexchange-ar"), "garden").values() for row in split]
    makers = {row["answer_id"]: row["labelled_by"] for row in rows if row["labelled_by"]}
    assert makers == {201: "model", 202: "people", 203: "model+people"}
