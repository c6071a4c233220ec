"""docs/browser.md lists the routes and the moves that these tests call."""

import re

from harness.command import ROOT
from tests.promises.routes import GROUPS, LINK_APP_ROUTES, MOVES, SERVER_ROUTES, UPDATE

DOC = (ROOT / "docs" / "browser.md").read_text(encoding="utf-8")


def table(first_heading):
    rows = re.search(rf"^\| {first_heading} \|.*\n.*\n((?:\|.*\n)+)", DOC, re.MULTILINE)[1]
    return [
        tuple(cell.strip() for cell in re.sub("[`,]", "", row).split("|")[1:-1])
        for row in rows.splitlines()
    ]


def test_the_routes():
    assert table("Method") == SERVER_ROUTES + LINK_APP_ROUTES


def test_the_groups_of_fields():
    assert {name: fields for name, fields, _ in table("Group")} == GROUPS


def test_the_moves():
    assert {name: fields for name, fields, _ in table("Move")} == MOVES


def test_the_keys_of_an_update():
    sentence = re.search(r"An update has the keys ([^.]+)", DOC)[1]
    assert re.findall(r"`(\w+)`", sentence) == UPDATE.split()
