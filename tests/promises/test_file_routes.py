"""Exports, imports, previews and printing."""

import io
import json

from pypdf import PdfReader

from tests.promises.calling import (
    add_class,
    call,
    exported,
    game_in,
    move,
    seated,
    start,
    words,
)

A4, LETTER = 595, 612  # widths in points


def printed(reply):
    pages = PdfReader(io.BytesIO(reply.content)).pages
    return round(pages[0].mediabox.width), [page.extract_text() for page in pages]


def file_name(reply):
    return reply.headers["content-disposition"].removeprefix("attachment; filename=").strip('"')


def test_exports(link_app):
    game = start(link_app, "Ann", "Bob")
    move(link_app, game, "total", total=9)
    for method in ("GET", "POST"):
        reply = call(link_app, f"{method} /export.json")
        assert file_name(reply) == "sevens-out.json"
        assert exported(link_app, game) in reply.json()["games"]
    grid = call(link_app, "GET /games/{id}/export.csv", game, semicolons="1")
    assert file_name(grid) == f"game-{game}.csv"
    assert grid.content.decode("utf-8-sig").splitlines()[:2] == ["Round;Ann;Bob", "1;9;"]


def test_importing_a_grid(host):
    reply = call(host, "POST /import", body=b"Ida,Ivo\n9,40\n", target="30")
    assert reply.keys() == {"go"}
    assert seated(host, game_in(reply), "name") == [("Ida",), ("Ivo",)]


def test_importing_somebody_who_was_erased(link_app):
    game = start(link_app, "Ann", "Bob")
    file = call(link_app, "GET /export.json").content
    assert call(link_app, "POST /import", body=file).keys() == {"notice"}
    call(link_app, "POST /people/forget", name="Ann")
    call(link_app, "POST /games/{id}/delete", game)
    reply = call(link_app, "POST /import", body=file, with_erased=True)
    assert seated(link_app, game_in(reply), "name") == [("Ann",), ("Bob",)]


def test_hand_ins_ask_who_a_stranger_is(host, saved, link_app):
    add_class(host, "Herons", "Harriet")
    call(link_app, "POST /lesson/play", query={"dice": "real"}, names=["Hattie"])
    file = call(link_app, "POST /lesson/hand-in").content
    form = {"body": file, "files": [{"name": "tablet.json", "size": len(file)}]}
    field = f"is-{json.loads(file)['people'][0]['id']}"
    assert f'name="{field}"' in call(host, "POST /import/hand-ins", **form)["html"]
    form[field] = saved.id_of("Harriet")
    assert "Harriet" in call(host, "POST /import/hand-ins", **form)["html"]
    assert len(saved.rows("SELECT game FROM sitters WHERE person = ?", form[field])) == 1


def test_previews_save_nothing(host, saved):
    assert call(host, "POST /read/names", body=b"Pia\nPaz")["asTyped"] is True
    columns = {"heading": "0", "column-0": "last", "column-1": "first"}
    names = call(host, "POST /read/names", body=b"Roe,Pia\nDoe,Paz", **columns)
    assert (names["asTyped"], "Pia Roe" in names["html"]) == (False, True)
    grid = b"Pia,Paz\n27,0\n39,14\n"
    for scores, summed in (("turns", True), ("running", False)):
        shown = call(host, "POST /read/grid", body=grid, scores=scores, target="200")
        assert ("66" in words(shown["html"])) == summed
    assert saved.rows("SELECT id FROM people WHERE name LIKE 'Pia%'") == []


def test_score_sheets(host):
    blank = call(host, "POST /print/sheet", names="Ann, Bob", paper="letter", target="321")
    width, (text, *_) = printed(blank)
    assert (file_name(blank), width) == ("score-sheet.pdf", LETTER)
    assert all(word in text for word in ("Ann", "Bob", "321"))
    game = start(host, "Sid")
    width, (text, *_) = printed(call(host, "POST /games/{id}/sheet", game, paper="a4"))
    assert (width, "Sid" in text) == (A4, True)


def test_worksheets(host):
    def sheets(**fields):
        reply = call(host, "POST /print/worksheet", level="dice", paper="a4", seed="4711", **fields)
        assert file_name(reply) == "worksheets.pdf"
        return printed(reply)[1]

    add_class(host, "Kites", "Kofi")
    assert "Kites" in call(host, "GET /print", group="Kites").text
    assert "Kofi" in sheets(group="Kites")[0]
    assert "Lena" in sheets(body=b"Lena", **{"for": "list"})[0]
    copies = sheets(copies="2")
    assert (len(copies), "4711" in "".join(copies)) == (3, True)  # with the key


def test_a_worksheets_focus(host):
    assert 'value="to-20" selected' in call(host, "GET /print", stage="to-20").text
    for stage, named in (("to-20", "Crossing ten"), ("", "Adding to 10")):
        reply = call(host, "POST /print/worksheet", stage=stage, paper="a4")
        assert named in printed(reply)[1][0]
