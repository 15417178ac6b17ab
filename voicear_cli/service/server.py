"""Listen on a port and run the service on it."""

import ipaddress
import socket

import uvicorn
from fastapi import FastAPI

from voicear_text.errors import VoicearError

SHUTDOWN_SECONDS = 10


def listen(host: str, port: int, option: str = "--port") -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, OverflowError) as error:
        raise VoicearError(f"cannot listen on {host} port {port}: {error}. Try another {option} or --host") from error
    # asyncio sets this only on sockets of its own making. Without it, each response waits 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def is_loopback(listener: socket.socket) -> bool:
    return ipaddress.ip_address(listener.getsockname()[0]).is_loopback


def url_of(listener: socket.socket, scheme: str = "http") -> str:
    host, port = listener.getsockname()[:2]
    return f"{scheme}://[{host}]:{port}" if ":" in host else f"{scheme}://{host}:{port}"


def create_server(app: FastAPI) -> uvicorn.Server:
    config = uvicorn.Config(app, log_level="warning", ws="none", timeout_graceful_shutdown=SHUTDOWN_SECONDS)
    return uvicorn.Server(config)
