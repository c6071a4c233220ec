"""Files read in one step, as a command reads them."""

import io
import re
from zipfile import ZIP_DEFLATED, ZipFile

from sevens_out import Rules
from sevens_out.spreadsheets.cells import read_cells
from sevens_out.spreadsheets.class_lists import read_class_list
from sevens_out.spreadsheets.grids import read_grids
from sevens_out.spreadsheets.guessing import ReadAs


def class_list(data, **read_as):
    return read_class_list(read_cells(data, ReadAs(**read_as)), ReadAs(**read_as))


def grids(data, rules=None, **read_as):
    return read_grids(read_cells(data, ReadAs(**read_as)), rules or Rules(), ReadAs(**read_as))


def as_saved(text):
    """Its lines, parted by slashes, with each separator and line end that people's files have."""
    for separator, end in ((",", "\n"), (";", "\r\n"), ("\t", "\r")):
        lines = [re.sub(",(?! )", separator, line) for line in text.split(" / ")]
        yield end.join(lines).encode()


def doubted(found):
    return {doubt.about for doubt in found.doubts}


def rezipped(workbook, change):
    """With each of its XML files changed."""
    out = io.BytesIO()
    with ZipFile(io.BytesIO(workbook)) as old, ZipFile(out, "w", ZIP_DEFLATED) as new:
        for name in old.namelist():
            content = old.read(name)
            new.writestr(name, change(content.decode()) if name.endswith(".xml") else content)
    return out.getvalue()
