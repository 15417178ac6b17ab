"""`voicear push`, with the real clients, against the loopback Hub."""

import subprocess
import sys

import pytest
from huggingface_hub import ModelCard

from tests.dumps import GARDEN, question, write_dump
from tests.hub import LoopbackHub, Repo
from voicear_datasets.corpora.build import build
from voicear_datasets.corpora.repository import Repository
from voicear_datasets.corpora.settings import BuildSettings
from voicear_datasets.publishing import push
from voicear_text.errors import VoicearError
from voicear_trainers.cards import write_card

QQ = BuildSettings(("qq",), lexical=False)
SENT = {"config.json": b'{"model_type": "bert"}', "model.safetensors": b"weights", "head/config.json": b"{}"}

LOAD = """
import datasets
datasets.config.USE_PARQUET_EXPORT = False
for streaming in (False, True):
    rows = datasets.load_dataset("voicear/stackexchange-qa", "garden", split="train", streaming=streaming)
    print(next(iter(rows))["answer_id"], sum(1 for _ in rows))

from voicear_datasets import load_ar
print(load_ar("voicear/stackexchange-ar", "test")[0]["id"])
row = {"question": "When?", "answer": "I love peas. Sow them in March.", "best": "Sow them in March."}
splits = {split: datasets.Dataset.from_list([row]) for split in ("train", "validation")}
datasets.DatasetDict(splits).push_to_hub("tester/labels")
print(load_ar("tester/labels", "validation")[0]["summary"] != [])
try:
    load_ar("voicear/absent", "test")
except ValueError as error:
    print(type(error).__name__)
"""


@pytest.fixture
def hub(tmp_path):
    hub = LoopbackHub(tmp_path / "cache")
    with hub as env:
        hub.run = lambda *arguments: subprocess.run(
            [sys.executable, *arguments], env=env, capture_output=True, text=True
        )
        hub.push = lambda *arguments: hub.run("-m", "voicear_cli", "push", *arguments)
        yield hub


@pytest.fixture
def checkpoint(tmp_path):
    for name, content in (SENT | {".env": b"key", "Thumbs.db": b"", "state/optimizer.bin": b"pickle"}).items():
        (tmp_path / "model" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "model" / name).write_bytes(content)
    return tmp_path / "model"


def test_corpora_are_private_and_load_back_by_name(tmp_path, hub):
    (tmp_path / "votes.csv").write_text("site,answer_id,best\ngarden,204,1\n")
    (report,) = build(GARDEN, tmp_path / "out", BuildSettings(lexical=False), votes=tmp_path / "votes.csv")
    (tmp_path / "out" / "stackexchange-qa" / "notes.txt").write_text("Not for the Hub.")
    pushed = hub.push(tmp_path / "out", "voicear")
    assert pushed.stdout.split() == [f"{hub.url}/datasets/voicear/stackexchange-{c}" for c in ("qq", "qa", "ar")]
    assert all(repo.private and "notes.txt" not in repo.files for repo in hub.repos.values())
    loaded = hub.run("-c", LOAD)
    pairs = f"201 {report.records['qa'].sizes['garden']['train']}"
    assert loaded.stdout.splitlines() == [pairs, pairs, "garden:204", "True", "VoicearError"], loaded.stderr


def test_a_second_push_replaces_a_site_but_never_hides_one(tmp_path, hub):
    folder = tmp_path / "out" / "stackexchange-qq"
    for title in ("Old?", "New?"):
        build(write_dump(tmp_path / "diy", [question(1, title)]), folder.parent, QQ)
        assert hub.push(folder).returncode == 0
    build(GARDEN, tmp_path / "other", QQ)
    assert "(diy)" in hub.push(tmp_path / "other").stderr
    assert set(hub.repos["datasets", "tester/stackexchange-qq"].files) == set(Repository(folder).files())


def test_a_failed_push_of_a_checkpoint_can_be_run_again(hub, checkpoint):
    hub.failing = {"commit"}
    failed = hub.push(checkpoint, "team/short", "--public")
    repo = hub.repos["models", "team/short"]
    assert (failed.returncode, repo.files, repo.private) == (1, {}, True)
    assert failed.stderr.splitlines()[-1].startswith("voicear: the push failed")
    hub.failing = set()
    assert hub.push(checkpoint, "team/short", "--public").returncode == 0
    assert repo.files == SENT
    assert not repo.private


def test_a_private_push_never_lands_in_a_public_repository(hub, checkpoint):
    hub.repos["models", "tester/model"] = repo = Repo("tester/model", private=False)
    assert "--public" in hub.push(checkpoint).stderr
    assert not repo.files


@pytest.mark.parametrize(
    ("name", "content"), [("README.md", "# Mine"), ("config.json", '{"password": "mine"}'), ("config.json", "oops")]
)
def test_other_folders_are_refused(tmp_path, monkeypatch, name, content):
    monkeypatch.setattr("voicear_io.hub.get_token", lambda: None)  # Whatever happens, send nothing.
    (tmp_path / name).write_text(content)
    with pytest.raises(VoicearError, match="neither"):
        push(tmp_path)


def card(folder, base_model=None):
    results = {"task": "ranking", "dataset": "my réponses.csv, team/more", "split": "test", "metrics": {"map": 0.5}}
    write_card(folder, name="mine", summary="", sections={}, base_model=base_model, **results)
    return ModelCard.load(folder / "README.md")


def test_the_hub_takes_our_card_and_its_refusal_of_another_is_one_line(hub, checkpoint):
    text = card(checkpoint).content
    assert hub.push(checkpoint).returncode == 0
    (checkpoint / "README.md").write_text(text.replace("type: my-", "type: my "), encoding="utf-8")
    (line,) = hub.push(checkpoint).stderr.splitlines()
    assert line.startswith("voicear: ") and "dataset.type" in line


@pytest.mark.parametrize(
    ("readme", "licence"),
    [("---\nlicense: cc-by-nc-4.0\n---\n", "cc-by-nc-4.0"), ("# Base", None), ("---\n[\n---\n", None), (None, None)],
)
def test_a_card_has_only_the_licence_that_its_base_model_states(tmp_path, checkpoint, readme, licence):
    if readme:
        (tmp_path / "README.md").write_text(readme)
    written = card(checkpoint, str(tmp_path))
    assert written.data.license == licence
    assert str(tmp_path.parent) not in written.content


def test_the_licence_of_a_base_model_on_the_hub_is_looked_up(hub):
    hub.repos["models", "team/base"] = Repo("team/base", False, {"README.md": b"---\nlicense: mit\n---\n"})
    program = "from voicear_trainers.cards import _licence_of as of; print(of('team/base'), of('team/absent'))"
    assert hub.run("-c", program).stdout == "{'license': 'mit'} {}\n"
