"""The way in from the home network: addresses, the join code, and a limit on guessing it."""

import re
import secrets
import time
from collections import deque
from typing import NamedTuple

import ifaddr

from sevens_out.model.settings import Setting
from sevens_out.pages.errors import NotAllowedError, TooOftenError
from sevens_out.pages.qr import qr_svg
from sevens_out.pages.runner import ShownInvitation
from sevens_out.rules.errors import UnreadableError, quoted
from sevens_out.rules.names import name_key
from sevens_out.storage.store import Store
from sevens_out.table.guests import join_code
from sevens_out.table.settings import remember
from sevens_out.text.language import _

LOOPBACK_NAMES = frozenset({"127.0.0.1", "localhost", "[::1]"})
GUESSES_EACH, GUESSES_IN_ALL, GUESSING_WINDOW = 8, 200, 60  # in so many seconds
_NOT_THE_WIFI = re.compile(
    # A Mac numbers its virtual networks from bridge100. Elsewhere bridge0 may be the real one.
    r"docker|br-|bridge\d{3}|veth|virbr|vmnet|vbox|virtual|tun|tap|wg|vpn",
    re.IGNORECASE,
)


def when_nobody_can_connect() -> list[str]:
    return [
        _("Both must be on the same Wi-Fi, with mobile data and any VPN off."),
        _("This computer's firewall must let Python accept connections."),
        _("Guest and school networks may keep devices apart. Try a phone's hotspot."),
        _("If this computer has several addresses, try another."),
    ]


class Invitation(NamedTuple):
    url: str
    addresses: list[str]  # all that this machine could be reached at; empty with no network

    def shown(self) -> ShownInvitation:
        address, code = self.url.removeprefix("http://"), self.url.rpartition("/")[2]
        return ShownInvitation(address, code, qr_svg(self.url), bool(self.addresses))


def _code_in(typed: str) -> str:
    """The code alone, or the end of the address, or all of it; in any case and spacing."""
    return re.sub(r"[\s-]", "", name_key(typed)).strip("/.").rpartition("/")[2]


class GuestAccess:
    def __init__(self, store: Store, port: int, *, lan: bool, address: str | None) -> None:
        if address and not re.fullmatch(r"[A-Za-z0-9.-]{1,253}", address):
            raise UnreadableError(
                "{typed} is not an address like 192.168.1.5.", typed=quoted(address)
            )
        self.port = port
        self.lan = lan
        self._store = store
        self._given = [address.lower()] if address else []
        self._chosen = self._given[0] if address else store.setting(Setting.ADDRESS)
        self.addresses = self._look_for_addresses()
        self._wrong_guesses: deque[tuple[float, str]] = deque()

    def answers_to(self, name: str) -> bool:
        """Only a list of names stops DNS rebinding, which makes Origin match Host."""
        return name in LOOPBACK_NAMES or name in self.addresses

    @property
    def address(self) -> str:
        if self._chosen in self.addresses:
            return self._chosen
        return next(iter(self.addresses), "127.0.0.1")

    def choose_address(self, address: str) -> None:
        if address not in self.addresses:
            raise UnreadableError(
                "{typed} is not one of this computer's addresses.", typed=quoted(address)
            )
        remember(self._store, Setting.ADDRESS, address)
        self._chosen = address

    def invitation(self) -> Invitation:
        self.addresses = self._look_for_addresses()  # the Wi-Fi may have changed
        return Invitation(
            f"http://{self.address}:{self.port}/j/{join_code(self._store)}", self.addresses
        )

    def check_code(self, guess: str, peer: str) -> None:
        now, wrong = time.monotonic(), self._wrong_guesses
        while wrong and wrong[0][0] < now - GUESSING_WINDOW:
            wrong.popleft()
        if len(wrong) >= GUESSES_IN_ALL or sum(who == peer for _, who in wrong) >= GUESSES_EACH:
            raise TooOftenError("Too many wrong codes. Wait a minute, then try again.")
        if not secrets.compare_digest(_code_in(guess).encode(), join_code(self._store).encode()):
            wrong.append((now, peer))
            raise NotAllowedError("That is not the join code. Look at the host's screen again.")

    def _look_for_addresses(self) -> list[str]:
        """This machine's addresses, the one most likely to be the home Wi-Fi first."""
        if not self.lan:
            return []
        found = sorted(
            (bool(_NOT_THE_WIFI.search(adapter.nice_name)), not ip.startswith("192.168."), ip)
            for adapter in ifaddr.get_adapters()
            for ip in (entry.ip for entry in adapter.ips)
            if isinstance(ip, str) and not ip.startswith(("127.", "169.254."))
        )
        return list(dict.fromkeys([*self._given, *(ip for *_, ip in found)]))
