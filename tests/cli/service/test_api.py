import base64
import json
import re
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from tests.cli.service.home import ABSENT, JACCARD, REQUEST, SURE
from tests.cli.serving import JSON, call, serving
from voicear_cli.main import main
from voicear_cli.service.app import PAGE, create_app
from voicear_cli.service.assistant import Assistant
from voicear_cli.service.limits import Limits


@pytest.fixture(scope="module")
def bare_url():
    """No index, and tight limits."""
    with serving(create_app(Assistant(JACCARD, limits=Limits(20_000, body_seconds=1, hosts=("Voice.lan",))))) as url:
        yield url


def as_json(result):
    linked = {"license_url": result.license_url} if hasattr(result, "license_url") else {}
    return json.loads(json.dumps(result.to_dict())) | linked


def test_asking_gives_what_python_gives(url, answerer, near):
    conversation, history = answerer.conversation(), []
    for question in (SURE, ABSENT, near):
        assert call(url, "/ask", {"question": question})[2] == as_json(answerer(question))
    for said in (near, "yes", "who said that", "tell me more"):
        assert call(url, "/ask", {"question": said, "history": history})[2] == as_json(conversation(said))
        history.append(said)


def test_eight_clients_get_what_python_gives(url):
    requests = [REQUEST | {"max_words": 1 + n % 12, "single": n % 5 == 0} for n in range(80)]
    with ThreadPoolExecutor(8) as clients:
        results = list(clients.map(lambda request: call(url, "/reformulate", request)[2], requests))
    assert results == [as_json(JACCARD(**request)) for request in requests]


@pytest.mark.parametrize(
    ("path", "body", "headers", "status", "cause"),
    [
        ("/reformulate", {"question": "Why?"}, JSON, 422, "answer"),
        ("/reformulate", REQUEST | {"question": " "}, JSON, 422, "question is empty"),
        ("/reformulate", REQUEST | {"max_words": 0}, JSON, 422, "max_words"),
        ("/reformulate", REQUEST | {"maxwords": 9}, JSON, 422, "maxwords"),
        ("/reformulate", REQUEST | {"answer": "\ud83d"}, JSON, 422, "answer"),
        ("/reformulate", REQUEST | {"\ud83d": 1}, JSON, 422, "unicode"),
        ("/reformulate", "{oops", JSON, 422, "JSON"),
        pytest.param("/reformulate", "[" * 15_000, JSON, 400, "body", id="deep"),
        ("/reformulate", REQUEST, {"Content-Type": "text/plain"}, 415, "application/json"),
        ("/reformulate", REQUEST, {}, 415, "application/json"),
        ("/reformulate", "", JSON | {"Content-Length": "20001"}, 413, "20,000"),
        pytest.param("/reformulate", [b" " * 7000] * 3, JSON, 413, "20,000", id="chunked"),
        ("/reformulate", "{", JSON | {"Content-Length": "99"}, 408, "too long"),
        ("/ask", {"question": "Why?"}, JSON, 404, "--index"),
        ("/audio", {"text": "a" * 2001}, JSON, 422, "text has 2,001 characters; the limit is 2,000"),
        ("/health", None, {"Host": "rebound.example"}, 400, "--allow-host"),
        ("/", None, {"Host": "127.0.0.1.rebound.example:8000"}, 400, "--allow-host"),
    ],
)
def test_a_refusal_names_its_cause(bare_url, path, body, headers, status, cause):
    found, _, content = call(bare_url, path, body, headers)
    assert found == status and cause in content["detail"]
    assert call(bare_url, "/reformulate", REQUEST)[0] == 200


@pytest.mark.parametrize("host", ["localhost:8000", "[::1]:8000", "voice.LAN"])
def test_known_hosts_are_served(bare_url, host):
    assert call(bare_url, "/health", headers={"Host": host})[2]["status"] == "ok"


def test_a_key_guards_every_route():
    app = create_app(Assistant(JACCARD, limits=Limits(api_key="sésame")))
    wrong = ["", "Bearer", "Bearer sesame", "Basic !", f"Basic {base64.b64encode('sésame:'.encode()).decode()}"]
    with serving(app) as url:
        paths = [*app.openapi()["paths"], "/", "/docs", "/openapi.json", "/mcp", "/static/page.js"]
        for path in paths:
            assert {call(url, path, body)[0] for body in (None, REQUEST)} == {401}
        assert {call(url, "/health", headers={"Authorization": value})[0] for value in wrong} == {401}
        for value in ("Bearer sésame".encode(), b"Basic " + base64.b64encode("anyone:sésame".encode())):
            assert call(url, "/reformulate", REQUEST, JSON | {"Authorization": value})[0] == 200


def test_audio_skips_control_characters(url):
    status, _, content = call(url, "/audio", {"text": "Yes.\0 No."})
    assert status == 200 and content.startswith(b"RIFF")


def test_audio_without_its_extra_names_the_install_command(bare_url, monkeypatch):
    monkeypatch.setitem(sys.modules, "piper", None)
    status, _, content = call(bare_url, "/audio", {"text": "Hello."})
    assert status == 501 and ".[audio]" in content["detail"]


def test_pages_name_no_other_host_and_carry_a_policy(url):
    for path in ("/", "/docs", *(f"/static/{file.name}" for file in PAGE.iterdir())):
        status, headers, content = call(url, path)
        assert status == 200 and "default-src 'none'" in headers["Content-Security-Policy"]
        assert not re.search(rb"""<(script|link|img)[^>]*=["'](https?:)?//|@import|url\(""", content)


def test_the_reference_has_a_working_example_for_each_route(url):
    api = call(url, "/openapi.json")[2]
    for path in ("/reformulate", "/ask", "/v1/chat/completions"):
        name = api["paths"][path]["post"]["requestBody"]["content"]["application/json"]["schema"]["$ref"].split("/")[-1]
        assert call(url, path, api["components"]["schemas"][name]["examples"][0])[0] == 200


@contextmanager
def command(*options):
    """Gives the address, and the lines before it. The command must stop quietly."""
    arguments = [sys.executable, "-m", "voicear_cli", "serve", "--model", "jaccard", "--port", "0", *options]
    with subprocess.Popen(arguments, stderr=subprocess.PIPE, text=True) as process:
        try:
            before = ""
            while not (url := re.search(r"http://127\.0\.0\.1:\d+", line := process.stderr.readline())):
                assert line, before
                before += line
            yield url[0], before
        finally:
            process.send_signal(signal.SIGTERM)
        assert process.stderr.read() == ""


def test_the_command_listens_on_loopback():
    with command() as (url, before):
        assert call(url, "/reformulate", REQUEST)[2] == as_json(JACCARD(**REQUEST))
        assert not before


def test_the_command_takes_its_key_from_the_environment_and_says_that_wyoming_has_none(index, monkeypatch):
    monkeypatch.setenv("VOICEAR_API_KEY", "sesame")
    with command("--index", index, "--wyoming-port", "0", "--device", "cpu") as (url, before):
        assert "has no password" in before and "tcp://127.0.0.1:" in before
        assert call(url, "/ask", {"question": SURE})[0] == 401
        assert call(url, "/ask", {"question": SURE}, JSON | {"Authorization": "Bearer sesame"})[2]["text"]


def test_a_busy_port_gets_one_line(capsys):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        assert main(["serve", "--port", str(busy.getsockname()[1])]) == 1
    assert "--port" in capsys.readouterr().err
