"""OpenAI's /v1/models and /v1/chat/completions. Settings that only a language model has are accepted and ignored."""

import time
import uuid
from typing import Any

from fastapi import APIRouter, Response
from fastapi.responses import JSONResponse
from pydantic import BaseModel, ConfigDict, Field

from voicear_cli.service.assistant import Assistant
from voicear_cli.service.protocols import events
from voicear_cli.service.schemas import MAX_TURNS

MODEL = "voicear"
GREETING = "What would you like to know?"
NO_TOKENS = {"prompt_tokens": 0, "completion_tokens": 0, "total_tokens": 0}


class Part(BaseModel):
    text: str = Field("", description="Parts of other kinds, such as images, are ignored.")


class Message(BaseModel):
    role: str = Field(description="Only the user's messages are read.")
    content: str | list[Part] | None = None

    @property
    def text(self) -> str:
        return " ".join(part.text for part in self.content) if isinstance(self.content, list) else self.content or ""


class StreamOptions(BaseModel):
    include_usage: bool | None = None


class ChatRequest(BaseModel):
    model_config = ConfigDict(
        json_schema_extra={"examples": [{"messages": [{"role": "user", "content": "When should I prune roses?"}]}]}
    )

    messages: list[Message] = Field(max_length=MAX_TURNS)
    stream: bool | None = False
    stream_options: StreamOptions | None = None


def router(assistant: Assistant) -> APIRouter:
    routes = APIRouter()
    card = {"id": MODEL, "object": "model", "created": int(time.time()), "owned_by": MODEL}

    @routes.get("/models")
    async def models() -> dict[str, Any]:
        """List the one model. The other routes accept any name for it."""
        return {"object": "list", "data": [card]}

    @routes.get("/models/{name}")
    async def model(name: str) -> dict[str, Any]:
        return card

    @routes.post("/chat/completions")
    async def chat(request: ChatRequest) -> Response:
        """Reply to the user's last message, in the conversation that their earlier ones make. 404 without an index."""
        turns = [message for message in request.messages if message.role in ("user", "assistant")]
        said = [turn.text for turn in turns if turn.role == "user" and turn.text.strip()]
        head: dict[str, Any] = {"id": f"chatcmpl-{uuid.uuid4().hex}", "created": int(time.time()), "model": MODEL}
        # Voice agents open a call by asking for a reply before the user has spoken.
        message: dict[str, Any] = {"role": "assistant", "content": GREETING}
        if said and turns[-1].role == "user" and turns[-1].text.strip():
            reply = await assistant.chat(said[:-1], said[-1])
            # The content is read aloud, so the credit travels beside it.
            message["content"] = reply.speech
            head[MODEL] = {name: value for name, value in reply.to_dict().items() if name != "units"}
            if reply.text and (reply.url or "").startswith(("http://", "https://")):
                source = {"url": reply.url, "title": reply.credit, "start_index": 0, "end_index": len(reply.speech)}
                message["annotations"] = [{"type": "url_citation", "url_citation": source}]
        if request.stream:
            return _streamed(head, message, bool(request.stream_options and request.stream_options.include_usage))
        choice = {"index": 0, "message": message, "finish_reason": "stop"}
        return JSONResponse(head | {"object": "chat.completion", "choices": [choice], "usage": NO_TOKENS})

    return routes


def _streamed(head: dict[str, Any], message: dict[str, Any], with_usage: bool) -> Response:
    """The reply is chosen whole, so one chunk holds all of it."""
    chunks: list[dict[str, Any]] = [
        {"choices": [{"index": 0, "delta": message, "finish_reason": None}]},
        {"choices": [{"index": 0, "delta": {}, "finish_reason": "stop"}]},
    ]
    if with_usage:
        chunks.append({"choices": [], "usage": NO_TOKENS})
    body = "".join(events.event(head | {"object": "chat.completion.chunk"} | chunk) for chunk in chunks)
    return Response(body + events.DONE, media_type=events.MEDIA_TYPE)
