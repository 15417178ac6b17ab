import json
import shutil
from dataclasses import replace

import numpy as np
import pytest

from voicear_datasets.threads import Answer, Thread
from voicear_models.asking.index import Index
from voicear_models.asking.indexing import build_index
from voicear_models.retrieval.encoder import Encoder
from voicear_text.errors import VoicearError

THREADS = [
    Thread("home", n, f"How should I store {topic}?", f"<p>My {topic} spoils.</p>", answers=[Answer(9, "Keep it dry.")])
    for n, topic in enumerate(["bread", "paint", "rice"])
]


@pytest.fixture
def folder(tmp_path, tiny_encoder):
    build_index(THREADS, tmp_path / "index", str(tiny_encoder))
    return tmp_path / "index"


def test_a_newer_dump_encodes_only_what_changed(folder, tiny_encoder, tmp_path, monkeypatch):
    newer = [replace(THREADS[2], body="Weevils."), THREADS[0], Thread("home", 7, "Does glue dry?", "It is wet.")]
    build_index(newer, tmp_path / "fresh", str(tiny_encoder))
    asked, encode = [], Encoder.encode
    monkeypatch.setattr(Encoder, "encode", lambda self, texts, role: asked.extend(texts) or encode(self, texts, role))

    report = build_index(newer, folder)
    assert asked == ["Does glue dry?", "Weevils.", "It is wet."]
    assert report.unchanged == 1
    assert [thread.id for thread in Index(folder)] == [2, 0, 7]
    np.testing.assert_array_equal(Index(folder).search, Index(tmp_path / "fresh").search)


def test_adding_a_site_keeps_the_others_and_leaves_a_reader_undisturbed(folder):
    reader = Index(folder)
    report = build_index([Thread("shed", 0, "Does glue dry?")], folder)
    assert (report.threads, report.kept_sites) == ({"shed": 1, "home": 3}, ["home"])
    assert list(Index(folder))[1:] == list(reader)


def test_the_search_is_exact(folder):
    index = Index(folder)
    rows, similarities = index.nearest(index.search[1], 10)
    assert rows.tolist() == np.argsort(-index.search @ index.search[1]).tolist()
    np.testing.assert_allclose(similarities, index.search[rows] @ index.search[1], atol=1e-6)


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


@pytest.mark.parametrize("name", ["threads.jsonl", "search.npy", "encoder/model.onnx"])
@pytest.mark.parametrize("spoil", [lambda data: data[:-9], lambda data: bytes(len(data))])
def test_a_half_written_index_is_refused_and_can_be_built_again(folder, tiny_encoder, name, spoil):
    (folder / name).write_bytes(spoil((folder / name).read_bytes()))
    with pytest.raises(VoicearError, match="damaged"):
        list(Index(folder))
    build_index(THREADS, folder, str(tiny_encoder))
    assert len(list(Index(folder))) == 3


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
    np.testing.assert_allclose(index.encoder.encode([THREADS[1].title], "query")[0], index.fields[1, 0], atol=1e-3)
