"""Calling a route as it is listed, so that the list is held to what the server does."""

import json
import re

from tests.promises.routes import GROUPS, LINK_APP_ROUTES, MOVES, SERVER_ROUTES

_KINDS = {
    "page": "text/html",
    "PDF": "application/pdf",
    "CSV": "text/csv",
    "export": "application/json",
    "file": "",
}


def call(device, name, at=None, /, body=b"", query=None, **fields):
    """`name` is the method and the path, and `at` fills the path's gap."""
    routes = SERVER_ROUTES
    if device.base_url.scheme == "https":
        routes = LINK_APP_ROUTES + routes
    route = next(route for route in routes if f"{route.method} {route.path}" == name)
    listed = _spelled_out(f"{route.fields} {MOVES.get(fields.get('move'), '')}")
    assert {re.sub(r"-\w+", "-", field) for field in fields} <= listed
    if route.method == "GET":
        sent = {"params": fields}
    elif route.fields.startswith("form:"):
        sent = {"params": {"form": json.dumps(fields)}, "content": body}
    else:
        sent = {"params": query, "json": fields}
    reply = device.request(route.method, re.sub("{.*}", str(at), route.path), **sent)
    assert reply.status_code == (303 if route.reply == "redirect" else 200), reply.text
    if route.reply in _KINDS:
        assert reply.headers["content-type"].startswith(_KINDS[route.reply])
    elif route.reply != "redirect":
        keys = route.reply.split()
        assert {key for key in keys if "?" not in key} <= reply.json().keys()
        assert reply.json().keys() <= {key.rstrip("?") for key in keys}
        return reply.json()
    return reply


def _spelled_out(fields):
    names = set()
    for word in fields.split():
        names |= _spelled_out(GROUPS[word]) if word in GROUPS else {re.sub(r"-\w+", "-", word)}
    return names


def game_in(reply):
    return int(re.fullmatch(r"#?/games/(\d+)", reply["go"])[1])


def start(device, *names, **fields):
    return game_in(call(device, "POST /games", names=names, **{"dice": "real"} | fields))


def move(device, game, name, /, **fields):
    if "revision" in MOVES[name] and "revision" not in fields:
        fields["revision"] = device.revision(game)
    return call(device, "POST /games/{id}/moves", game, move=name, **fields)


def exported(host, game):
    return call(host, "GET /games/{id}/export.json", game).json()["games"][0]


def seated(host, game, *keys):
    players = exported(host, game)["setup"]["players"]
    return [tuple(player[key] for key in keys) for player in players]


def add_up(device, game, right):
    """One sum, at the level `dice`. Asking to be shown is a miss."""
    move(device, game, "dice", rolls="3 5")
    return move(device, game, "answer", answer=8) if right else move(device, game, "show")


def add_class(host, group, *names, **fields):
    return call(host, "POST /people", body="\n".join(names).encode(), group=group, **fields)


def words(html):
    return " ".join(re.sub(r"<[^>]*>|[\u2066-\u2069]", " ", html).split())
