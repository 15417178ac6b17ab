"""How a failure reaches an HTTP client: a status, and one line that names the cause."""

from collections.abc import Mapping

from fastapi import Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from voicear_text.errors import MissingExtraError, VoicearError


class NoIndexError(VoicearError):
    """A question came to a service that has nothing to answer from."""


class NoVoiceError(VoicearError):
    """The voice could not be loaded, which is not the request's fault."""


class BusyError(VoicearError):
    """There is no room to wait."""


EXPLAINED = (HTTPException, RequestValidationError, VoicearError, MissingExtraError)
STATUSES = {NoIndexError: 404, MissingExtraError: 501, NoVoiceError: 502, BusyError: 503}


def problem(path: str, status: int, detail: str, headers: Mapping[str, str] | None = None) -> JSONResponse:
    """OpenAI's clients know a bad request as 400, and look for the cause in a place of their own."""
    if not path.startswith("/v1/"):
        return JSONResponse({"detail": detail}, status, headers)
    error = {"message": detail, "type": "invalid_request_error" if status < 500 else "server_error"}
    return JSONResponse({"error": error}, 400 if status == 422 else status, headers)


async def explain(request: Request, error: Exception) -> JSONResponse:
    path = request.scope["path"]
    if isinstance(error, HTTPException):
        return problem(path, error.status_code, error.detail, error.headers)
    detail = _first_fault(error) if isinstance(error, RequestValidationError) else str(error)
    headers = {"Retry-After": "1"} if isinstance(error, BusyError) else None
    return problem(path, STATUSES.get(type(error), 422), detail, headers)


def _first_fault(error: RequestValidationError) -> str:
    """FastAPI's own report would echo the whole body."""
    first = error.errors()[0]
    field = next(part for part in reversed(first["loc"]) if isinstance(part, str))[:40]
    if first["type"] == "string_too_long":
        return f"the {field} has {len(first['input']):,} characters; the limit is {first['ctx']['max_length']:,}"
    return f"{field}: {first['msg']}"
