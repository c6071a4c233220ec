"""Work that the players have to wait for."""

from sevens_out.rules.house import Rules
from sevens_out.table import computer
from sevens_out.terminal.screen import Screen


def prepare(rules: Rules, screen: Screen) -> None:
    with screen.progress("Working out the best play, just this once") as progress:
        computer.prepare(rules, progress)
