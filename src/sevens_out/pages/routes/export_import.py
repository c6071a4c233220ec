"""Export and import, for the host."""

from io import BytesIO

from starlette.responses import JSONResponse, Response

from sevens_out.backup import exporting, hand_ins, importing
from sevens_out.backup import grids as grid_importing
from sevens_out.backup.archive import MAX_ARCHIVE, is_archive
from sevens_out.pages.choices import read_rules
from sevens_out.pages.reading import cells_in, settled_in
from sevens_out.pages.visit import OpenTo, Visit, download, route
from sevens_out.spreadsheets.grids import read_grids, write_grid
from sevens_out.storage.store import Store
from sevens_out.text import saved

MAX_HAND_INS = 50 * 1024 * 1024  # bytes


async def export_all(visit: Visit) -> Response:
    exported = await visit.runner.apart_with_store(exporting.export_all)
    return download(
        "sevens-out.json",
        exported.data,
        saved.left_out(exported.damaged) if exported.damaged else None,
    )


async def export_game(visit: Visit) -> Response:
    id = visit.room().id
    return download(
        f"game-{id}.json",
        await visit.runner.in_background(lambda store: exporting.export_games(store, [id]).data),
    )


async def export_grid(visit: Visit) -> Response:
    state = visit.room().table.state
    return download(
        f"game-{state.id}.csv", write_grid(state, semicolons=bool(visit.text("semicolons")))
    )


async def import_file(visit: Visit) -> Response:
    data = await visit.body(MAX_ARCHIVE)
    form, said = visit.form_beside_file(), []
    with_erased, apart = form.flag("with_erased"), visit.runner.apart_with_store
    if is_archive(data):
        imported = await apart(importing.import_archive, data, with_erased)
    else:
        rules, settled = read_rules(form), settled_in(form)
        with importing.nothing_imported():
            cells = await cells_in(visit, data, settled)
            games, doubts, notes = await visit.runner.in_background(
                lambda _: read_grids(cells, rules, settled)
            )
        imported = await apart(grid_importing.import_grids, data, games, settled, with_erased)
        warnings = grid_importing.warnings(visit.store, data, games, settled)
        said = [*warnings, *notes, *(doubt.text for doubt in doubts)]
    reply = {"notice": " ".join([importing.summary(imported), *said])}
    if [how for _, how in imported.games] == [importing.Outcome.ADDED] and not imported.withheld:
        go = {"go": visit.runner.url(f"/games/{imported.games[0][0]}")}
        return JSONResponse(go | reply if said else go)
    return JSONResponse(reply)


async def import_hand_ins(visit: Visit) -> Response:
    """The files come one after another in the body, and the form says how long each is."""
    body, form = BytesIO(await visit.body(MAX_HAND_INS)), visit.form_beside_file()
    files = [
        (file.text("name"), body.read(file.get("size", int))) for file in form.objects("files")
    ]

    def take_in(store: Store) -> importing.Imported | list[hand_ins.Stranger]:
        archives = hand_ins.read_files(files)
        strangers = hand_ins.strangers_in(store, archives)
        meant = {person.id: form.text(f"is-{person.id}") for person, *_ in strangers}
        return hand_ins.take_in_all(store, archives, meant) if all(meant.values()) else strangers

    outcome = await visit.runner.in_background(take_in)
    if isinstance(outcome, list):
        return visit.reply("strangers", strangers=outcome, new=hand_ins.NEW)
    here, missing = hand_ins.who_handed_in(visit.store, outcome)
    return visit.reply("handed_in", summary=importing.summary(outcome), here=here, missing=missing)


ROUTES = [
    route("GET", "/export.json", export_all, OpenTo.HOST),
    route("POST", "/export.json", export_all, OpenTo.HOST),  # as a form, which can show a notice
    route("GET", "/games/{id}/export.json", export_game, OpenTo.HOST),
    route("GET", "/games/{id}/export.csv", export_grid, OpenTo.HOST),
    route("POST", "/import", import_file, OpenTo.HOST),
    route("POST", "/import/hand-ins", import_hand_ins, OpenTo.HOST),
]
