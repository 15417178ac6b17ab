"""Drop the work of a client that has left."""

import asyncio

from starlette.types import ASGIApp, Message, Receive, Scope, Send


class DropAbandoned:
    """ASGI middleware that cancels a post when its connection closes. It goes inside `Guard`, which read the body."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["method"] != "POST":
            await self.app(scope, receive, send)
            return
        unread = [await receive()]
        answered = False

        async def replay() -> Message:
            return unread.pop() if unread else await asyncio.shield(closed)

        async def note_end(message: Message) -> None:
            nonlocal answered
            answered = message["type"] == "http.response.body" and not message.get("more_body")
            await send(message)

        closed = asyncio.ensure_future(receive())
        work = asyncio.ensure_future(self.app(scope, replay, note_end))
        try:
            await asyncio.wait([work, closed], return_when=asyncio.FIRST_COMPLETED)
            # The server also reports a disconnect once the response is complete.
            if work.done() or answered:
                await work
        finally:
            work.cancel()
            closed.cancel()
