"""The built site, a plain file host for it on loopback, and ways to look inside it."""

import functools
import hashlib
import io
import json
import threading
import time
from contextlib import suppress
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from harness.command import Command

PATH = "family/games"  # since the site has to work under any
LARGEST_FILE = 25 * 2**20  # as on the strictest host
_ASK = """async ([path, body]) => {
    const { link } = await import(new URL("link.js", document.querySelector("[type=module]").src));
    const response = await link.request(`#${path}`, body === null ? {} : { method: "POST", body });
    return response.text();
}"""


def built_site(folder):
    """Built once, however many processes ask."""
    try:
        (folder / "building").mkdir(parents=True)
    except FileExistsError:
        while not (folder / "finished").exists():
            time.sleep(0.2)
    else:
        try:
            with Command(folder).start("site", "-o", folder / PATH) as build:
                (folder / "said").write_text("".join(build.communicate()))
        finally:
            (folder / "finished").touch()
    assert (folder / PATH / "sw.js").exists(), (folder / "said").read_text()
    return folder


class _Handler(SimpleHTTPRequestHandler):
    def send_head(self):
        host, file = self.server, Path(self.translate_path(self.path))
        is_missing = not (file.is_file() or self.path.partition("?")[0] == f"/{PATH}/")
        if file.is_file() and file.stat().st_size > LARGEST_FILE:
            return self.send_error(413)
        if is_missing:
            host.missed.append(self.path)
        if host.for_any_path and is_missing:
            file = Path(self.directory, PATH, host.for_any_path)
        elif is_missing or not host.adds or (file.suffix != ".html" and file.is_file()):
            return super().send_head()
        page = (file / "index.html" if file.is_dir() else file).read_bytes()
        page = page.replace(b"</body>", host.adds.encode() + b"</body>")
        self.send_response(404 if file.name == "404.html" else 200)
        self.send_header("Content-Type", "text/html")
        self.send_header("Content-Length", str(len(page)))
        self.end_headers()
        return io.BytesIO(page)

    def copyfile(self, source, target):
        host = self.server
        host.asked.append(self.path)
        with suppress(OSError):
            while chunk := source.read(16_384):
                if host.cuts_off(self.path):
                    return
                host.wait_for_the_link(len(chunk))
                target.write(chunk)

    def log_message(self, *_):
        pass


class FileHost(ThreadingHTTPServer):
    """It sends no special header and compresses nothing. It can be slow, or cut a file short.

    As some hosts do, it can add to every page, or answer any path with one of the site's files.
    """

    def __init__(self, folder, port=0, bits_a_second=None):
        super().__init__(("127.0.0.1", port), functools.partial(_Handler, directory=folder))
        self.url = f"http://127.0.0.1:{self.server_port}/{PATH}/"
        self.asked, self.missed, self.sent = [], [], 0
        self.cuts_off = lambda path: False
        self.adds, self.for_any_path = "", None
        self._speed, self._link = bits_a_second, threading.Lock()
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def wait_for_the_link(self, size):
        with self._link:
            self.sent += size
            time.sleep(8 * size / self._speed if self._speed else 0)

    def close(self):
        self.shutdown()
        self.server_close()


def ask(page, path, body=None):
    """What the game in this page answers to a request."""
    return page.evaluate(_ASK, [path, body])


def saved_games(page):
    return json.loads(ask(page, "/export.json"))["games"]


def wait_until_kept(page, part="words_zh"):
    """Until the site has this part: by default, the last that it needs with no network."""
    page.evaluate(
        """(part) => new Promise(async (done, fail) => {
            setTimeout(fail, 90_000, "The site was never kept.");
            await navigator.serviceWorker.ready;
            const parts = await caches.open(`sevens-out parts ${new URL(".", location)}`);
            while (!(await parts.keys()).some(({ url }) => url.includes(part)))
                await new Promise((resume) => setTimeout(resume, 100));
            done();
        })""",
        part,
    )


def until(page, condition):
    """Its value, once that is true. Playwright's own waiting is against the site's policy."""
    give_up = time.monotonic() + 30
    while not (value := page.evaluate(condition)):
        assert time.monotonic() < give_up, condition
        page.wait_for_timeout(100)
    return value


def look_for_an_update(page):
    page.evaluate(
        """async () => {
            const found = await (await navigator.serviceWorker.ready).update();
            while (found.installing) await new Promise((resume) => setTimeout(resume, 50));
        }"""
    )


def game_worker(page):
    return [worker for worker in page.workers if worker.url.endswith("/worker.js")][-1]


def saved_rolls(page):
    return [event["dice"] for game in saved_games(page) for event in game["events"]]


def change(folder, pattern, old, new):
    """Edits a copy of the site, as a new release would."""
    worker = (folder / "sw.js").read_text().replace('"version": "', '"version": "next ')
    (file,) = folder.glob(pattern)
    before = file.read_bytes()
    assert old.encode() in before
    file.write_bytes(after := before.replace(old.encode(), new.encode(), 1))
    worker = worker.replace(*(hashlib.sha256(each).hexdigest() for each in (before, after)))
    (folder / "sw.js").write_text(worker)
