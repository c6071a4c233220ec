"""A lesson on the server, and one by a link."""

import re
from urllib.parse import parse_qsl, unquote, urlencode

from tests.promises.calling import add_class, call, exported, game_in, seated
from tests.promises.data_file import DataFile

LINKED = {"dice": "real", "level": "turn", "target": "90"} | dict.fromkeys(
    ("everyone_adds", "equal_turns", "no_doubles"), "on"
)


def test_a_lesson_on_the_server(teacher, guest, saved):
    add_class(teacher, "Owls", "Oda", "Olu", "Omar")
    late, desk = saved.id_of("Omar"), {"go": "/lesson"}
    assert late in call(teacher, "GET /lesson", group="Owls").text
    assert call(teacher, "POST /lesson", group="Owls", absent=[late], size="4", dice="real") == desk
    ((game, names),) = saved.lesson().items()
    assert sorted(names) == ["Oda", "Olu"]
    assert "Lesson: Owls" in call(teacher, "GET /lesson").text
    assert "Oda" in call(teacher, "GET /lesson/board").text
    assert game_in(call(guest, "POST /lesson/games/{id}/sit", game, seats=["0", "1"])) == game
    assert saved.seats_held(game) == [0, 1]
    assert call(teacher, "POST /lesson/games/{id}/absent", game, seat="0") == desk
    assert call(teacher, "POST /lesson/late", id=late) == desk
    assert saved.lesson() == {game: [names[1], "Omar"]}
    report = call(teacher, "POST /lesson/end")["go"]
    assert re.fullmatch(r"/practice\?since=\d{4}-\d\d-\d\d&group=Owls&lesson=\w+", report)
    assert (saved.lesson(), guest.get(f"/games/{game}").status_code) == ({}, 404)


def test_the_absent_are_still_listed_once_their_group_is_renamed(teacher, saved):
    add_class(teacher, "Owls", "Oda", "Omar")
    call(teacher, "POST /lesson", group="Owls", absent=[saved.id_of("Omar")], size="4", dice="real")
    call(teacher, "POST /people/move", **{"from": "Owls", "to": "Hawks"})
    desk = call(teacher, "GET /lesson").text
    assert "Lesson: Hawks" in desk
    assert "Omar" in desk


def test_a_lessons_link_carries_its_settings(link_app):
    for settings in (LINKED, {"dice": "virtual", "push_your_luck": "on"}):
        page = call(link_app, "GET /lesson", **settings).text.replace("&amp;", "&")
        query = re.search(r'https://site\.test/#/lesson/play\?([^"<\s]+)', page)[1]
        assert dict(parse_qsl(query)) == settings


def test_a_lesson_by_a_link(link_app, home):
    page = call(link_app, "GET /lesson/play", **LINKED).text.replace("&amp;", "&")
    assert f'action="#/lesson/play?{urlencode(LINKED)}"' in page
    for _ in range(2):
        form = {"names": ["Ann", "Bob"], "sender": "tablet", "number": 1}
        assert call(link_app, "POST /lesson/play", query=LINKED, **form) == {"go": "#/games/1"}
    game = exported(link_app, 1)
    assert list(game["setup"]["rules"].values()) == [90, True, True, False]
    assert game["setup"]["everyone_adds"]
    assert seated(link_app, 1, "dice", "practice") == [("real", "turn")] * 2
    file = call(link_app, "POST /lesson/hand-in")
    assert file.json()["games"] == [game]
    assert re.search(r'"lesson-[0-9a-f]{6}\.json"', file.headers["content-disposition"])
    assert "Give it to your teacher" in unquote(file.headers["x-notice"])
    assert call(link_app, "POST /lesson/handed-in") == {"go": "#/"}
    assert DataFile(home).settings()["lesson as handed in"] == '{"1":0}'
