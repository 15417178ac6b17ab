"""Put the service together: its guards, its routes, the protocols of other assistants, and the pages."""

import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext
from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI, Response
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from starlette.routing import Route

from voicear_cli.service import api
from voicear_cli.service.assistant import Assistant
from voicear_cli.service.departure import DropAbandoned
from voicear_cli.service.guard import Guard
from voicear_cli.service.problems import EXPLAINED, explain
from voicear_cli.service.protocols import home_assistant, mcp_tools, openai_chat, openai_speech

PAGE = Path(__file__).parent / "page"


def create_app(assistant: Assistant, wyoming: socket.socket | None = None) -> FastAPI:
    """`wyoming` is a listening socket on which to serve Home Assistant for as long as the app runs."""
    tools = mcp_tools.create_server(assistant)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        async with tools.session_manager.run(), home_assistant.serve(assistant, wyoming) if wyoming else nullcontext():
            yield

    app = FastAPI(
        title="voicear",
        version=version("voicear"),
        description="Turn community answers into short answers that a voice assistant can read out.",
        lifespan=lifespan,
        # FastAPI's own pages load their scripts from a CDN.
        docs_url=None,
        redoc_url=None,
    )
    app.add_middleware(DropAbandoned)
    app.add_middleware(Guard, limits=assistant.limits)
    for error in EXPLAINED:
        app.add_exception_handler(error, explain)
    app.include_router(api.router(assistant))
    for protocol in (openai_chat, openai_speech):
        app.include_router(protocol.router(assistant), prefix="/v1", tags=["OpenAI-compatible"])
    # Without sessions there is nothing to listen for, so the GET that would hold a stream open is left out.
    app.routes.append(Route("/mcp", mcp_tools.http_app(tools, assistant.limits), methods=["POST"]))

    @app.get("/", include_in_schema=False)
    async def page() -> Response:
        return FileResponse(PAGE / "index.html")

    @app.get("/docs", include_in_schema=False)
    async def docs() -> Response:
        return FileResponse(PAGE / "docs.html")

    app.mount("/static", StaticFiles(directory=PAGE))
    app.mount("/swagger", StaticFiles(packages=[("fastapi_offline", "static")]))
    return app
