"""Refuse what should never reach a model, before it takes memory or time."""

import asyncio
import base64
import hmac
import ipaddress
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from voicear_cli.service.limits import Limits
from voicear_cli.service.problems import problem

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
    "media-src 'self' blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
SAFETY_HEADERS = [
    (b"content-security-policy", POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"no-referrer"),
    (b"cache-control", b"no-cache"),
]


class Guard:
    """ASGI middleware.

    Loopback alone does not keep out a web page that the user has open. Such a page can post a form here, which the
    JSON rule stops, or point its own domain at 127.0.0.1, which the Host rule stops.
    """

    def __init__(self, app: ASGIApp, limits: Limits) -> None:
        self.app, self.limits = app, limits
        self.queued = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return

        async def send_safely(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *SAFETY_HEADERS]
            await send(message)

        try:
            headers = Headers(scope=scope)
            self._check_host(headers.get("host", ""))
            self._check_key(headers.get("authorization", ""))
            if scope["method"] == "POST":
                await self._post(Request(scope, receive), send_safely)
            else:
                await self.app(scope, receive, send_safely)
        except HTTPException as refusal:
            response = problem(scope["path"], refusal.status_code, refusal.detail, refusal.headers)
            await response(scope, receive, send_safely)
        except ClientDisconnect:
            return

    def _check_host(self, header: str) -> None:
        try:
            name = urlsplit(f"//{header}").hostname or ""
            if name not in ("localhost", *map(str.lower, self.limits.hosts)):
                ipaddress.ip_address(name)
        except ValueError:
            raise HTTPException(400, "unknown Host; start the service with --allow-host NAME") from None

    def _check_key(self, header: str) -> None:
        """Programs send the key as a bearer token. A browser asks its user, and sends it as a password."""
        if not self.limits.api_key:
            return
        scheme, _, credentials = header.partition(" ")
        key = credentials.strip().encode("latin-1")
        if scheme.lower() == "basic":
            try:
                key = base64.b64decode(key).partition(b":")[2]
            except ValueError:
                key = b""
        if not hmac.compare_digest(key, self.limits.api_key.encode()):
            challenge = {"WWW-Authenticate": 'Basic realm="voicear", charset="UTF-8"'}
            raise HTTPException(401, "the API key is missing or wrong; send Authorization: Bearer KEY", challenge)

    async def _post(self, request: Request, send: Send) -> None:
        if request.headers.get("content-type", "").partition(";")[0].strip().lower() != "application/json":
            raise HTTPException(415, "send JSON, with the header Content-Type: application/json")
        self._check_size(int(request.headers.get("content-length", 0)))
        if self.queued >= self.limits.max_queue:
            raise HTTPException(503, "the queue is full; try again shortly", {"Retry-After": "1"})
        self.queued += 1
        try:
            unread: list[Message] = [{"type": "http.request", "body": await self._body(request)}]

            async def receive() -> Message:
                return unread.pop() if unread else await request.receive()

            await self.app(request.scope, receive, send)
        finally:
            self.queued -= 1

    async def _body(self, request: Request) -> bytes:
        """Count as it arrives: a chunked body declares no length."""
        body = bytearray()
        try:
            async with asyncio.timeout(self.limits.body_seconds):
                async for chunk in request.stream():
                    body += chunk
                    self._check_size(len(body))
        except TimeoutError:
            raise HTTPException(408, "the body took too long to arrive", {"Connection": "close"}) from None
        return bytes(body)

    def _check_size(self, size: int) -> None:
        if size > self.limits.max_body_bytes:
            raise HTTPException(413, f"the body is over the limit of {self.limits.max_body_bytes:,} bytes")
