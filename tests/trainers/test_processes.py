"""Training in real processes: two ranks, a kill, and a push."""

import json
import socket
import subprocess
import sys
import time

import pytest
import torch
from safetensors.torch import load_file

from tests.hub import LoopbackHub
from voicear_cli.main import main
from voicear_models import Reformulator

VOICEAR = [sys.executable, "-m", "voicear_cli"]
QUESTION, ANSWER = "How should I store tea?", "<p>Shops sell all kinds of tea.</p><p>Keep tea cool and dry.</p>"
RELOAD = f"""
import json, voicear_models.auto
from transformers import AutoModel, AutoProcessor, pipeline
from voicear_models import Reformulator
name, pair = "tester/ranks", dict(question={QUESTION!r}, answer={ANSWER!r})
print(json.dumps([
    AutoModel.from_pretrained(name)(**AutoProcessor.from_pretrained(name)(**pair)).scores[0, :, 0].tolist(),
    [unit["score"] for unit in pipeline("answer-reformulation", model=name, backend="torch")(pair)["units"]],
    [unit.score for unit in Reformulator.from_pretrained(name, backend="torch")(**pair).units],
]))
"""


@pytest.fixture(scope="module")
def training(tiny_encoder, labelled_file):
    """21 answers in batches of 5 leave one rank nothing in the last step; 7 validation answers split unevenly."""
    flags = "--features positional lexical --head-size 8 --encoder-lr 1e-3 --head-lr 1e-2 --batch-size 5 --grid {}"
    return ["train", "seqbert-plus", "--data", str(labelled_file), "--encoder", str(tiny_encoder), *flags.split()]


def weights(folder):
    # Softmax ignores a key's bias, so Adam moves it by rounding noise alone.
    return {name: tensor for name, tensor in load_file(folder / "model.safetensors").items() if "key.bias" not in name}


def test_two_ranks_equal_one_process_and_push_once(training, tmp_path, two_ranks):
    command = [*training, "--epochs", "2", "--head-dropout", "0", "--no-encoder-dropout"]
    assert main([*command, "--out", str(tmp_path / "one")]) == 0
    hub = LoopbackHub(tmp_path / "cache")
    with hub as env:
        ranks = [*two_ranks, *command, "--out", tmp_path / "two"]
        extra = ["--gradient-accumulation", "2", "--push-to-hub", "tester/ranks"]
        run = subprocess.run([*ranks, *extra], env=env, capture_output=True, text=True, timeout=600)
        assert run.returncode == 0, run.stderr
        reloaded = subprocess.run([sys.executable, "-c", RELOAD], env=env, stdout=subprocess.PIPE, check=True)

    torch.testing.assert_close(weights(tmp_path / "two"), weights(tmp_path / "one"), atol=2e-4, rtol=0)
    one, two = (json.loads((tmp_path / name / "training.json").read_text())["validation"] for name in ("one", "two"))
    assert two == pytest.approx(one)
    assert run.stdout.count(str(tmp_path / "two")) == 1

    repository = hub.repos["models", "tester/ranks"]
    assert (repository.commits, repository.private) == (1, True)
    assert run.stdout.splitlines()[-1] == f"{hub.url}/tester/ranks"
    assert b"model-index" in repository.files["README.md"]
    assert b'checkpoint = "tester/ranks"' in repository.files["README.md"]
    local = Reformulator.from_pretrained(tmp_path / "two", backend="torch")(QUESTION, ANSWER)
    assert json.loads(reloaded.stdout) == [pytest.approx([unit.score for unit in local.units])] * 3


def test_accelerate_launches_two_ranks_of_which_one_may_get_only_answers_of_one_unit(tmp_path):
    """Each rank gets one answer a step, so in some steps the CRF's transitions are used on one rank only."""
    answers = ["<p>I love peas.</p><p>Sow them in March.</p>"] * 5 + ["<p>Sow them in March.</p>"] * 3
    rows = [f"When do I sow row {n}?,{answer},Sow them in March.,train" for n, answer in enumerate(answers)]
    rows += [f"When do I sow bed {n}?,{answers[n]},Sow them in March.,validation" for n in (0, 7)]
    (tmp_path / "peas.csv").write_text("\n".join(["question,answer,best,split", *rows]))
    flags = "--features positional --head-size 4 --head-dropout 0 --batch-size 2 --epochs 2 --grid {}"
    command = ["train", "seqfeats", "--data", str(tmp_path / "peas.csv"), *flags.split(), "--out"]
    assert main([*command, str(tmp_path / "one")]) == 0

    with socket.create_server(("127.0.0.1", 0)) as probe:
        address = f"--main_process_ip 127.0.0.1 --main_process_port {probe.getsockname()[1]}"
    launcher = f"-m accelerate.commands.launch --multi_gpu --num_processes 2 {address} -m voicear_cli"
    settings = ["ACCELERATE_USE_CPU=true", f"GLOO_SOCKET_IFNAME={socket.if_indextoname(1)}"]
    ranks = ["env", *settings, sys.executable, *launcher.split(), *command, tmp_path / "two"]
    run = subprocess.run(ranks, capture_output=True, text=True, timeout=600)
    assert run.returncode == 0, run.stderr
    assert run.stderr.count("in 2 processes") == 1
    torch.testing.assert_close(weights(tmp_path / "two"), weights(tmp_path / "one"), atol=2e-4, rtol=0)


def test_a_run_killed_in_mid_epoch_resumes_exactly_and_a_failed_push_loses_nothing(training, tmp_path):
    command = [*training, "--epochs", "8", "--batch-size", "1", "--save-steps", "4", "--eval-steps", "100"]
    assert main([*command, "--out", str(tmp_path / "whole")]) == 0

    broken = [*VOICEAR, *command, "--out", tmp_path / "broken"]
    with subprocess.Popen(broken, stderr=subprocess.DEVNULL) as process:
        while not list(tmp_path.glob("broken.partial-*/trial-1.safetensors")) and process.poll() is None:
            time.sleep(0.005)
        process.kill()
    assert not (tmp_path / "broken").exists()

    hub = LoopbackHub(tmp_path / "cache")
    hub.failing = {"commit"}
    with hub as env:
        resumed = subprocess.run([*broken, "--push-to-hub", "tester/late"], env=env, capture_output=True, text=True)
        assert resumed.returncode == 1
        assert " 0/168" not in resumed.stderr
        assert "run again" in resumed.stderr.splitlines()[-1]
        hub.failing = set()
        subprocess.run([*VOICEAR, "push", tmp_path / "broken", "tester/late"], env=env, check=True)

    torch.testing.assert_close(weights(tmp_path / "broken"), weights(tmp_path / "whole"), atol=1e-6, rtol=0)
    assert set(hub.repos["models", "tester/late"].files) == {path.name for path in (tmp_path / "broken").iterdir()}
