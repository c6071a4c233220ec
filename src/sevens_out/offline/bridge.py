"""Requests from the page, handed to the same ASGI app that the server runs."""

import asyncio
import json
from gettext import NullTranslations
from pathlib import Path
from urllib.parse import unquote

from jinja2 import ModuleLoader
from starlette.types import Message

from sevens_out.model.fields import Json
from sevens_out.offline.runner import TEMPLATES, BrowserRunner, Buffer, Worker
from sevens_out.pages.app import build_app
from sevens_out.pages.routes.lesson_links import lesson_routes
from sevens_out.pages.visit import Pages
from sevens_out.rules.errors import message
from sevens_out.storage.store import Store
from sevens_out.text import catalogues
from sevens_out.text.catalogues import ENGLISH
from sevens_out.text.language import speaking


class Bridge:
    def __init__(self, folder: str, worker: Worker, compiled_in: str | None = None) -> None:
        """`compiled_in` is the zip that has the templates, if they are compiled."""
        no_room = message(
            "This browser has no room left for Sevens Out. Everything shown so far is safe. "
            "Free some space on the device, and try again."
        )
        store = Store(Path(folder), no_room=no_room)
        loader = ModuleLoader(f"{compiled_in}/{TEMPLATES}") if compiled_in else None
        self.pages = Pages(store, BrowserRunner(store, worker), loader)
        self._app = build_app(self.pages, lesson_routes(worker.address))
        self._worker = worker
        self._requests: dict[int, asyncio.Task[None]] = {}

    def ask(
        self,
        id: int,
        method: str,
        address: str,
        body: Buffer | None = None,
        language: str = ENGLISH,
    ) -> None:
        answer = self._answer(id, method, address, body.to_bytes() if body else b"", language)
        self._requests[id] = task = asyncio.ensure_future(answer)
        task.add_done_callback(lambda _: self._requests.pop(id))

    def hang_up(self, id: int) -> None:
        if id in self._requests:
            self._requests[id].cancel()

    async def _answer(self, id: int, method: str, address: str, body: bytes, language: str) -> None:
        path, _, query = address.partition("?")
        scope = {
            "type": "http",
            "method": method,
            "path": unquote(path),
            "query_string": query.encode(),
            "headers": [],
        }
        head: Json = {}

        async def receive() -> Message:
            return {"type": "http.request", "body": body}

        async def send(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = [(name.decode(), value.decode()) for name, value in message["headers"]]
                head.update(status=message["status"], headers=headers)
            else:
                self._worker.reply(
                    id, json.dumps(head), message.get("body", b""), message.get("more_body", False)
                )

        with speaking(await self._catalogue(language)):
            await self._app(scope, receive, send)

    async def _catalogue(self, language: str) -> NullTranslations:
        """English, if there is no network to fetch it by."""
        if catalogues.is_loaded(language):
            return catalogues.load(language)
        compiled = await self._worker.part(f"words_{language}")
        return (
            catalogues.load(language, compiled.to_bytes()) if compiled else catalogues.load(ENGLISH)
        )
