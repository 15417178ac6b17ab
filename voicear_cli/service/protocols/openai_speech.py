"""OpenAI's /v1/audio/speech, sent a sentence at a time. Any voice and model name means the service's one voice."""

import base64
import uuid
from collections.abc import AsyncIterator
from typing import Literal

import numpy as np
from fastapi import APIRouter
from fastapi.responses import StreamingResponse
from pydantic import BaseModel, Field

from voicear_cli.service.assistant import Assistant
from voicear_cli.service.protocols import events
from voicear_models.voice import wav_file
from voicear_text.errors import needs_extra

RATE = 24_000  # Raw samples carry no rate, and clients assume OpenAI's.
MP3_KILOBITS = 64
MEDIA_TYPES = {"mp3": "audio/mpeg", "wav": "audio/wav", "pcm": "audio/pcm"}
UNKNOWN_LENGTH = b"\xff\xff\xff\xff"

Sounds = AsyncIterator[bytes]


class SpeechRequest(BaseModel):
    input: str = Field(min_length=1, max_length=4_096, examples=["Prune roses in late winter."])
    response_format: Literal["mp3", "wav", "pcm"] = Field("mp3", description="Each is mono at 24 kHz.")
    speed: float = Field(1.0, ge=0.25, le=4)
    stream_format: Literal["audio", "sse"] = "audio"


def router(assistant: Assistant) -> APIRouter:
    routes = APIRouter()

    @routes.post("/audio/speech", response_class=StreamingResponse)
    async def speech(request: SpeechRequest) -> StreamingResponse:
        """Read a text aloud. The first sentence is sent while the next is being made."""
        sounds = _resampled(*await assistant.speak(request.input, request.speed))
        if request.response_format != "pcm":
            sounds = _mp3(sounds) if request.response_format == "mp3" else _wav(sounds)
        sounds = await _started(sounds)
        headers = {"X-Request-Id": uuid.uuid4().hex}  # LiveKit warns at each sentence that lacks one.
        if request.stream_format == "sse":
            return StreamingResponse(_events(sounds), headers=headers, media_type=events.MEDIA_TYPE)
        return StreamingResponse(sounds, headers=headers, media_type=MEDIA_TYPES[request.response_format])

    return routes


async def _started(sounds: Sounds) -> Sounds:
    """Make the first piece before the status is sent, while a failure can still be told."""
    first = await anext(sounds, b"")

    async def whole() -> Sounds:
        yield first
        async for sound in sounds:
            yield sound

    return whole()


async def _resampled(sounds: Sounds, rate: int) -> Sounds:
    with needs_extra("audio"):
        import soxr

    async for sound in sounds:
        yield soxr.resample(np.frombuffer(sound, np.int16), rate, RATE).tobytes()


async def _wav(sounds: Sounds) -> Sounds:
    """The header's two lengths are not known yet. Players read to the end when they are the largest possible."""
    empty = wav_file(b"", RATE)
    yield empty[:4] + UNKNOWN_LENGTH + empty[8:-4] + UNKNOWN_LENGTH + await anext(sounds, b"")
    async for sound in sounds:
        yield sound


async def _mp3(sounds: Sounds) -> Sounds:
    with needs_extra("audio"):
        import lameenc

    encoder = lameenc.Encoder()
    encoder.set_channels(1)
    encoder.set_in_sample_rate(RATE)
    encoder.set_bit_rate(MP3_KILOBITS)
    encoder.set_quality(7)  # The quickest, since this runs in the event loop.
    yield bytes(encoder.encode(await anext(sounds, b"")))  # An encoder that was given nothing refuses to flush.
    async for sound in sounds:
        yield bytes(encoder.encode(sound))
    yield bytes(encoder.flush())


async def _events(sounds: Sounds) -> AsyncIterator[str]:
    async for sound in sounds:
        yield events.event({"type": "speech.audio.delta", "audio": base64.b64encode(sound).decode()})
    usage = {"input_tokens": 0, "output_tokens": 0, "total_tokens": 0}
    yield events.event({"type": "speech.audio.done", "usage": usage}) + events.DONE
