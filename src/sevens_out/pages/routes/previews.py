"""Showing what was read, with the guesses to change, before anything is saved or printed."""

from collections.abc import Callable

from starlette.responses import JSONResponse, Response

from sevens_out.backup import grids as grid_importing
from sevens_out.backup.archive import MAX_ARCHIVE, is_archive
from sevens_out.model.fields import Json
from sevens_out.pages.choices import read_rules
from sevens_out.pages.reading import cells_in, settled_in
from sevens_out.pages.visit import OpenTo, Visit, route
from sevens_out.rules.errors import BadFileError
from sevens_out.spreadsheets.cells import MAX_SPREADSHEET, Cells
from sevens_out.spreadsheets.class_lists import read_class_list
from sevens_out.spreadsheets.grid_columns import guess_columns
from sevens_out.spreadsheets.grid_finding import find_games, guess_players
from sevens_out.spreadsheets.grids import read_grids
from sevens_out.spreadsheets.guessing import IN_A_GRID, IN_A_LIST, Settled, letters
from sevens_out.spreadsheets.list_layout import lay_out
from sevens_out.storage.store import Store
from sevens_out.text.language import translate
from sevens_out.views.view import View


async def names(visit: Visit) -> Response:
    data = await visit.body(MAX_SPREADSHEET)

    def read(_: Store, cells: Cells, settled: Settled, shown: Json) -> None:
        layout = lay_out(cells.rows, settled)
        shown |= {"heading": layout.heading, "columns": layout.columns}
        found = read_class_list(cells, settled)
        as_typed = found.names == [row.text for row in cells.rows]
        shown |= {**found._asdict(), "as_typed": as_typed and not found.notes}

    return await _preview(visit, data, read, {"meanings": IN_A_LIST})


async def grid(visit: Visit) -> Response:
    data = await visit.body(MAX_ARCHIVE)
    if is_archive(data):
        return JSONResponse({"html": "", "asTyped": True})
    rules = read_rules(visit.form_beside_file())

    def read(store: Store, cells: Cells, settled: Settled, shown: Json) -> None:
        shown["players"] = guess = guess_players(cells.rows)
        (block, *_), _ = find_games(cells.rows, settled, settled.players or guess)
        shown |= {"heading": block.heading, "columns": guess_columns(block).columns}
        games, doubts, notes = read_grids(cells, rules, settled)
        notes += grid_importing.warnings(store, data, games, settled)
        shown |= {"games": [View(game.state) for game in games], "doubts": doubts, "notes": notes}

    return await _preview(visit, data, read, {"meanings": IN_A_GRID})


async def _preview(
    visit: Visit, data: bytes, read: Callable[[Store, Cells, Settled, Json], None], shown: Json
) -> Response:
    """`read` adds to what is shown as it goes, so that a refusal can be put right there too."""
    settled, cells, problem = settled_in(visit.form_beside_file()), Cells([]), None
    try:
        cells = await cells_in(visit, data, settled)
        shown["doubts"] = cells.doubts
        await visit.runner.in_background(lambda store: read(store, cells, settled, shown))
    except BadFileError as error:
        problem = translate(error)
    html = visit.site.templates.render(
        "replies/preview", cells=cells, settled=settled, problem=problem, letters=letters, **shown
    )
    return JSONResponse({"html": html, "asTyped": shown.get("as_typed", False)})


ROUTES = [
    route("POST", "/read/names", names, OpenTo.HOST),
    route("POST", "/read/grid", grid, OpenTo.HOST),
]
