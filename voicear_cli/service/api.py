"""voicear's own routes: JSON in, one call to the assistant, JSON out."""

from importlib.util import find_spec
from typing import Any

from fastapi import APIRouter, Response

from voicear_cli.service import schemas
from voicear_cli.service.assistant import Assistant
from voicear_models.voice import wav_file

REFUSALS: dict[int | str, dict[str, Any]] = {
    status: {"model": schemas.Problem, "description": description}
    for status, description in {
        413: "The body is too large.",
        415: "The body is not JSON.",
        422: "A field is missing, wrong or past its limit.",
        503: "The queue is full. Try again.",
    }.items()
}


class WavResponse(Response):
    media_type = "audio/wav"


def router(assistant: Assistant) -> APIRouter:
    routes = APIRouter(tags=["voicear"])
    coverage = assistant.coverage
    abilities = schemas.Health(
        status="ok",
        ask=coverage is not None,
        audio=find_spec("piper") is not None,
        example_question=next(iter(coverage.examples), None) if coverage else None,
        coverage=schemas.Coverage(sources=coverage.sources, examples=coverage.examples) if coverage else None,
    )

    @routes.post("/reformulate", response_model=schemas.Reformulation, responses=REFUSALS)
    async def reformulate(request: schemas.ReformulateRequest) -> dict[str, Any]:
        """Choose the words that give an answer's point."""
        return (await assistant.reformulate(**request.model_dump())).to_dict()

    @routes.post("/ask", response_model=schemas.Reply, responses=REFUSALS)
    async def ask(request: schemas.AskRequest) -> dict[str, Any]:
        """Answer a question from the index, offer the nearest one, or say that it is unknown. 404 without an index."""
        if request.history is None:
            reply = await assistant.ask(request.question, request.max_words, request.single)
        else:
            reply = await assistant.chat(request.history, request.question, request.max_words, request.single)
        return reply.to_dict() | {"license_url": reply.license_url}

    @routes.post("/audio", response_class=WavResponse, responses=REFUSALS)
    async def audio(request: schemas.AudioRequest) -> Response:
        """Read a text aloud. The first call loads the voice: 502 if that fails, 501 without the audio extra."""
        sounds, rate = await assistant.speak(request.text)
        return WavResponse(wav_file(b"".join([sound async for sound in sounds]), rate))

    @routes.get("/health")
    async def health() -> schemas.Health:
        """Say that the service is up and what it can do. It never waits in the queue."""
        return abilities

    return routes
