import io
import json
import os
import pty
import wave

import pytest

from tests.cli.service.home import ABSENT, SURE, TEA
from voicear_cli.main import main


@pytest.fixture
def chat(index, monkeypatch, capsys):
    def run(source, *options):
        with io.FileIO(source) as stdin:
            monkeypatch.setattr("sys.stdin", stdin)
            assert main(["chat", "--index", str(index), "--model", "jaccard", *options]) == 0
        return capsys.readouterr()

    return run


def test_each_line_gets_one_reply_and_a_mistake_does_not_end_the_chat(chat, answerer, tmp_path, near):
    lines = [near, "yes", "who said that", ABSENT]
    (tmp_path / "lines").write_text("\n".join([*lines[:2], "", "a" * 30_001, *lines[2:]]))
    out, err = chat(tmp_path / "lines")
    assert out.splitlines() == [reply.speech for reply in map(answerer.conversation(), lines)]
    assert TEA.url in err and "the limit is 30,000" in err and ">" not in err


def test_a_terminal_is_told_what_it_can_ask(chat):
    keyboard, terminal = pty.openpty()
    os.write(keyboard, f"{SURE}\n\x04".encode())
    out, err = chat(terminal, "--json")
    os.close(keyboard)
    assert json.loads(out)["author"] == TEA.author
    assert "home (" in err and err.count("\n> ") >= 1


def test_the_audio_of_an_offer_is_the_offer(index, near, tmp_path):
    main(["ask", near, "--index", str(index), "--model", "jaccard", "--audio", str(tmp_path / "reply.wav")])
    with wave.open(str(tmp_path / "reply.wav")) as file:
        assert file.getnframes() > file.getframerate()
