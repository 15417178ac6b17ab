"""Who waits for whom, and what is never run."""

import asyncio
import http.client
import json
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from urllib.parse import urlsplit

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.cli.service.home import ABSENT, JACCARD, REQUEST, SURE, Held, until
from tests.cli.serving import JSON, call, serving
from voicear_cli.service.app import create_app
from voicear_cli.service.assistant import REPLAYED_TURNS, Assistant
from voicear_cli.service.lanes import Lane
from voicear_cli.service.limits import Limits
from voicear_models.asking.conversation import Conversation

HUGE = {"question": "Huge?", "answer": "Tea is good for you. " * 1_500}


def test_huge_answers_hold_up_no_smaller_one_and_leave_room_in_the_queue():
    model = Held("Huge?")
    assistant = Assistant(model, limits=Limits(max_queue=12))
    with serving(create_app(assistant)) as url, ThreadPoolExecutor(3) as clients:
        huge = [clients.submit(call, url, "/reformulate", HUGE) for _ in range(3)]
        until(lambda: assistant.lanes.for_size(len(HUGE["answer"])).jobs == 3)
        requests = [REQUEST, REQUEST | {"answer": "Tea is hot. " * 500}, HUGE]
        statuses = [call(url, "/reformulate", request)[0] for request in requests]
        still_waiting = not any(future.done() for future in huge)
        model.release.set()
        assert statuses == [200, 200, 503] and still_waiting
        assert [future.result()[0] for future in huge] == [200] * 3


def test_a_full_queue_refuses_and_health_still_answers():
    model = Held(REQUEST["question"])
    with serving(create_app(Assistant(model, limits=Limits(max_queue=1)))) as url, ThreadPoolExecutor(1) as client:
        first = client.submit(call, url, "/reformulate", REQUEST)
        until(lambda: model.questions)
        status, headers, _ = call(url, "/reformulate", REQUEST)
        health = call(url, "/health")[0]
        model.release.set()
        assert (status, headers["Retry-After"], health, first.result()[0]) == (503, "1", 200, 200)
        assert call(url, "/reformulate", REQUEST)[0] == 200


@pytest.mark.parametrize("path", ["/reformulate", "/mcp"])
def test_a_request_whose_client_has_left_is_not_run(path, caplog):
    body = HUGE | {"question": "Abandoned?"}
    if path == "/mcp":
        body = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "reformulate", "arguments": body}}
    model = Held("Huge?")
    assistant = Assistant(model)
    lane = assistant.lanes.for_size(len(HUGE["answer"]))
    with serving(create_app(assistant)) as url, ThreadPoolExecutor(1) as client:
        client.submit(call, url, "/reformulate", HUGE)
        until(lambda: model.questions)
        with closing(http.client.HTTPConnection(urlsplit(url).netloc)) as leaver:
            leaver.request("POST", path, json.dumps(body), JSON | {"Accept": "application/json"})
            until(lambda: lane.jobs == 2)
        until(lambda: lane.jobs == 1)
        model.release.set()
        assert call(url, "/reformulate", HUGE | {"question": "Next?"})[0] == 200
    assert model.questions == ["Huge?", "Next?"]
    assert not caplog.records


def test_the_job_that_is_due_first_runs_first():
    lane, release, order = Lane(threads=1, room=9), threading.Event(), []

    async def run_all():
        jobs = [lane.run(release.wait, due=1), *(lane.run(partial(order.append, due), due) for due in (9, 3, 5))]
        running = asyncio.gather(*jobs)
        await asyncio.sleep(0)
        release.set()
        await running

    asyncio.run(run_all())
    assert order == [3, 5, 9]


def test_a_chat_is_not_replayed_at_each_turn_and_a_new_one_only_so_far(answerer, monkeypatch):
    heard, reply = [], Conversation.__call__
    monkeypatch.setattr(Conversation, "__call__", lambda self, said: heard.append(said) or reply(self, said))
    assistant, turns = Assistant(JACCARD, answerer), [SURE, "tell me more", "who said that", ABSENT]
    for turn, said in enumerate(turns):
        asyncio.run(assistant.chat(turns[:turn], said))
    assert heard == turns
    asyncio.run(assistant.chat(["say that again"] * 500, SURE))
    assert len(heard) == len(turns) + REPLAYED_TURNS + 1


@settings(max_examples=12, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([SURE, None, "yes", "no", "say that again", "tell me more"]), min_size=1, max_size=4))
def test_chats_that_share_a_beginning_get_the_replies_of_a_fresh_conversation(assistant, answerer, near, turns):
    conversation, utterances = answerer.conversation(), [said or near for said in turns]
    for turn, said in enumerate(utterances):
        asyncio.run(assistant.chat(utterances[:turn], ABSENT))
        assert asyncio.run(assistant.chat(utterances[:turn], said)) == conversation(said)
