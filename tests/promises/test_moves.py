"""Every move of POST /games/{id}/moves."""

import pytest

from tests.promises.calling import exported, game_in, move, seated, start
from tests.promises.routes import UPDATE

PRACTICE = {"practice": True, "levels": ["dice", "dice"], "everyone_adds": True}
TURN = {"round": 1, "seat": 0}
FIXED = TURN | {"type": "fixed"}
CY = {"name": "Cy", "practice": None}
RENAMED = CY | {"type": "renamed", "seat": 1, "takes_over": False}
TAKEN_OVER = RENAMED | {"takes_over": True}
# The table, the move that follows Ann's roll of 3 5, its fields, and the event that is logged.
LOGGED = [
    ({}, "dice", {"rolls": "2 6"}, {"type": "rolled", "dice": [2, 6]}),
    ({}, "total", {"total": "40"}, {"type": "totalled", "points": 40}),
    ({"push_your_luck": True}, "bank", {}, {"type": "banked"}),
    ({}, "fix", TURN | {"rolls": "4 4 6 1"}, FIXED | {"rolls": [[4, 4], [6, 1]]}),
    ({}, "fix", TURN | {"total": 12}, FIXED | {"points": 12}),
    ({}, "undo", {}, {"type": "undone"}),
    ({}, "join", {"name": "Cy", "dice": "virtual"}, CY | {"type": "joined", "dice": "virtual"}),
    ({}, "leave", {"seat": 1}, {"type": "left", "seat": 1}),
    ({}, "rename", {"seat": 1, "name": "Cy"}, RENAMED),
    ({}, "rename", {"seat": 1, "name": "Cy", "why": "taking-over"}, TAKEN_OVER),
]


@pytest.mark.parametrize(("table", "name", "fields", "event"), LOGGED)
def test_a_move_is_logged(host, table, name, fields, event):
    game = start(host, "Ann", "Bob", **table)
    move(host, game, "dice", rolls="3 5 3 4" if name == "fix" else "3 5")
    reply = move(host, game, name, **fields)
    assert reply.keys() == {"saved", "update"}
    assert reply["update"].keys() == set(UPDATE.split())
    assert reply["saved"] == reply["update"]["revision"] == host.revision(game)
    logged = exported(host, game)["events"][-1]
    assert {key: logged[key] for key in logged.keys() - {"at", "person"}} == event


@pytest.mark.parametrize("name", ["roll", "auto"])
def test_virtual_dice(host, name):
    game = start(host, "Ann", "Bob", dice="virtual", target=10_000)
    update = move(host, game, name)["update"]
    assert [event["type"] for event in exported(host, game)["events"]] == ["rolled"]
    if name == "auto" and update["current"] == "Ann":  # it goes on while a screen is watching
        with host.following(game) as updates:
            assert next(later for later in updates if later["revision"] > 1)


@pytest.mark.parametrize(
    ("name", "fields", "expected"),
    [
        ("answer", {"answer": "8"}, ("done", 0, [8])),
        ("show", {}, ("done", 0, [None])),
        ("skip", {}, ("open", 1, None)),
    ],
)
def test_a_sum(host, name, fields, expected):
    game = start(host, "Ann", "Bob", **PRACTICE)
    move(host, game, "dice", rolls="3 5")
    move(host, game, name, **fields)
    question = exported(host, game)["questions"][0]
    assert (question["status"], question["who"], question.get("answers")) == expected


def test_a_level(host):
    game = start(host, "Ann")
    assert move(host, game, "practice", seat=0, level="count")["update"]["counting"]
    assert not move(host, game, "practice", seat=0, level="off")["update"]["practice"]


def test_a_new_spelling_is_the_same_person(host, saved):
    game = start(host, "Jhon")
    id = saved.id_of("Jhon")
    move(host, game, "rename", seat=0, name="John", why="spelling")
    assert saved.id_of("John") == id


def test_sitting_and_standing(host, guest):
    game = start(host, "Ann", shared=True)
    move(host, game, "sit", seat=0)
    assert guest.move(game, "sit", seat=0).status_code == 409
    roster = move(guest, game, "sit", seat=0, confirmed=True)["update"]["roster"]
    assert roster == [{"name": "Ann", "present": True, "holder": "here"}]
    assert move(guest, game, "stand", seat=0)["update"]["roster"][0]["holder"] == "nobody"


def test_a_rematch(host):
    game = start(host, "Ann", "Bob")
    move(host, game, "total", total=500)
    reply = move(host, game, "rematch")
    assert reply == {"go": f"/games/{game + 1}"}
    assert seated(host, game_in(reply), "name") == [("Bob",), ("Ann",)]


def test_a_numbered_move_is_saved_once_and_a_late_one_is_refused(host):
    game = start(host, "Ann", "Bob")
    entry = {"total": 9, "revision": 0}
    again = [move(host, game, "total", sender="moves", number=1, **entry) for _ in range(2)]
    assert [reply["saved"] for reply in again] == [1, 1]
    late = host.move(game, "total", **entry)
    assert (late.status_code, late.json().keys()) == (409, {"error", "update"})
