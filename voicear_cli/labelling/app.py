"""The routes: JSON in, one call to the desk, JSON out."""

from pathlib import Path
from typing import Annotated

from fastapi import FastAPI, HTTPException, Response
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from pydantic import BaseModel, StringConstraints

from voicear_cli.service.guard import Guard
from voicear_cli.service.limits import Limits
from voicear_cli.service.problems import EXPLAINED, explain
from voicear_datasets.ar.votes import Vote
from voicear_datasets.labelling.desk import Desk, Turn

PAGE = Path(__file__).parent / "page"

Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=80)]


class TurnRequest(BaseModel):
    annotator: Name
    skipped: list[str] = []
    revisit: str | None = None


class VoteRequest(BaseModel):
    annotator: Name
    id: str
    units: list[str]
    vote: Vote


def create_app(desk: Desk) -> FastAPI:
    app = FastAPI(openapi_url=None)
    app.add_middleware(Guard, limits=Limits())
    for error in EXPLAINED:
        app.add_exception_handler(error, explain)

    @app.post("/turn")
    def turn(request: TurnRequest) -> Turn:
        return desk.turn(request.annotator, request.skipped, request.revisit)

    @app.post("/vote", status_code=204)
    def vote(request: VoteRequest) -> None:
        try:
            desk.vote(request.annotator, request.id, request.units, request.vote)
        except OSError as error:
            raise HTTPException(507, f"cannot write {desk.file.path}: {error.strerror}") from error

    @app.get("/")
    async def page() -> Response:
        return FileResponse(PAGE / "index.html")

    app.mount("/static", StaticFiles(packages=[("voicear_cli.service", "page")]))
    app.mount("/label", StaticFiles(directory=PAGE))
    return app
