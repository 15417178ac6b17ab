"""What a build does to its output folder: again, with other sites, side by side, and when it fails or is killed."""

import os
import shutil
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from datasets import load_dataset
from huggingface_hub import DatasetCard

from tests.dumps import answer, question, write_dump, xml
from voicear_datasets.corpora.build import build
from voicear_datasets.corpora.repository import Repository
from voicear_datasets.corpora.settings import BuildSettings
from voicear_text.errors import VoicearError

QQ = BuildSettings(("qq",), lexical=False)

KILLED_BUILD = """
import os, signal, sys
from voicear_datasets.corpora import build, repository
from voicear_datasets.corpora.settings import BuildSettings
repository.replacing = lambda card: os.kill(os.getpid(), signal.SIGKILL)
build.build(sys.argv[1], sys.argv[2], BuildSettings(("qq",), lexical=False))
"""


@pytest.fixture
def out(tmp_path):
    """An output folder that has the site "diy"."""
    build(write_dump(tmp_path / "diy", [question(1, "Old?")]), tmp_path / "out", QQ)
    return tmp_path / "out"


def titles(out, site="diy"):
    splits = load_dataset(str(out / "stackexchange-qq"), site, cache_dir=str(out.parent / "cache"))
    return [title for split in splits.values() for title in split["question"]]


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_changed_dump_gives_new_rows_despite_the_cache(tmp_path, out):
    assert titles(out) == ["Old?"]
    build(write_dump(tmp_path / "diy", [question(1, "New?")]), out, QQ)
    assert titles(out) == ["New?"]
    assert len(list(out.glob("stackexchange-qq/data/diy/*"))) == 1


def test_the_same_dump_gives_the_same_bytes(tmp_path, out):
    before = contents(out)
    build(tmp_path / "diy", out, QQ)
    assert contents(out) == before


def test_builds_side_by_side_keep_every_site(tmp_path, out):
    sites = ["2024", "history.meta", "pets"]
    dumps = [write_dump(tmp_path / site, [question(1, f"{site}?")]) for site in sites]
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda dump: build(dump, out, QQ), dumps))
    assert [titles(out, site) for site in [*sites, "diy"]] == [["2024?"], ["history.meta?"], ["pets?"], ["Old?"]]


@pytest.mark.parametrize(
    ("posts", "message"),
    [(xml([question(1), question(2)])[:-30], "cut short"), ([question(1, "No question")], "no rows.*question mark")],
)
def test_a_failed_build_changes_nothing(tmp_path, out, posts, message):
    before = contents(out)
    with pytest.raises(VoicearError, match=message):
        build(write_dump(tmp_path / "diy", posts), out, QQ)
    assert contents(out) == before


@pytest.mark.skipif(os.name == "nt", reason="needs SIGKILL")
def test_a_build_killed_at_its_last_step_leaves_the_earlier_rows(tmp_path, out):
    dump = write_dump(tmp_path / "diy", [question(1, "New?")])
    assert subprocess.run([sys.executable, "-c", KILLED_BUILD, dump, out]).returncode == -signal.SIGKILL
    assert titles(out) == ["Old?"]
    build(dump, out, QQ)
    assert titles(out) == ["New?"]
    assert not list(out.glob(".voicear/**/*.parquet"))


def test_a_site_leaves_a_corpus_where_it_has_no_rows_any_more(tmp_path):
    both = BuildSettings(("qq", "qa"), lexical=False)
    build(write_dump(tmp_path / "diy", [question(1), answer(2, 1)]), tmp_path, both)
    build(write_dump(tmp_path / "diy", [question(1)]), tmp_path, both)
    assert Repository(tmp_path / "stackexchange-qa").files() == ["README.md"]
    assert not list(tmp_path.glob("stackexchange-qa/**/*.parquet"))


def test_a_site_that_the_user_deleted_does_not_block_later_builds(tmp_path, out, caplog):
    shutil.rmtree(out / "stackexchange-qq" / "data" / "diy")
    build(write_dump(tmp_path / "pets", [question(1, "Cats?")]), out, QQ)
    assert Repository(out / "stackexchange-qq").sites == ["pets"]
    assert "diy" in caplog.text


def test_the_user_s_files_are_left_alone(tmp_path, out):
    mine = [out / "README.md", out / "stackexchange-qq" / "notes.txt", out / "stackexchange-qq/data/diy/notes.txt"]
    for file in mine:
        file.write_text("Mine.")
    build(write_dump(tmp_path / "diy", [question(1, "New?")]), out, QQ)
    assert [file.read_text() for file in mine] == ["Mine."] * 3


def test_a_folder_that_voicear_did_not_build_is_refused(tmp_path, out):
    (out / "stackexchange-qa").mkdir()
    (out / "stackexchange-qa" / "README.md").write_text("---\nlicense: mit\n---\nMine.")
    before = contents(out)
    with pytest.raises(VoicearError, match="not a corpus that voicear built"):
        build(tmp_path / "diy", out)
    assert contents(out) == before


def test_a_newer_format_is_refused(tmp_path, out):
    card = out / "stackexchange-qq" / "README.md"
    card.write_text(card.read_text(encoding="utf-8").replace("format: 1", "format: 2"), encoding="utf-8")
    with pytest.raises(VoicearError, match="newer voicear"):
        build(tmp_path / "diy", out, QQ)


def test_two_sources_of_one_site_are_refused(tmp_path, out):
    with pytest.raises(VoicearError, match="both diy"):
        build([tmp_path / "diy", write_dump(tmp_path / "diy.stackexchange.com", [question(1)])], out, QQ)


def test_an_unrelated_source_of_the_same_name_replaces_a_site_only_when_told_to(tmp_path, out):
    other, before = write_dump(tmp_path / "other/diy", [question(1, "Unrelated?")]), contents(out)
    with pytest.raises(VoicearError, match=r"shares no question.*--site"):
        build(other, out, QQ)
    assert contents(out) == before
    build(other, out, QQ, site="diy")
    assert titles(out) == ["Unrelated?"]


def test_a_later_dump_from_another_folder_replaces_its_site(tmp_path, out):
    build(write_dump(tmp_path / "later/diy", [question(1, "Old?"), question(2, "New?")]), out, QQ)
    assert sorted(titles(out)) == ["New?", "Old?"]


def test_the_card_of_an_unknown_site_claims_no_licence(tmp_path):
    (tmp_path / "out/stackexchange-qq").mkdir(parents=True)
    (tmp_path / "out/stackexchange-qq/.DS_Store").touch()
    build(write_dump(tmp_path / "dump", [question(1)]), tmp_path / "out", QQ)
    assert DatasetCard.load(tmp_path / "out/stackexchange-qq/README.md").data.license == ["unknown"]


@pytest.mark.parametrize("damage", ["", '{"site": "di', "[]", "{}"])
def test_a_damaged_record_is_named_and_building_its_site_mends_it(tmp_path, out, damage):
    next(out.glob("stackexchange-qq/data/diy/*/site.json")).write_text(damage)
    with pytest.raises(VoicearError, match=r"site\.json is damaged"):
        build(write_dump(tmp_path / "pets", [question(1, "Cats?")]), out, QQ)
    build([tmp_path / "diy", tmp_path / "pets"], out, QQ)
    assert titles(out) + titles(out, "pets") == ["Old?", "Cats?"]
