"""Each stated limit works, and one past it is refused in words that state it."""

import pytest

from sevens_out import Game, Rules, SevensOutError, play
from sevens_out.backup.archive import read_archive
from sevens_out.odds.simulation import simulate
from sevens_out.rules.notation import read_rolls
from sevens_out.spreadsheets.cells import read_cells
from sevens_out.table.worksheets import unnamed
from tests.helpers import played
from tests.spreadsheets.reading import class_list, grids

MB = 1024 * 1024
NO_GAMES = b'{"format": "sevens-out", "version": 1, "games": []}'


class StartedError(Exception):
    pass


def start_simulation(games):
    def stop(_):
        raise StartedError

    with pytest.raises(StartedError):
        simulate(games, 2, Rules(), progress=stop)
    return True


def padded(text, size):
    return (text + (b" " * 99 + b"\n") * (size // 100))[:size].ljust(size)


LIMITS = {
    "players": (100, "100", lambda n: Game.start(f"P{seat}" for seat in range(n))),
    "target": (10_000, "10,000", Rules),
    "push-your-luck target": (500, "500", lambda n: Rules(n, push_your_luck=True)),
    "name": (40, "40", lambda n: Game.start(["李" * n])),
    "turn total": (100_000, "100,000", lambda n: played(f"={n}")),
    "rolls in a turn": (
        5000,
        "5,000",
        lambda n: play(played(target=10_000, no_doubles=True, equal_turns=True), *[(1, 1)] * n),
    ),
    "typed line": (10_000, "10,000", lambda n: read_rolls("3 6".ljust(n))),
    "worksheets": (1000, "1,000", unnamed),
    "simulated games": (10**9, "1,000,000,000", start_simulation),
    "class list": (2 * MB, "2 MB", lambda n: class_list(padded(b"Ann\n", n))),
    "score grid": (2 * MB, "2 MB", lambda n: grids(padded(b"Ann\n9\n", n), Rules())),
    "rows in a sheet": (5000, "5,000", lambda n: read_cells(b"Ann\n" * n)),
    "columns in a sheet": (500, "500", lambda n: read_cells(b"Ann," * n)),
    "rounds in a grid": (1000, "1,000", lambda n: grids(b"Ann\n" + b"0\n" * n, Rules())),
    "JSON file": (500 * MB, "500 MB", lambda n: read_archive(NO_GAMES.ljust(n)).games == []),
}


@pytest.mark.parametrize("what", LIMITS)
def test_limits(what):
    limit, stated, attempt = LIMITS[what]
    assert attempt(limit)
    with pytest.raises(SevensOutError, match=stated):
        attempt(limit + 1)
