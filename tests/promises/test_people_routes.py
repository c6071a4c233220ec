"""People, and the records of their practice."""

import pytest

from tests.promises.calling import add_class, add_up, call, start, words
from tests.promises.data_file import DataFile


def test_adding_changing_and_merging(link_app, home):
    saved = DataFile(home)
    assert add_class(link_app, "Larks", "Lia", "Leo", level="turn") == {"go": "#/people"}
    assert saved.group("Larks") == {"Lia": "turn", "Leo": "turn"}
    assert "Larks" in call(link_app, "GET /people").text
    id = saved.id_of("Lia")
    new = {"name": "Leah", "group": "Larks", "level": "all", "piece": "crown", "colour": "teal"}
    assert call(link_app, "POST /people/change", id=id, **new) == {"go": "#/people"}
    sql = "SELECT name, group_name, level, piece, colour FROM people WHERE id = ?"
    assert saved.rows(sql, id) == [tuple(new.values())]
    assert call(link_app, "POST /people/merge", id=saved.id_of("Leo"), into=id) == {
        "go": "#/people"
    }
    assert saved.group("Larks") == {"Leah": "all"}


@pytest.mark.parametrize(("page", "by"), [("/people", "id"), ("/practice", "name")])
def test_forgetting(link_app, home, page, by):
    saved = DataFile(home)
    add_class(link_app, "Finches", "Finn")
    who = saved.id_of("Finn") if by == "id" else "Finn"
    assert call(link_app, f"POST {page}/forget", **{by: who}) == {"go": f"#{page}"}
    assert saved.group("Finches") == {}


def test_practice_records_by_group_and_period(host, saved):
    for group, name in (("Robins", "Rosa"), ("Rooks", "Rafe")):
        add_class(host, group, name)
        add_up(host, start(host, name, practice=True, levels=["dice"]), right=True)
    periods = [{"since": "2000-01-01"}, {"since": "2999-01-01"}, {"until": "2000-01-01"}]

    def records(path, at=None, **fields):
        return [call(host, f"GET {path}", at, group="Robins", **p, **fields).text for p in periods]

    for path in ("/practice.csv", "/practice/answers.csv"):
        now, *never = records(path, semicolons="1")
        assert ("Rosa;" in now, "Rafe" in now, now in never) == (True, False, False)
    pages = records("/practice")
    assert ["1/1" in words(page) for page in pages] == [True, False, False]
    assert saved.id_of("Rafe") not in pages[0]
    pages = records("/practice/children/{id}", saved.id_of("Rosa"))
    assert ["1 sum" in words(page) for page in pages] == [True, False, False]
