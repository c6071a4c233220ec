"""A loopback relay between a browser and the server, which can spoil the moves that pass."""

import socket
import threading
from contextlib import suppress

PASS, STALL, DROP_REQUEST, DROP_REPLY = "pass", "stall", "drop request", "drop reply"


class Relay:
    """`fate` is asked about each move. A stalled one is still delivered, once `flowing` is set."""

    def __init__(self, port):
        self._port = port
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}/"
        self.fate = lambda: PASS
        self.longest_stall = 60
        self.flowing = threading.Event()
        _in_a_thread(self._accept)

    def close(self):
        self.flowing.set()
        _hang_up(self._listener)

    def stall(self):
        self.flowing.clear()
        self.fate = lambda: STALL

    def mend(self):
        self.fate = lambda: PASS
        self.flowing.set()

    def _accept(self):
        with suppress(OSError):
            while True:
                _in_a_thread(self._carry, self._listener.accept()[0])

    def _carry(self, browser):
        no_reply = threading.Event()
        with suppress(OSError), socket.create_connection(("127.0.0.1", self._port)) as server:
            for end in (browser, server):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            replies = _in_a_thread(_carry_back, server, browser, no_reply)
            while data := browser.recv(65536):
                fate = self.fate() if data.startswith(b"POST /games") else PASS
                if fate == DROP_REQUEST:
                    break
                if fate == STALL:
                    self.flowing.wait(self.longest_stall)
                if fate == DROP_REPLY:
                    no_reply.set()
                server.sendall(data)
            replies.join(0.2)  # time for the server to take in what came last
            _hang_up(server)
        _hang_up(browser)


def _carry_back(server, browser, no_reply):
    with suppress(OSError):
        while (data := server.recv(65536)) and not no_reply.is_set():
            browser.sendall(data)
    with suppress(OSError):
        browser.shutdown(socket.SHUT_RDWR)


def _hang_up(end):
    with suppress(OSError):
        end.shutdown(socket.SHUT_RDWR)
    end.close()


def _in_a_thread(work, *arguments):
    thread = threading.Thread(target=work, args=arguments, daemon=True)
    thread.start()
    return thread
