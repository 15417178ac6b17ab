"""Wyoming's own client, used as Home Assistant uses it: a new connection for each event."""

import asyncio
import socket
import threading
from contextlib import contextmanager, suppress

import pytest
from wyoming.asr import Transcript
from wyoming.client import AsyncTcpClient
from wyoming.event import Event
from wyoming.handle import Handled, NotHandled
from wyoming.info import Describe, Info

from tests.cli.service.home import ABSENT, JACCARD, SURE, until
from tests.cli.serving import serving
from voicear_cli.main import main
from voicear_cli.service.app import create_app
from voicear_cli.service.assistant import Assistant
from voicear_cli.service.limits import Limits
from voicear_cli.service.server import listen
from voicear_models.asking.conversation import Conversation


@contextmanager
def wyoming(assistant):
    with listen("127.0.0.1", 0) as listener:
        address = listener.getsockname()
        with serving(create_app(assistant, listener)):
            yield address


@pytest.fixture(scope="module")
def address(answerer):
    with wyoming(Assistant(JACCARD, answerer, limits=Limits(max_body_bytes=1_000))) as address:
        yield address


def exchange(address, *events):
    async def talk():
        async with AsyncTcpClient(*address) as client:
            for event in events:
                await client.write_event(event)
                response = await client.read_event()
        return response

    return asyncio.run(talk())


def say(address, text, conversation):
    event = exchange(address, Transcript(text, context={"conversation_id": conversation}, language="en").event())
    assert Handled.is_type(event.type)
    return Handled.from_event(event)


def test_it_describes_an_installed_english_handler(address):
    (program,) = Info.from_event(exchange(address, Describe().event())).handle
    assert program.installed and [(model.installed, model.languages) for model in program.models] == [(True, ["en"])]


def test_each_conversation_id_has_its_own_turns(address, answerer, near):
    conversations = {"kitchen": answerer.conversation(), "hall": answerer.conversation()}
    for name, text in [("kitchen", near), ("hall", ABSENT), ("hall", "yes"), ("kitchen", "yes")]:
        expected, handled = conversations[name](text), say(address, text, name)
        assert (handled.text, handled.continue_conversation) == (expected.speech, bool(expected.offer))
    assert "Three minutes" in handled.text


def test_without_an_id_the_connection_is_the_conversation(address):
    assert "Ada" in exchange(address, Transcript(SURE).event(), Transcript("who said that").event()).data["text"]
    assert "Ada" not in exchange(address, Transcript("who said that").event()).data["text"]


@pytest.mark.parametrize("data", [{"text": " "}, {"text": 5}, {}, {"text": "Why?", "context": []}])
def test_a_bad_transcript_is_not_handled(address, data):
    assert NotHandled.is_type(exchange(address, Event("transcript", data)).type)


@pytest.mark.parametrize(
    "sent", [b"POST / HTTP/1.1\r\n", b"[]\n", b"{}\n", b'{"type": "transcript", "data_length": 1001}\n']
)
def test_what_is_no_event_or_too_large_closes_the_connection(address, sent, caplog):
    with socket.create_connection(address, timeout=20) as connection:
        connection.sendall(sent)
        assert connection.recv(1) == b""
    assert "Three minutes" in say(address, SURE, "next").text and not caplog.records


def test_connections_are_limited_and_a_transcript_whose_client_left_is_not_run(answerer, monkeypatch):
    heard, release = [], threading.Event()
    monkeypatch.setattr(Conversation, "__call__", lambda _, said: heard.append(said) or release.wait(60))
    assistant = Assistant(JACCARD, answerer, limits=Limits(max_queue=3))
    lane = assistant.lanes.for_size(0)
    with wyoming(assistant) as address:
        clients = []
        for _ in range(3):
            clients.append(socket.create_connection(address))
            clients[-1].sendall(b'{"type": "transcript", "data": {"text": "%s"}}\n' % SURE.encode())
            until(lambda: lane.jobs == len(clients))
        with socket.create_connection(address, timeout=20) as fourth, suppress(ConnectionResetError):
            assert fourth.recv(1) == b""
        until(lambda: len(heard) == 2)
        for client in clients:
            client.close()
        until(lambda: lane.jobs == 0)
        release.set()
    assert len(heard) == 2


def test_it_needs_an_index(capsys):
    assert main(["serve", "--wyoming-port", "0"]) == 1
    assert "--index" in capsys.readouterr().err
