"""Exact odds and simulation, against the plain ways to get them."""

from contextlib import closing

from benchmark.baselines import icepool_chance, plain_simulation
from benchmark.measuring import Row, at_most, duration, faster, in_new_process, medians, timed
from sevens_out import Rules
from sevens_out.odds import win_chances
from sevens_out.odds.simulation import simulate
from sevens_out.storage.store import Store
from sevens_out.table import games
from sevens_out.table.moves import Moves
from sevens_out.table.setup import new_setup
from sevens_out.views.forecast import live_chances
from sevens_out.views.view import View

OURS = "from sevens_out import Rules; from sevens_out.odds import win_chances"
THEIRS = "import icepool; from benchmark.baselines import icepool_chance"


def measure(folder):
    if abs(icepool_chance(200) - win_chances([0, 0], 0, Rules(200))[0]) > 1e-9:
        raise RuntimeError("The baseline works out something else.")
    cold = medians(
        lambda: in_new_process(OURS, "win_chances([0, 0], 0, Rules(1000))")[0],
        lambda: in_new_process(THEIRS, "icepool_chance(1000)")[0],
        repeats=7,
    )
    yield faster("Cold odds, 2 players to 1000, against icepool", *cold, 200)

    with closing(Store(folder)) as store:
        table = games.start(store, new_setup("ABCD", Rules(), seed=1))
        roll, odds = medians(
            lambda: timed(Moves(table).roll),
            lambda: timed(live_chances, View.of(table.state)),
            repeats=101,
        )
    yield at_most("Odds after a roll, 4 players, against one saved roll", odds, roll, 1)

    simulated = medians(
        lambda: timed(simulate, 10**6, 2, Rules()) / 10**6,
        lambda: timed(plain_simulation, 5000, 500) / 5000,
        repeats=9,
    )
    yield faster("A simulated game, 2 players to 500, against a `randint` loop", *simulated, 150)

    for ending, equal in (("standard", False), ("equal turns", True)):
        (large, memory), (small, small_memory) = (
            in_new_process(
                OURS, f"win_chances(range(0, {7 * n}, 7), 1, Rules({100 * n}, equal_turns={equal}))"
            )
            for n in (100, 10)
        )
        what = f"Odds for 100 players to 10,000, {ending}, against 10 to 1000"
        measured = f"{duration(large)} against {duration(small)}"
        result = f"{memory:.0f} MB against {small_memory:.0f} MB"
        yield Row(what, measured, result, "under 500 MB", memory < 500)
