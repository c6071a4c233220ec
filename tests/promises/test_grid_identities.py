"""A grid's games are known by a hash. If it changed, an old sheet would be imported twice."""

import pytest

from tests.helpers import FIXTURES
from tests.promises.calling import call
from tests.promises.data_file import DataFile

GRID = b"Round,Ann,Bob\n1,27,0\n2,39,14\n"
TWO_GAMES = GRID + b"\nRound,Bob,Cy\n1,5,6\n"
WORKBOOK = (FIXTURES / "workbooks" / "register.xlsx").read_bytes()
COLUMNS = {"column-0": "round", "column-1": "player", "column-2": "skip"}
# The file, the page's form, and the UUIDs.
WAYS = {
    "default": (
        TWO_GAMES,
        {},
        "4201bf8d-9944-4c31-867b-34f3b6ca74a6 26e503d1-4cfb-4625-aa0d-a59076c15680",
    ),
    "target": (GRID, {"target": "200"}, "ed146b16-9360-4513-811e-b6714d9cb276"),
    "equal turns": (GRID, {"equal_turns": True}, "058ee1b9-9108-4904-adbe-d565e01cc406"),
    "no doubles": (GRID, {"no_doubles": True}, "2a4cfa43-2982-420e-a72b-3f492f272b01"),
    "push your luck": (GRID, {"push_your_luck": True}, "c059be87-984b-425a-b556-6d1f8d329c88"),
    "encoding": (GRID, {"encoding": "windows-1250"}, "3d0e23a3-e595-49b2-85d1-c4ef52866983"),
    "sheet": (WORKBOOK, {"sheet": "Gra"}, "34444240-7bd8-497e-9dae-712fa075165f"),
    "heading": (GRID, {"heading": "1"}, "422183c2-1bf9-4f93-84cf-64825f649866"),
    "columns": (GRID, COLUMNS, "c264d6fc-ef76-479a-99da-8bc06a7e90de"),
    "scores": (GRID, {"scores": "running"}, "23383c54-9a4e-4360-945d-025d440e0c24"),
    "players": (
        TWO_GAMES,
        {"players": "across"},
        "9688a13c-a719-4542-b3f5-36d9ead3e40d 64af4cec-4222-49cb-a82c-71be78025972",
    ),
    # The hash takes in each choice as Python writes it, so the other choices are here too.
    "turns": (GRID, {"scores": "turns"}, "b07c73a4-9e8a-4d53-ab03-344ce662b574"),
    "down": (
        b"Name,1,2\nAnn,9,0\nBob,4,0\n",
        {"players": "down"},
        "60feadb1-133c-4953-a664-8b7cb08980a2",
    ),
    "total": (
        b"Ann,So far\n9,9\n4,13\n",
        {"column-1": "total"},
        "7fc6dc82-5c43-43c7-a55c-6f2c5971ac37",
    ),
}
# Between them these have every option, since a process for each would be slow.
COMMANDS = {
    "default": (TWO_GAMES, "", WAYS["default"][-1]),
    "text": (
        GRID,
        "--target 200 --equal-turns --no-doubles --encoding windows-1250 --heading 1 "
        "--columns round,player,skip --scores running --players across",
        "8f8f2c6d-e7ea-4ac2-9125-f4e776204e0f",
    ),
    "workbook": (WORKBOOK, "--push-your-luck --sheet Gra", "b3f1251b-9990-42c4-979e-b3863a83dbad"),
}


def uuids(home):
    return " ".join(DataFile(home).column("SELECT uuid FROM games ORDER BY id"))


@pytest.mark.parametrize("way", COMMANDS)
def test_the_uuids_that_the_command_gives(cli, home, tmp_path, way):
    data, options, expected = COMMANDS[way]
    file = tmp_path / "scores"
    file.write_bytes(data)
    cli("import", file, *options.split())
    assert uuids(home) == expected


@pytest.mark.parametrize("way", WAYS)
def test_the_uuids_that_a_page_gives(link_app, home, way):
    data, form, expected = WAYS[way]
    call(link_app, "POST /import", body=data, **form)
    assert uuids(home) == expected


def test_a_sheet_is_noted_with_the_uuids_of_every_way_that_it_was_read(link_app, home):
    call(link_app, "POST /import", body=GRID, target="200")
    call(link_app, "POST /import", body=GRID, no_doubles=True)
    noted = {name: set(value.split()) for name, value in DataFile(home).settings().items()}
    # The first release kept no note, so the UUID that it would have given is always there.
    first_release = "4bf0090a-4171-45cf-8d9d-083bf5ad67bd"
    assert noted == {"sheet 49ad521b6b6401cc2f4e": {first_release, *uuids(home).split()}}
