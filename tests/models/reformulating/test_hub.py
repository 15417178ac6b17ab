"""Pushing and loading through the real clients, which read their settings at import and so run in subprocesses."""

import json
import re
import subprocess
import sys

import pytest

from tests.checkpoints import LONG, QUESTION, as_adapters, scores, with_critic
from tests.hub import TOKEN, LoopbackHub, Repo
from voicear_models import Reformulator
from voicear_text.errors import install_command

START = f"""
import json, os, sys
from transformers import AutoModel, AutoProcessor, AutoTokenizer, pipeline
TASK, ROW, TOKEN, folder = "answer-reformulation", dict(question={QUESTION!r}, answer={LONG!r}), {TOKEN!r}, sys.argv[1]

def by_auto_classes(name, **options):
    processor = AutoProcessor.from_pretrained(name, **options)
    return AutoModel.from_pretrained(name, **options)(**processor(**ROW)).scores[0, :, 0].tolist()

def scores(result):
    assert result["verdict"]
    return [unit["score"] for unit in result["units"]]
"""
PUSH = """
import voicear_models.auto
from voicear_models import Reformulator
reformulator = Reformulator.from_pretrained(folder, backend="torch")
assert reformulator.push_to_hub("whole").endswith("/tester/whole")
Reformulator.from_pretrained("tester/whole", backend="torch").push_to_hub("tester/again", commit_message="Copy")
AutoModel.from_pretrained("tester/whole").push_to_hub("tester/model")
pipeline(TASK, model="tester/model", backend="torch").push_to_hub("tester/pipeline")
for name in ("again", "model", "pipeline"):
    print(scores(Reformulator.from_pretrained(f"tester/{name}", backend="torch")(**ROW).to_dict()))
Reformulator.from_pretrained("lead").push_to_hub("tester/again")
"""
# Whatever loads first imports voicear, so each way gets a fork of its own.
TRUST = """
import multiprocessing, pytest
from transformers import PreTrainedModel
name = "tester/whole"

def uninstalled():
    sys.modules["voicear_models"] = None
    with pytest.raises(ImportError, match="pip install .  # in a clone"):
        AutoModel.from_pretrained(name, trust_remote_code=True)
    assert AutoTokenizer.from_pretrained(name, trust_remote_code=False).pad_token == "[PAD]"

def model_first():
    AutoModel.from_pretrained(name, trust_remote_code=True).save_pretrained(folder)
    assert [file for file in os.listdir(folder) if file.endswith(".py")] == ["modeling_voicear.py"]
    print(by_auto_classes(folder))

def processor_first():
    print(by_auto_classes(name, trust_remote_code=True))

def without_task():
    pipeline(model=name, trust_remote_code=True, backend="torch").save_pretrained(folder + "-pipeline")
    print(scores(pipeline(TASK, model=folder + "-pipeline", backend="torch")(ROW)))

def card():
    sys.stdout = sys.stderr
    exec(sys.argv[2])

assert "voicear_models" not in sys.modules
for way in (uninstalled, model_first, processor_first, without_task, card):
    (child := multiprocessing.get_context("fork").Process(target=way)).start()
    child.join()
    assert child.exitcode == 0, way
"""
PRIVATE = """
import pytest, voicear_models.auto
from huggingface_hub import constants, snapshot_download, upload_file
from voicear_models import Reformulator, SeqBertPlusModel

def by_pipeline(name, cache_dir, **options):
    return scores(pipeline(TASK, model=name, backend="torch", model_kwargs={"cache_dir": cache_dir}, **options)(ROW))

def by_reformulator(name, **options):
    return scores(Reformulator.from_pretrained(name, backend="torch", **options)(**ROW).to_dict())

ways = {f"{folder}-{way.__name__}": way for way in (by_auto_classes, by_pipeline, by_reformulator)}
for cache, way in ways.items():
    for refused in ({}, {"token": TOKEN, "local_files_only": True}):
        with pytest.raises(ValueError, match="cannot load the encoder tester/base"):
            way(folder, cache_dir=cache, **refused)
    print(way("tester/small", cache_dir=cache, token=TOKEN))
assert not os.path.exists(f"{constants.HF_HUB_CACHE}/models--tester--base/snapshots")

os.environ["HF_TOKEN"] = TOKEN
assert SeqBertPlusModel.from_encoder("tester/base").config.encoder_revision == sys.argv[2]
upload_file(path_or_fileobj=b"other weights", path_in_repo="model.safetensors", repo_id="tester/base")
for cache, way in ways.items():
    snapshot_download("tester/base", cache_dir=cache)
    print(way("tester/small", cache_dir=cache, local_files_only=True))
"""


@pytest.fixture(scope="module")
def checkpoint(tmp_path_factory, tiny_encoder):
    return with_critic(tmp_path_factory.mktemp("checkpoint"), tiny_encoder)


@pytest.fixture(scope="module")
def expected(checkpoint):
    return pytest.approx(scores(Reformulator.from_pretrained(checkpoint, backend="torch")(QUESTION, LONG)), abs=1e-5)


def printed(program, env, *arguments):
    run = subprocess.run([sys.executable, "-c", START + program, *arguments], env=env, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    return list(map(json.loads, run.stdout.splitlines()))


def private_repository(hub, name, folder):
    files = {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}
    return hub.repos.setdefault(("models", name), Repo(name, True, files))


def test_every_push_is_whole_and_loads_where_voicear_is_not_imported(checkpoint, expected, tmp_path):
    hub = LoopbackHub(tmp_path / "cache")
    with hub as env:
        assert printed(PUSH, env, checkpoint) == [expected] * 3
        cards = {name: repository.files["README.md"].decode() for (_, name), repository in hub.repos.items()}
        example = "\n".join(re.findall(r"```python\n(.*?)```", cards["tester/whole"], re.DOTALL))
        assert "pipeline(model=checkpoint" in example
        assert printed(TRUST, env, tmp_path / "saved", example) == [expected] * 3
    for name, card in cards.items():
        assert re.findall(r'^checkpoint = "(.*)"', card, re.MULTILINE) == [name]
        assert install_command() in card
    assert (hub.repos["models", "tester/whole"].private, hub.repos["models", "tester/whole"].commits) == (True, 1)
    assert not any(name.startswith("critic/") for name in hub.repos["models", "tester/again"].files)


def test_hub_options_reach_the_base_encoder_at_its_pinned_commit(checkpoint, expected, tiny_encoder, tmp_path):
    hub, small = LoopbackHub(tmp_path / "cache"), as_adapters(checkpoint, tmp_path / "small")
    commit = private_repository(hub, "tester/base", tiny_encoder).sha
    for config in small.rglob("config.json"):
        base = {"encoder_name": "tester/base", "encoder_revision": commit}
        config.write_text(json.dumps(json.loads(config.read_text()) | base))
    private_repository(hub, "tester/small", small)
    with hub as env:
        del env["HF_TOKEN"]
        assert printed(PRIVATE, env, small, commit) == [expected] * 6
