"""A real server on loopback, and devices that talk to it without a browser."""

import json
import re
from contextlib import contextmanager

import httpx

from harness.chromium import HOME_NETWORK
from harness.command import read_until

LAN = ("--lan", "--listen", "127.0.0.1", "--address", HOME_NETWORK)


class Server:
    def __init__(self, cli, options=LAN):
        self._cli, self._options = cli, options
        self._devices = []
        self.port = 0
        self.start()

    def start(self):
        self.process = self._cli.start("serve", "--no-browser", "--port", self.port, *self._options)
        self.said = read_until(self.process, "Ctrl-C")
        self.url, *self._joining = re.findall(r"http://\S+", self.said)
        self.port = httpx.URL(self.url).port

    def kill(self):
        self.process.kill()
        assert self.process.communicate()[1] == "", "the server logged an error"

    def close(self):
        for device in self._devices:
            device.close()
        if not self.process.stdout.closed:
            self.kill()

    @property
    def join_url(self):
        return self._joining[0]

    def host(self, **headers):
        self._devices.append(
            Device(base_url=self.url, headers=headers, timeout=60, trust_env=False)
        )
        return self._devices[-1]

    def stranger(self):
        return self.host(Host=f"{HOME_NETWORK}:{self.port}")

    def guest(self):
        device = self.stranger()
        assert device.get(httpx.URL(self.join_url).path).status_code == 303
        return device


class Device(httpx.Client):
    def start(self, *names, **choices):
        reply = self.post("/games", json={"names": names, "dice": "virtual", **choices})
        return int(reply.json()["go"].removeprefix("/games/"))

    def revision(self, game):
        return int(re.search(r'data-revision="(\d+)"', self.get(f"/games/{game}").text)[1])

    def move(self, game, move, **values):
        if "revision" not in values:
            values["revision"] = self.revision(game)
        return self.post(f"/games/{game}/moves", json={"move": move, **values})

    @contextmanager
    def following(self, game):
        with self.stream("GET", f"/games/{game}/events") as response:
            lines = response.iter_lines()
            yield (json.loads(line[6:]) for line in lines if line.startswith("data: {"))
