"""A class list or a score grid that a page has sent, with what the person has settled about it."""

from sevens_out.model.fields import Fields
from sevens_out.pages.visit import Visit
from sevens_out.rules.errors import message
from sevens_out.spreadsheets.cells import Cells, read_cells
from sevens_out.spreadsheets.class_lists import ClassList, read_class_list
from sevens_out.spreadsheets.guessing import Meaning, Players, Scores, Settled
from sevens_out.spreadsheets.workbooks import MAX_COLUMNS, is_workbook
from sevens_out.storage.store import Store


def settled_in(form: Fields) -> Settled:
    columns = ((place, f"column-{place}") for place in range(MAX_COLUMNS))
    return Settled(
        form.maybe("encoding", str),
        form.maybe("sheet", str),
        form.number("heading", message("Heading")) if form.has("heading") else None,
        tuple((place, form.choice(key, Meaning)) for place, key in columns if form.has(key)),
        form.choice("scores", Scores) if form.has("scores") else None,
        form.choice("players", Players) if form.has("players") else None,
    )


async def cells_in(visit: Visit, data: bytes, settled: Settled) -> Cells:
    if is_workbook(data):  # apart, where a broken one can bring nothing else down
        return await visit.runner.apart_with_store(_read_cells, data, settled)
    return await visit.runner.in_background(lambda store: _read_cells(store, data, settled))


async def class_list_in(visit: Visit, data: bytes) -> ClassList:
    settled = settled_in(visit.form_beside_file())
    cells = await cells_in(visit, data, settled)
    return await visit.runner.in_background(lambda _: read_class_list(cells, settled))


def _read_cells(_: Store, data: bytes, settled: Settled) -> Cells:
    return read_cells(data, settled)
