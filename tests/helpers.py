"""Ways to play a game from a test."""

import json
import os
import subprocess
import sys
from pathlib import Path

from sevens_out import Game, Rules
from sevens_out.rules.events import Fixed, Rolled, Totalled
from sevens_out.rules.notation import read_turn
from sevens_out.rules.play import apply
from sevens_out.rules.player import DiceKind
from sevens_out.table import games
from sevens_out.table.moves import Moves
from sevens_out.table.setup import new_setup

ROOT = Path(__file__).parent.parent
FIXTURES = ROOT / "tests" / "fixtures"
SEVEN_FIRST = 1  # a seed whose first roll is a 7


class Command:
    """The real `sevens-out`, in a process of its own, with a data folder of its own."""

    def __init__(self, home, module="sevens_out"):
        self.home, self._module = home, module

    def _process(self, arguments, env):
        unset = {"NO_COLOR", "FORCE_COLOR", "PYTHONUNBUFFERED"}
        return {
            "args": [sys.executable, "-m", self._module, *map(str, arguments)],
            "env": {name: value for name, value in os.environ.items() if name not in unset}
            | {"SEVENS_OUT_HOME": str(self.home), "PYTHONIOENCODING": "utf-8", "COLUMNS": "80"}
            | (env or {}),
        }

    def __call__(self, *arguments, lines=(), status=0, env=None, encoding="utf-8", **options):
        done = subprocess.run(
            **self._process(arguments, env),
            input="".join(f"{line}\n" for line in lines),
            capture_output=True,
            encoding=encoding,
            timeout=120,
            **options,
        )
        assert "Traceback" not in done.stderr, done.stderr
        assert done.returncode == status, done.stderr
        return done

    def start(self, *arguments, env=None, **streams):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE) | streams
        return subprocess.Popen(**self._process(arguments, env), **pipes, encoding="utf-8")

    def json(self, *arguments):
        return json.loads(self(*arguments, "--json").stdout)

    def real(self, *arguments, lines=(), **options):
        """Play with real dice, in plain lines."""
        return self("play", *arguments, "--dice", "real", "--plain", lines=lines, **options)

    def totals(self, *id):
        return {player["name"]: player["total"] for player in self.json("show", *id)["players"]}


def read_until(process, text):
    """What a running process prints, up to the end of the first line with this text."""
    seen = []
    for line in process.stdout:
        seen.append(line)
        if text in line:
            return "".join(seen)
    raise AssertionError(f"{text!r} never came: {''.join(seen)}{process.stderr.read()}")


def played(*steps, names="Ann Bob", **rules):
    """A real-dice game after these typed turns and events."""
    return then(Game.start(names.split(), Rules(**rules)), *steps)


def then(game, *steps):
    for step in steps:
        for event in _events(step) if isinstance(step, str) else [step]:
            game = apply(game, event)
    return game


def fix(round, seat, text):
    return Fixed(round, seat, read_turn(text))


def real_table(store, *lines, names="Ann Bob", **rules):
    table = games.start(store, new_setup(names.split(), Rules(**rules), dice=DiceKind.REAL))
    enter(table, *lines)
    return table


def enter(table, *lines):
    for line in lines:
        entry = read_turn(line)
        if isinstance(entry, int):
            Moves(table).end_turn(Totalled(entry))
        else:
            Moves(table).enter_rolls(entry)


def _events(text):
    entry = read_turn(text)
    return [Totalled(entry)] if isinstance(entry, int) else [Rolled(roll) for roll in entry]
