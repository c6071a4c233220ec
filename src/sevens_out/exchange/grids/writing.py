"""One game as a score grid: a column for each player, a row for each round."""

from sevens_out.exchange.csv_writing import as_text, write_rows
from sevens_out.model.state import State
from sevens_out.views.sheet import CellKind, SheetRow
from sevens_out.views.view import View


def write_grid(state: State, *, semicolons: bool = False) -> bytes:
    """Only what counts, so that the columns add up."""
    view = View(state, practice=False)

    def cell(row: SheetRow, seat: int) -> str:
        at_risk = row.cell(seat).kind is CellKind.AT_RISK
        after_the_win = not view.rules.equal_turns and any(
            (row.round, seat) > (view.round, winner.number) for winner in view.winners
        )
        return "" if at_risk or after_the_win else str(row.cell(seat))

    rounds = [
        [row.round, *(cell(row, seat.number) for seat in view.seats)]
        for row in view.sheet()[: view.round]
    ]
    header = ["Round", *(as_text(seat.player.name) for seat in view.seats)]
    return write_rows(
        [header, *rounds, ["Total", *(seat.total for seat in view.seats)]], semicolons=semicolons
    )
