"""Sockets, and uvicorn on them."""

import asyncio
import errno
import mimetypes
import os
import socket
from contextlib import suppress
from ipaddress import IPv4Address

import uvicorn
from starlette.types import ASGIApp

from sevens_out.rules.errors import SevensOutError, UnreadableError, quoted

LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"
_PROBE_TIME = 0.1  # seconds; loopback answers at once, but Windows takes two to refuse


def listen(port: int, *, lan: bool, only: str | None) -> list[socket.socket]:
    """Listen before anything is printed, so that a printed address works at once."""
    if port and _answers_on_loopback(port):
        raise _in_use(port)
    if lan and only in (None, EVERYWHERE):
        return [_bind(EVERYWHERE, port)]
    try:
        other = str(IPv4Address(only or LOOPBACK))
    except ValueError:
        raise UnreadableError(
            "{typed} is not an address like 192.168.1.5.", typed=quoted(only or "")
        ) from None
    host = _bind(LOOPBACK, port)
    return [host] if other == LOOPBACK else [host, _bind(other, host.getsockname()[1])]


def run(app: ASGIApp, sockets: list[socket.socket]) -> None:
    # Windows may have these down as plain text, which a browser refuses to use.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    config = uvicorn.Config(
        app,
        log_level="error",
        access_log=False,
        server_header=False,
        # Who is the host depends on the peer's address, so no header may stand in for it.
        proxy_headers=False,
        timeout_graceful_shutdown=2,
        ws="none",
    )
    # Windows's usual loop stops listening if a phone drops out while it is being let in.
    with (
        suppress(KeyboardInterrupt),
        asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner,
    ):
        runner.run(uvicorn.Server(config).serve(sockets))


def _answers_on_loopback(port: int) -> bool:
    """Windows and macOS let one server bind 127.0.0.1 and another 0.0.0.0, on the same port.

    So binding proves nothing there. Wherever Sevens Out listens, it also answers on loopback.
    """
    try:
        socket.create_connection((LOOPBACK, port), _PROBE_TIME).close()
    except OSError:
        return False
    return True


def _in_use(port: int) -> SevensOutError:
    return SevensOutError(
        "Port {port} is in use. Sevens Out may be running already; "
        "if not, choose another port with --port.",
        port=port,
    )


def _bind(address: str, port: int) -> socket.socket:
    # With the protocol named, asyncio turns off the delay that holds back small writes.
    listener = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    try:
        if os.name != "nt":  # there it would let two servers share the port
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind((address, port))
        listener.listen()
    except OSError as error:
        listener.close()
        if error.errno == errno.EADDRINUSE:
            raise _in_use(port) from error
        raise SevensOutError(
            "Can't listen on {address}, port {port}: {reason}. "
            "Choose another with --port or --listen.",
            address=address,
            port=port,
            reason=error.strerror,
        ) from error
    return listener
