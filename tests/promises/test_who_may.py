"""Whom each route is open to, and the ways in."""

import re

import pytest

from harness.chromium import HOME_NETWORK
from tests.promises.calling import call, exported, seated, start
from tests.promises.routes import SERVER_ROUTES


@pytest.mark.parametrize(
    "route",
    [route for route in SERVER_ROUTES if route.open_to != "anyone"],
    ids=lambda route: f"{route.method} {route.path}",
)
def test_whom_a_route_refuses(stranger, guest, route):
    def is_refused(device):
        # No game has this id, so a route that lets the device in has nothing to change.
        with device.stream(route.method, route.path.format(id=99999)) as reply:
            return reply.status_code == 403

    assert is_refused(stranger)
    assert is_refused(guest) == (route.open_to == "host")


def test_a_refused_form_is_told_why(stranger):
    assert stranger.post("/games", json={}).json().keys() == {"error"}


def test_anyone_may_fetch_a_pages_files(stranger):
    style = re.search(r'/static/([^"]+\.css)', stranger.get("/").text)[1]
    assert "{" in call(stranger, "GET /static/{file}", style).text


@pytest.mark.parametrize("path", ["/j", "/J", "/j/{code}", "/J/{code}"])
def test_anyone_with_the_code_may_join(guest, saved, path):
    guest.cookies.clear()
    code = saved.settings()["join code"]
    reply = call(guest, f"GET {path}", code, **{} if "{" in path else {"code": code})
    assert (reply.headers["location"], list(guest.cookies)) == ("/", ["sevens_out_device"])
    assert guest.get("/").status_code == 200


@pytest.mark.parametrize(("dismiss", "status"), [(False, 200), (True, 403)])
def test_changing_the_code(host, guest, saved, dismiss, status):
    old = saved.settings()["join code"]
    assert call(host, "POST /invite/code", dismiss=dismiss) == {"go": "/invite"}
    assert saved.settings()["join code"] != old
    assert guest.get("/").status_code == status


def test_choosing_the_address(host, saved):
    assert call(host, "POST /invite/address", address=HOME_NETWORK) == {"go": "/invite"}
    assert saved.settings()["address"] == HOME_NETWORK


def test_the_hosts_settings_make_a_guests_table(host, guest):
    call(host, "POST /invite/settings", target="90", equal_turns=True, dice="real", level="game")
    game = start(guest, "Ann", dice="virtual", target=9)
    rules = exported(host, game)["setup"]["rules"]
    assert (rules["target"], rules["equal_turns"]) == (90, True)
    assert seated(host, game, "dice", "practice") == [("real", "game")]


def test_sharing_a_table(host, guest):
    game = start(host, "Ann")
    share, page = "POST /games/{id}/share", f"/games/{game}"
    assert call(host, share, game, shared=True, show_code=True) == {"go": f"{page}?invite"}
    assert guest.get(page).status_code == 200
    assert call(host, share, game, shared=False) == {"go": page}
    assert guest.get(page).status_code == 404
