import csv
import io
from itertools import product

import pytest

from sevens_out.spreadsheets.csv_writing import as_text, from_text, write_rows
from sevens_out.spreadsheets.grids import write_grid
from tests.helpers import real_table
from tests.spreadsheets.reading import class_list, grids

AWKWARD = ["@A1;=3+3", "A;+1;-2", 'A;"=1', "A;'=1", "-B", "＝1", "A;B;C;D;E"]


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("@A1;=3+3", "'@A1;'=3+3"),
        ("Red,=1+1", "Red,'=1+1"),
        ("Red\t@A1", "Red\t'@A1"),
        ("A; +1;-2", "A;' +1;'-2"),
        ('A;"=1', "A;'\"=1"),
        ("A;'=1", "A;''=1"),
        ("＝1", "'＝1"),
        ("Mary-Jo O'Neil", "Mary-Jo O'Neil"),
        ("Years 1,2; Red", "Years 1,2; Red"),
        ("Red, 't Hof", "Red, 't Hof"),
    ],
)
def test_what_is_guarded(text, written):
    assert (as_text(text), from_text(written)) == (written, text)


@pytest.mark.parametrize("semicolons", [False, True])
def test_no_cell_is_a_formula_whichever_separator_splits(semicolons):
    for text in ("".join(letters).strip() for letters in product("A=,;\t \"'", repeat=4)):
        assert from_text(as_text(text)) == text
        written = write_rows([[as_text(text)] * 2] * 2, semicolons=semicolons).decode()
        for separator in ",;\t":
            rows = csv.reader(io.StringIO(written), delimiter=separator)
            assert not any(cell.lstrip().startswith("=") for row in rows for cell in row), text


@pytest.mark.parametrize("semicolons", [False, True])
def test_names_and_groups_are_read_back(store, semicolons):
    grid = write_grid(real_table(store, "=9", names=" ".join(AWKWARD)).state, semicolons=semicolons)
    assert [player.name for player in grids(grid).games[0].setup.players] == AWKWARD
    pupils = [(name, f"{name},=1") for name in AWKWARD]
    rows = [("name", "group"), *(map(as_text, pupil) for pupil in pupils)]
    assert class_list(write_rows(rows, semicolons=semicolons)).pupils == pupils
