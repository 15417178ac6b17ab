"""A conversation agent for Home Assistant, over the Wyoming protocol.

Home Assistant asks once for a description. Then it connects anew for each transcript, with the conversation's id in the
event's context, and speaks the text of the reply, handled or not.
"""

import asyncio
import socket
from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager, closing, suppress
from importlib.metadata import version
from typing import Any, cast

from pydantic import BaseModel, ValidationError
from wyoming.asr import Transcript
from wyoming.event import Event, async_read_event, async_write_event
from wyoming.handle import Handled, NotHandled
from wyoming.info import Attribution, Describe, HandleModel, HandleProgram, Info
from wyoming.ping import Ping, Pong

from voicear_cli.service.assistant import Assistant
from voicear_text.errors import VoicearError


class Heard(BaseModel):
    """A transcript, checked: Wyoming's own class takes values of any type."""

    text: str
    context: dict[str, Any] | None = None


class BoundedReader:
    """Wyoming reads as many bytes as an event says that it has."""

    def __init__(self, reader: asyncio.StreamReader, limit: int) -> None:
        self._reader, self._limit, self.readline = reader, limit, reader.readline

    async def readexactly(self, size: int) -> bytes:
        if size > self._limit:
            raise ValueError("the event is too large")
        return await self._reader.readexactly(size)


@asynccontextmanager
async def serve(assistant: Assistant, listener: socket.socket) -> AsyncIterator[None]:
    clients: set[asyncio.StreamWriter] = set()

    async def accept(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with closing(writer), suppress(ConnectionError, TimeoutError):
            if len(clients) < assistant.limits.max_queue:
                clients.add(writer)
                try:
                    await _attend(assistant, BoundedReader(reader, assistant.limits.max_body_bytes), writer)
                finally:
                    clients.remove(writer)

    with closing(await asyncio.start_server(accept, sock=listener)):
        yield
    for writer in clients:
        writer.close()
    while clients:
        await asyncio.sleep(0.01)


async def _attend(assistant: Assistant, reader: BoundedReader, writer: asyncio.StreamWriter) -> None:
    """Read ahead while a reply is being made, to notice a client that leaves."""
    patience, connection = assistant.limits.body_seconds, object()
    event = await asyncio.wait_for(_read(reader), patience)
    while event:
        following = asyncio.create_task(_read(reader))
        work = asyncio.create_task(_respond(assistant, event, connection))
        try:
            await asyncio.wait([work, following], return_when=asyncio.FIRST_COMPLETED)
            if following.done() and not following.result():
                return
            response = await work
            async with asyncio.timeout(patience):
                if response:
                    await async_write_event(response, writer)
                event = await following
        finally:
            work.cancel()
            following.cancel()


async def _read(reader: BoundedReader) -> Event | None:
    """None at the end, and for anything that is not an event, such as a web page's request."""
    with suppress(AttributeError, ConnectionError, EOFError, KeyError, RecursionError, TypeError):
        return await async_read_event(cast(asyncio.StreamReader, reader))
    return None


async def _respond(assistant: Assistant, event: Event, connection: Hashable) -> Event | None:
    if Describe.is_type(event.type):
        return _description().event()
    if Ping.is_type(event.type):
        return Pong(event.data.get("text") if isinstance(event.data, dict) else None).event()
    if not Transcript.is_type(event.type):
        return None
    try:
        heard = Heard.model_validate(event.data)
        name = (heard.context or {}).get("conversation_id")
        reply = await assistant.converse(connection if name is None else str(name)[:200], heard.text)
    except ValidationError:
        return NotHandled("Sorry, I could not read that.").event()
    except VoicearError as error:
        return NotHandled(f"Sorry, {error}.").event()
    return Handled(reply.speech, heard.context, continue_conversation=reply.offer is not None).event()


def _description() -> Info:
    about: dict[str, Any] = {
        "name": "voicear",
        "description": "Short spoken answers from community answers and FAQs",
        "attribution": Attribution(name="voicear", url=""),
        "installed": True,
        "version": version("voicear"),
    }
    return Info(handle=[HandleProgram(**about, models=[HandleModel(**about, languages=["en"])])])
