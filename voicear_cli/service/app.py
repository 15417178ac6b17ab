"""The routes: JSON in, one call to a model, JSON out."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

from fastapi import FastAPI, HTTPException, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles

from voicear_cli.service import schemas
from voicear_cli.service.guard import Guard
from voicear_cli.service.limits import Limits
from voicear_text.errors import MissingExtraError, VoicearError

if TYPE_CHECKING:
    from voicear_models import Answerer, Reformulator, Voice

PAGE = Path(__file__).parent / "page"
# One answer already uses every core. A second thread cleans the next answer meanwhile; more would only add memory.
MODEL_THREADS = 2
REFUSALS: dict[int | str, dict[str, Any]] = {
    status: {"model": schemas.Problem, "description": description}
    for status, description in {
        413: "The body is too large.",
        415: "The body is not JSON.",
        422: "A field is missing, wrong or past its limit.",
        503: "The queue is full. Try again.",
    }.items()
}


def create_app(
    reformulator: "Reformulator",
    answerer: "Answerer | None" = None,
    voice: str | None = None,
    limits: Limits | None = None,
) -> FastAPI:
    app = FastAPI(
        title="voicear",
        version=version("voicear"),
        description="Turn community answers into short answers that a voice assistant can read out.",
        # FastAPI's own pages load their scripts from a CDN; ours is served below.
        docs_url=None,
        redoc_url=None,
    )
    app.add_middleware(Guard, limits=limits or Limits())
    for error in (RequestValidationError, VoicearError, MissingExtraError):
        app.add_exception_handler(error, explain)
    # Speech takes far longer than choosing the words, so it has a thread of its own and holds up no answer.
    models, speech = ThreadPoolExecutor(MODEL_THREADS), ThreadPoolExecutor(1)
    abilities = schemas.Health(
        status="ok",
        ask=answerer is not None,
        audio=find_spec("piper") is not None,
        example_question=answerer.example_question if answerer else None,
    )

    @cache
    def load_voice() -> "Voice":
        from voicear_models import Voice

        return Voice.from_pretrained(voice)

    @app.post("/reformulate", response_model=schemas.Reformulation, responses=REFUSALS)
    async def reformulate(request: schemas.ReformulateRequest) -> dict[str, Any]:
        """Choose the words that give an answer's point."""
        return (await asyncio.wrap_future(models.submit(partial(reformulator, **request.model_dump())))).to_dict()

    @app.post("/ask", response_model=schemas.Reply, responses=REFUSALS)
    async def ask(request: schemas.AskRequest) -> dict[str, Any]:
        """Find the question in the index and reformulate its best answer. 404 when there is no index."""
        if answerer is None:
            raise HTTPException(404, "no index is loaded; start the service with --index DIR")
        return (await asyncio.wrap_future(models.submit(partial(answerer, **request.model_dump())))).to_dict()

    @app.post("/audio", response_class=WavResponse, responses=REFUSALS)
    async def audio(request: schemas.AudioRequest) -> Response:
        """Read a text aloud. The first call loads the voice. 501 without the audio extra."""
        return WavResponse(await asyncio.wrap_future(speech.submit(lambda: load_voice().wav(request.text))))

    @app.get("/health")
    async def health() -> schemas.Health:
        """Say that the service is up and what it can do. It never waits in the queue."""
        return abilities

    @app.get("/", include_in_schema=False)
    async def page() -> Response:
        return FileResponse(PAGE / "index.html")

    @app.get("/docs", include_in_schema=False)
    async def docs() -> Response:
        return FileResponse(PAGE / "docs.html")

    app.mount("/static", StaticFiles(directory=PAGE))
    return app


class WavResponse(Response):
    media_type = "audio/wav"


async def explain(request: Request, error: Exception) -> Response:
    """One line, as on the command line. FastAPI's own report would echo the whole body."""
    detail = str(error)
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        field = first["loc"][-1] if isinstance(first["loc"][-1], str) else "body"
        detail = f"{field[:40]}: {first['msg']}"
    return JSONResponse({"detail": detail}, 501 if isinstance(error, MissingExtraError) else 422)
