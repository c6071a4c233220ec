"""Files saved by earlier releases. These fixtures are never regenerated."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from sevens_out.storage.database import FILE_NAME
from sevens_out.storage.old.copy import OLD_COPY
from sevens_out.storage.store import Store
from tests.helpers import FIXTURES

SHEETS = json.loads((FIXTURES / "format-1-sheets.json").read_text(encoding="utf-8"))


def includes(now, then):
    """Later releases may add keys to the JSON, but nothing else may differ."""
    if isinstance(then, dict):
        return all(key in now and includes(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(includes, now, then))
    return now == then


def test_a_format_1_file_opens_whole_and_plays_on(cli, home):
    home.mkdir()
    shutil.copy(FIXTURES / "format-1.sqlite3", home / FILE_NAME)
    assert len(cli.json("games")) == len(SHEETS)
    for sheet in SHEETS:
        assert includes(cli.json("show", sheet["id"]), sheet)
    before = cli.totals(1)
    cli("resume", 1, lines=["6 6"])
    assert sum(cli.totals(1).values()) == sum(before.values()) + 24


def test_a_version_1_export_imports_whole(cli):
    cli("import", FIXTURES / "export-1.json")
    for sheet in SHEETS:
        assert includes(cli.json("show", sheet["id"]), sheet)
    slips = cli.json("report")["players"][0]["slips"]
    assert slips == {"forgot-to-double": 1, "dropped-carry": 1, "off-by-one": 1}


@pytest.fixture(params=["file", "export"])
def old_people(request, cli, home):
    """Games with practice in which spellings differ, and where somebody was forgotten."""
    home.mkdir()
    if request.param == "file":
        shutil.copy(FIXTURES / "format-1-people.sqlite3", home / FILE_NAME)
    else:
        cli("import", FIXTURES / "export-1-people.json")


def test_spellings_become_one_person_unless_they_sat_at_one_table(cli, old_people):
    for sheet in json.loads((FIXTURES / "format-1-people-sheets.json").read_text("utf-8")):
        assert includes(cli.json("show", sheet["id"]), sheet)
    assert [(p["name"], p["games"], p["asked"]) for p in cli.json("people")] == [
        ("Bob", 1, 1),
        ("mary  jo", 2, 1),
        ("Mary-Jo", 1, 0),
        ("Mary–Jo", 1, 1),
        ("O’Neil", 2, 7),
        ("Wilhelmina", 1, 2),
    ]
    assert (
        "Already here: games 1, 2, 3, 4." in cli("import", FIXTURES / "export-1-people.json").stdout
    )
    cli("resume", 3, lines=["11"])  # the second try at a sum that was open
    assert cli.json("show", 3)["question"] is None
    cli("rematch", 2)
    assert list(cli.totals()) == ["Mary-Jo", "Mary–Jo", "O’Neil"]


def test_a_copy_of_the_old_file_is_kept_but_not_an_erased_name(cli, home):
    home.mkdir()
    shutil.copy(FIXTURES / "format-1-people.sqlite3", home / FILE_NAME)
    cli.real("Ann")
    assert cli.json("show")["id"] == 6, "the id of a deleted game is not used again"
    with closing(sqlite3.connect(home / OLD_COPY)) as copy:
        assert copy.execute("SELECT count(*), max(names) FROM games").fetchone()[0] == 4
    assert OLD_COPY in cli("forget", "Wilhelmina", "--yes").stdout
    assert [path.name for path in home.iterdir() if b"ilhelm" in path.read_bytes()] == []


@pytest.mark.skipif(os.name == "nt", reason="needs Unix signals")
@pytest.mark.parametrize("share", [0.1, 0.5, 0.8])
def test_a_kill_during_migration_loses_nothing(cli, home, share):
    home.mkdir()
    shutil.copy(FIXTURES / "format-1.sqlite3", home / FILE_NAME)
    code = f"""import os, pathlib, sevens_out.storage.store as s
class Spilling(s.Store):
    def create_tables(self):
        self.run("PRAGMA cache_size = 1")  # so that half-done work reaches the file
        super().create_tables()
Spilling(pathlib.Path({str(home)!r}), lambda done: done > {share} and os.kill(os.getpid(), 9))"""
    assert subprocess.run([sys.executable, "-c", code]).returncode == -9
    assert all(includes(cli.json("show", sheet["id"]), sheet) for sheet in SHEETS)


def test_a_format_2_file_opens_whole_and_plays_on(cli, home):
    home.mkdir()
    shutil.copy(FIXTURES / "format-2.sqlite3", home / FILE_NAME)
    for command, then in json.loads((FIXTURES / "format-2-said.json").read_text("utf-8")).items():
        assert includes(cli.json(*command.split()), then), command
    with closing(Store(home)) as store:
        assert (store.lessons.playing(), len(store.lessons.all())) == ({1: 4}, 1)
    cli("resume", 1, lines=["9"])
    assert cli.json("show", 1)["question"] is None
