import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import permutations
from pathlib import Path

import numpy as np
import pytest

from voicear_datasets.threads import Answer, Thread
from voicear_models.asking import search
from voicear_models.asking.draft import Draft
from voicear_models.asking.index import Index
from voicear_models.asking.indexing import build_index
from voicear_models.retrieval.encoder import Encoder
from voicear_text.errors import VoicearError

THREADS = [
    Thread("home", n, f"How should I store {topic}?", f"<p>My {topic} spoils.</p>", answers=[Answer(9, "Keep it dry.")])
    for n, topic in enumerate(["bread", "paint", "rice"])
]
SHED = [Thread("shed", 0, "Does glue dry?")]


@pytest.fixture
def folder(tmp_path, tiny_encoder):
    build_index(THREADS, tmp_path / "index", str(tiny_encoder))
    return tmp_path / "index"


@pytest.fixture
def encoded(monkeypatch):
    asked, encode = [], Encoder.encode
    monkeypatch.setattr(Encoder, "encode", lambda self, texts, role: asked.extend(texts) or encode(self, texts, role))
    return asked


def test_a_newer_dump_encodes_only_what_changed(folder, tiny_encoder, tmp_path, encoded):
    newer = [replace(THREADS[2], answers=[Answer(9, "Freeze it.")]), THREADS[0], Thread("home", 7, "Does glue dry?")]
    report = build_index(newer, folder)
    assert encoded == ["Does glue dry?", "How should I store rice? Freeze it."]
    assert report.unchanged == 1
    assert [thread.id for thread in Index(folder)] == [2, 0, 7]
    build_index(newer, tmp_path / "fresh", str(tiny_encoder))
    np.testing.assert_array_equal(Index(folder).vectors, Index(tmp_path / "fresh").vectors)


def test_adding_a_site_keeps_the_others_and_leaves_a_reader_undisturbed(folder):
    reader = Index(folder)
    report = build_index(SHED, folder)
    assert (report.threads, report.kept_sites) == ({"shed": 1, "home": 3}, ["home"])
    assert list(Index(folder))[1:] == list(reader)


def test_dropping_a_source(folder):
    build_index(SHED, folder)
    assert build_index(None, folder, drop=["home"]).threads == Index(folder).sources == {"shed": 1}
    for name, message in (("home", "has no source 'home'; it has shed"), ("shed", "no source would be left")):
        with pytest.raises(VoicearError, match=message):
            build_index(None, folder, drop=[name])


def test_an_unrelated_source_of_the_same_name_replaces_nothing_unless_asked(folder):
    other = [Thread("home", 0, "Does glue dry?", origin="elsewhere")]
    with pytest.raises(VoicearError, match="--drop home"):
        build_index(other, folder)
    assert build_index([replace(thread, origin="moved") for thread in THREADS], folder).threads == {"home": 3}
    assert build_index(other, folder, drop=["home"]).threads == {"home": 1}


def test_runs_at_once_lose_no_source(folder):
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(lambda site: build_index([replace(SHED[0], site=site)], folder), "abc"))
    assert set(Index(folder).sources) == {"home", *"abc"}


def test_no_file_of_the_earlier_index_is_mapped_when_it_is_replaced(folder, monkeypatch):
    psutil, write, mapped = pytest.importorskip("psutil"), Draft.write, []

    def watched(*arguments):
        mapped.append([one.path for one in psutil.Process().memory_maps() if str(folder) in one.path])
        write(*arguments)

    monkeypatch.setattr(Draft, "write", watched)
    build_index(SHED, folder)
    assert mapped == [[]]


def test_a_systems_litter_blocks_nothing(folder):
    (folder / ".DS_Store").touch()
    assert build_index(SHED, folder).threads == {"shed": 1, "home": 3}


def test_the_search_by_bits_finds_what_the_exact_one_does(tmp_path, tiny_encoder, monkeypatch):
    titles = [" ".join(words) for words in permutations(["bread", "paint", "roses", "glue", "rice", "tea"], 3)]
    build_index([Thread("home", n, title) for n, title in enumerate(titles)], tmp_path / "index", str(tiny_encoder))
    index = Index(tmp_path / "index")
    exact = [search.search(index, title, 1) for title in titles[::10]]
    assert [found.thread.title for (found,) in exact] == titles[::10]
    monkeypatch.setattr(search, "EXACT_ENTRIES", 40)
    assert [search.search(index, title, 1) for title in titles[::10]] == exact


@pytest.mark.parametrize(
    ("threads", "message"), [([], "no questions"), ([Thread("home", 1, " ")], "no questions"), (THREADS * 2, "twice")]
)
def test_bad_threads_leave_the_earlier_index(folder, threads, message):
    with pytest.raises(VoicearError, match=message):
        build_index(threads, folder)
    assert len(Index(folder)) == 3
    assert [path.name for path in folder.parent.iterdir()] == ["index"]


@pytest.mark.parametrize("place", ["index/notes.txt", "index/encoder/notes.txt", "mine/index.json"])
def test_a_users_files_are_never_replaced(folder, place):
    file = folder.parent / place
    file.parent.mkdir(exist_ok=True)
    file.write_text("{}")
    with pytest.raises(VoicearError, match="another folder"):
        build_index(THREADS, folder.parent / place.split("/")[0])
    assert file.read_text() == "{}"


SPOILS = pytest.mark.parametrize("spoil", [lambda data: data[:-9], lambda data: data[:128] + bytes(len(data) - 128)])


@SPOILS
@pytest.mark.parametrize("name", ["index.json", "vectors.npy", "encoder/model.onnx", "words/params.index.json"])
def test_a_damaged_index_is_refused_and_repaired_with_all_its_sources(folder, tiny_encoder, name, spoil):
    whole = np.array(Index(folder).vectors)
    (folder / name).write_bytes(spoil((folder / name).read_bytes()))
    with pytest.raises(VoicearError, match="damaged"):
        search.search(Index(folder), "bread", 1)
    assert build_index(SHED, folder, str(tiny_encoder)).threads == {"shed": 1, "home": 3}
    np.testing.assert_array_equal(Index(folder).vectors[1:], whole)


@SPOILS
def test_lost_posts_are_not_dropped_in_silence(folder, spoil):
    (folder / "threads.jsonl").write_bytes(spoil((folder / "threads.jsonl").read_bytes()))
    with pytest.raises(VoicearError, match="damaged"):
        list(Index(folder))
    with pytest.raises(VoicearError, match="would lose posts of home"):
        build_index(SHED, folder)
    assert build_index(THREADS, folder).threads == {"home": 3}


def test_a_released_index_is_upgraded_without_its_dumps_or_its_encoder(tmp_path):
    folder = shutil.copytree(Path(__file__).parents[2] / "released/stored/index", tmp_path / "index")
    before = [(thread.title, thread.answers) for thread in Index(folder)]
    build_index(None, folder)
    assert [(thread.title, thread.answers) for thread in Index(folder)] == before
    assert len(Index(folder).vectors) > 2 * len(before)


def test_a_missing_or_newer_index_is_named(folder):
    with pytest.raises(VoicearError, match="no such folder"):
        Index(folder / "none")
    manifest = json.loads((folder / "index.json").read_text())
    (folder / "index.json").write_text(json.dumps(manifest | {"format_version": 99}))
    with pytest.raises(VoicearError, match="newer voicear"):
        Index(folder)


def test_an_index_needs_nothing_outside_its_folder(tiny_encoder, tmp_path):
    build_index(THREADS, tmp_path / "index", str(shutil.copytree(tiny_encoder, tmp_path / "encoder")))
    shutil.rmtree(tmp_path / "encoder")
    index = Index((tmp_path / "index").rename(tmp_path / "moved"))
    np.testing.assert_allclose(index.encoder.encode([THREADS[1].title], "query")[0], index.vectors[2], atol=1e-3)
