"""The keys of the running totals, the settings and the aliases in a data file."""

import re
import sqlite3
from contextlib import closing

import pytest

from tests.promises.calling import add_class, call, move, start
from tests.promises.data_file import DataFile

CHOICES = {"target": "120", "no_doubles": True, "dice": "real", "level": "turn"}
STORED = (
    '{"target":120,"equal_turns":false,"no_doubles":true,"push_your_luck":false,'
    '"dice":"real","level":"turn","everyone_adds":true}'
)


@pytest.mark.parametrize(
    ("rule", "table"),
    [
        ({}, "2 20 0 0 0"),
        ({"equal_turns": True}, "2 20 1 0 0"),
        ({"no_doubles": True}, "2 20 0 1 0"),
        ({"push_your_luck": True}, "2 20 0 0 1"),
    ],
)
def test_the_figures_of_a_finished_game(link_app, home, rule, table):
    game = start(link_app, "Ann", "Bob", target=20, **rule)
    move(link_app, game, "dice", rolls="6 1")
    move(link_app, game, "total", total=30)
    both = {"games": 1, "finished": 1, "turns": 1}
    assert DataFile(home).figures() == {
        "Ann": both | {f"sat 0 {table}": 1, "real 1 6": 1},
        "Bob": both | {f"sat 1 {table}": 1, "won 1": 1, "points": 30},
    }


def test_stats_reads_the_figures_that_a_release_stored(cli, home, link_app):
    tables = {"Ann": "0 0 0", "Bob": "1 0 0", "Cy": "0 1 0", "Di": "0 0 1"}
    move(link_app, start(link_app, *tables, target=20), "total", total=30)
    counts = (
        '{"games":5,"finished":4,"sat 1 2 20 RULES":4,"won 1":2,"won 2":1,'
        '"turns":8,"points":100,"real 1 6":3,"virtual 2 2":5}'
    )
    with closing(sqlite3.connect(home / "sevens-out.sqlite3")) as database, database:
        database.executemany(
            "UPDATE figures SET counts = ? WHERE person = (SELECT id FROM people WHERE name = ?)",
            [(counts.replace("RULES", rules), name) for name, rules in tables.items()],
        )
    stats = cli.json("stats")
    players = {player["name"]: player for player in stats["players"]}
    expected_wins = {name: player["expected_wins"] for name, player in players.items()}
    assert expected_wins == pytest.approx(
        {"Ann": 1.129, "Bob": 2.0, "Cy": 1.199, "Di": 1.162}, abs=1e-3
    )
    read = {"games": 5, "finished": 4, "wins": 2.5, "turns": 8, "points": 100}
    assert {key: players["Ann"][key] for key in read} == read
    dice = {
        kind: [of["rolls"], *(count["seen"] for count in of["counts"][:2])]
        for kind, of in stats["dice"].items()
    }
    assert dice == {"real": [12, 12, 0], "virtual": [20, 0, 20]}  # rolls, sevens and doubles


def test_the_settings_of_guests_tables(host, saved):
    start(host, "Ann", shared=True, everyone_adds=True, **CHOICES)
    call(host, "POST /invite/settings", everyone_adds=True, **CHOICES)
    assert saved.settings()["last shared table"] == STORED
    assert saved.settings()["guests' tables"] == STORED


def test_the_settings_of_a_lesson(teacher, saved):
    add_class(teacher, "Wrens", "Wen", "Wyn")
    call(teacher, "POST /lesson", group="Wrens", size=2, everyone_adds=True, **CHOICES)
    assert saved.settings()["lesson"] == STORED
    assert (STORED, "Wrens") in saved.rows("SELECT choices, group_name FROM lessons")


def test_the_computers_pace(link_app, home):
    game = start(link_app, "Ann", computers=1)
    for quick, stored in ((True, "quick"), (False, "slow")):
        move(link_app, game, "pace", quick=quick)
        assert DataFile(home).settings() == {"computers' pace": stored}


@pytest.mark.parametrize("value", ["on", "off"])
def test_odds_in_the_terminal(cli, home, value):
    cli.real("Ann", lines=[f"odds {value}"])
    assert DataFile(home).settings() == {"odds in the terminal": value}


def test_the_join_code(host, saved):
    code = saved.settings()["join code"]
    assert re.fullmatch("[a-hjkmnp-z2-9]{6}", code)
    assert f"/j/{code}" in call(host, "GET /invite").text


@pytest.mark.parametrize(
    ("name", "alias"),
    [
        ("Ann", "49915e0d7d4b402e3017"),
        ("ANN", "49915e0d7d4b402e3017"),
        ("Zoë Groß", "6ff8fcc636f63ce0b74a"),
        ("Zoe\u0308 GROSS", "6ff8fcc636f63ce0b74a"),
    ],
)
def test_the_hash_of_a_former_name(link_app, home, name, alias):
    start(link_app, name)
    id = DataFile(home).id_of(call(link_app, "GET /export.json").json()["people"][0]["name"])
    call(link_app, "POST /people/change", id=id, name="Robin")
    assert DataFile(home).rows("SELECT alias, person FROM aliases") == [(alias, id)]
