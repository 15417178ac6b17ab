import re
import signal
import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.cli.serving import JSON, call, serving
from voicear_cli.main import main
from voicear_cli.service.app import PAGE, create_app
from voicear_cli.service.limits import Limits
from voicear_models import Reformulator

REQUEST = {"question": "How long should tea steep?", "answer": "<p>I love it.</p><p>Tea should steep 3-4 minutes.</p>"}
JACCARD = Reformulator.from_pretrained("jaccard")


@pytest.fixture(scope="module")
def url():
    with serving(create_app(JACCARD, limits=Limits(20_000, body_seconds=1, hosts=("Voice.lan",)))) as url:
        yield url


def test_eight_clients_get_what_python_gives(url):
    requests = [REQUEST | {"max_words": 1 + n % 12, "single": n % 5 == 0} for n in range(80)]
    with ThreadPoolExecutor(8) as clients:
        results = list(clients.map(lambda request: call(url, "/reformulate", request)[2], requests))
    assert results == [JACCARD(**request).to_dict() for request in requests]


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
        ("/audio", {"text": "a" * 2001}, JSON, 422, "2000"),
        ("/health", None, {"Host": "rebound.example"}, 400, "--allow-host"),
        ("/", None, {"Host": "127.0.0.1.rebound.example:8000"}, 400, "--allow-host"),
    ],
)
def test_a_refusal_names_its_cause(url, path, body, headers, status, cause):
    found, _, content = call(url, path, body, headers)
    assert found == status and cause in content["detail"]
    assert call(url, "/reformulate", REQUEST)[0] == 200


@pytest.mark.parametrize("host", ["localhost:8000", "[::1]:8000", "voice.LAN"])
def test_known_hosts_are_served(url, host):
    assert call(url, "/health", headers={"Host": host})[2]["status"] == "ok"


def test_a_full_queue_refuses_and_health_still_answers():
    entered, release = threading.Event(), threading.Event()

    def held(**request):
        entered.set()
        release.wait(60)
        return JACCARD(**request)

    with serving(create_app(held, limits=Limits(max_queue=1))) as url, ThreadPoolExecutor(1) as client:
        first = client.submit(call, url, "/reformulate", REQUEST)
        entered.wait(60)
        status, headers, _ = call(url, "/reformulate", REQUEST)
        health = call(url, "/health")[0]
        release.set()
        assert (status, headers["Retry-After"], health, first.result()[0]) == (503, "1", 200, 200)
        assert call(url, "/reformulate", REQUEST)[0] == 200


def test_audio_without_its_extra_names_the_install_command(url, monkeypatch):
    monkeypatch.setitem(sys.modules, "piper", None)
    status, _, content = call(url, "/audio", {"text": "Hello."})
    assert status == 501 and "voicear[audio]" in content["detail"]


def test_pages_name_no_other_host_and_carry_a_policy(url):
    for path in ("/", "/docs", *(f"/static/{file.name}" for file in PAGE.iterdir())):
        status, headers, content = call(url, path)
        assert status == 200 and "default-src 'none'" in headers["Content-Security-Policy"]
        assert not re.search(rb"""<(script|link|img)[^>]*=["'](https?:)?//|@import|url\(""", content)
    assert set(call(url, "/openapi.json")[2]["paths"]) == {"/reformulate", "/ask", "/audio", "/health"}


def test_the_command_listens_on_loopback_and_stops_quietly():
    command = [sys.executable, "-m", "voicear_cli", "serve", "--model", "jaccard", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            url = re.search(r"http://127\.0\.0\.1:\d+", process.stderr.readline())[0]
            assert call(url, "/reformulate", REQUEST)[2] == JACCARD(**REQUEST).to_dict()
        finally:
            process.send_signal(signal.SIGTERM)
        assert process.stderr.read() == ""


def test_a_busy_port_gets_one_line(capsys):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        assert main(["serve", "--port", str(busy.getsockname()[1])]) == 1
    assert "--port" in capsys.readouterr().err
