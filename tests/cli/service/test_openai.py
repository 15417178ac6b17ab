"""OpenAI's own client against the service."""

import base64
import io
import json
import wave

import numpy as np
import openai
import pytest

from tests.cli.service.home import ABSENT, JACCARD, SURE, TEA
from tests.cli.serving import call, serving
from voicear_cli.service.app import create_app
from voicear_cli.service.assistant import Assistant
from voicear_cli.service.limits import Limits
from voicear_cli.service.protocols.openai_chat import GREETING

SPEECH = {"model": "gpt-4o-mini-tts", "voice": "alloy", "input": "Keep the flour dry and cool."}


def connect(url, key="none"):
    return openai.OpenAI(base_url=f"{url}/v1", api_key=key, max_retries=0, _strict_response_validation=True)


@pytest.fixture
def client(url):
    with connect(url) as client:
        yield client


def user(content):
    return {"role": "user", "content": content}


def test_one_model_is_listed(client):
    assert [model.id for model in client.models.list()] == [client.models.retrieve("voicear").id] == ["voicear"]


@pytest.mark.parametrize("stream", [False, True])
def test_a_chat_is_the_conversation_that_python_holds(client, answerer, stream, near):
    conversation, messages = answerer.conversation(), [{"role": "system", "content": "You are a pirate."}]
    for said in (near, "yes", "who said that", ABSENT):
        messages.append(user([{"type": "text", "text": said}] if stream else said))
        request = {"model": "gpt-4o", "messages": messages, "temperature": 0.7}
        if stream:
            with client.chat.completions.stream(**request, stream_options={"include_usage": True}) as chunks:
                completion = chunks.get_final_completion()
        else:
            completion = client.chat.completions.create(**request)
        (choice,) = completion.choices
        assert (choice.message.content, choice.finish_reason) == (conversation(said).speech, "stop")
        assert completion.usage.total_tokens == 0
        messages.append({"role": "assistant", "content": choice.message.content})


def test_the_credit_comes_beside_the_spoken_content(client):
    completion = client.chat.completions.create(model="voicear", messages=[user(SURE)])
    message = completion.choices[0].message
    assert message.annotations[0].url_citation.url == TEA.url and "http" not in message.content
    assert (completion.voicear["author"], completion.voicear["license"]) == (TEA.author, TEA.license)


def test_an_agent_that_speaks_first_gets_a_greeting(client):
    completion = client.chat.completions.create(model="x", messages=[{"role": "developer", "content": "Say hello."}])
    assert completion.choices[0].message.content == GREETING


def test_a_refused_turn_names_its_cause_and_does_not_spoil_the_chat(client):
    messages = [user("a" * 30_001)]
    with pytest.raises(openai.BadRequestError) as refusal:
        client.chat.completions.create(model="x", messages=messages, stream=True)
    assert "the limit is 30,000" in refusal.value.body["message"]
    completion = client.chat.completions.create(model="x", messages=[*messages, user(SURE)])
    assert "Three minutes" in completion.choices[0].message.content


def test_a_wrong_key_and_a_missing_index_are_the_errors_that_the_client_knows():
    with serving(create_app(Assistant(JACCARD, limits=Limits(api_key="sesame")))) as url:
        with connect(url) as client, pytest.raises(openai.AuthenticationError):
            client.models.list()
        with connect(url, "sesame") as client, pytest.raises(openai.NotFoundError, match="--index"):
            client.chat.completions.create(model="x", messages=[user(SURE)])


def test_pcm_is_at_the_rate_that_clients_assume_and_follows_the_speed(client, monkeypatch):
    monkeypatch.setattr("piper.PiperVoice.phoneme_ids_to_audio", lambda *_: np.ones(22_050, np.float32))
    assert len(client.audio.speech.create(**SPEECH, response_format="pcm").content) == 2 * 24_000
    monkeypatch.undo()
    slow, quick = (client.audio.speech.create(**SPEECH, response_format="pcm", speed=s).content for s in (0.5, 2))
    assert len(slow) > 2 * len(quick)


def test_wav_holds_speech(client):
    with wave.open(io.BytesIO(client.audio.speech.create(**SPEECH, response_format="wav").content)) as file:
        assert (file.getnchannels(), file.getsampwidth(), file.getframerate()) == (1, 2, 24_000)
        samples = np.frombuffer(file.readframes(10 * 24_000), np.int16)
    assert 1 < len(samples) / 24_000 < 4 and samples.std() > 500


def test_the_default_format_is_mp3_and_others_are_refused_by_name(client):
    response = client.audio.speech.create(**SPEECH)
    assert response.response.headers["content-type"] == "audio/mpeg"
    assert response.content[:2] == b"\xff\xf3" and 1 < len(response.content) / 8_000 < 4
    assert client.audio.speech.create(**SPEECH | {"input": " "}).response.status_code == 200
    with pytest.raises(openai.BadRequestError, match="pcm"):
        client.audio.speech.create(**SPEECH, response_format="aac")


def test_speech_comes_a_sentence_at_a_time(client):
    request = SPEECH | {"input": "Stop. Wait. Go on.", "response_format": "pcm", "stream_format": "sse"}
    with client.audio.speech.with_streaming_response.create(**request) as response:
        *deltas, done = (json.loads(line[6:]) for line in response.iter_lines() if line.startswith("data: {"))
    assert [len(base64.b64decode(delta["audio"])) > 5_000 for delta in deltas] == [True] * 3
    assert done["type"] == "speech.audio.done"


def test_a_voice_that_cannot_be_loaded_is_the_services_fault():
    with serving(create_app(Assistant(JACCARD, voice="alice"))) as url:
        status, _, content = call(url, "/v1/audio/speech", SPEECH)
    assert status == 502 and "alice" in content["error"]["message"]
