"""The chances at a table. The odds, and NumPy with them, are imported only when first needed."""

from sevens_out.rules.game import Game
from sevens_out.table.state import State
from sevens_out.table.store import Store
from sevens_out.table.view import View

# Past these, working out the chances would hold up play.
MAX_LIVE_TARGET = 2000
MAX_LIVE_EQUAL_TURNS_PLAYERS = 12
_GOOD_ENOUGH_TO_SHOW = 1e-5
_POINTS_ON_A_CHART = 240


def percent(chance: float, decimals: int = 0) -> str:
    """Never 0% or 100%, which would tell a child that an open game is over."""
    least = 10**-decimals
    if chance * 100 < least:
        return f"<{least}%"
    if chance * 100 > 100 - least:
        return f">{100 - least}%"
    return f"{chance:.{decimals}%}"


def is_quick(game: Game) -> bool:
    crowded = game.rules.equal_turns and len(game.players) > MAX_LIVE_EQUAL_TURNS_PLAYERS
    return game.rules.target <= MAX_LIVE_TARGET and not crowded


def live_chances(view: View) -> dict[int, float]:
    """By seat. Empty where there is no race, or where they would be slow or hint at an answer."""
    game = view.state.game
    racing = sum(player.present for player in game.players) > 1
    return (
        chances(game) if racing and not (view.finished or view.question) and is_quick(game) else {}
    )


def chances(game: Game) -> dict[int, float]:
    """By seat, for those at the table, supposing that nobody comes or goes."""
    from sevens_out.odds.chances import chances_at

    if game.finished:
        return {seat: 1 / len(game.winning_seats) for seat in game.winning_seats}
    seats = [seat for seat, player in enumerate(game.players) if player.present]
    found = chances_at(
        [game.totals[seat] for seat in seats],
        seats.index(game.turn.seat),
        game.rules,
        decided=game.last_round,
        tolerance=_GOOD_ENOUGH_TO_SHOW,
    )
    return dict(zip(seats, found, strict=True))


def history(store: Store, id: int) -> list[dict[int, float]]:
    """The chances from the first roll to the last, as they were at the time, without the undone."""
    state = State.start(id, store.setup(id))
    games = [state.game]
    for _, event in store.log(id):
        state = state.after(event)
        games[state.game.entries :] = [state.game]
    every = -(-len(games) // _POINTS_ON_A_CHART)
    return [chances(game) for game in (*games[:-1:every], games[-1])]
