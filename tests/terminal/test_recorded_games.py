"""Whole games through the real command. RECORD=1 rewrites the transcripts, to be reviewed."""

import os

import pytest

from harness.command import ROOT

GAMES = {
    "real-dice": (
        "play Ann Bob --dice real --target 100 --plain",
        "36 33 15 25|3 4|join Cy|=40|=700|undo|=7|leave Bob|fix 1 ann: 66 55|rename Cy: Cyrus|"
        "5+6|6-6, 6-6, 6-6, 6-6, 1-2|rematch|quit",
    ),
    "against-the-computer": ("play Ann --computer 1 --target 40 --seed 4", "|auto|auto"),
    "equal-turns": (
        "play Ann Bob --dice real --target 20 --equal-turns --no-doubles --plain",
        "66 55 34|=22",
    ),
}


@pytest.mark.parametrize("name", GAMES)
def test_recorded_game(cli, name):
    command, lines = GAMES[name]
    done = cli(*command.split(), lines=lines.split("|"), env={"COLUMNS": "60"})
    assert " win" in done.stdout
    recorded = ROOT / "tests" / "recorded" / f"{name}.txt"
    if os.environ.get("RECORD"):
        recorded.write_text(done.stdout, encoding="utf-8")
    assert done.stdout == recorded.read_text(encoding="utf-8")
