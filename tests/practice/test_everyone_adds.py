from collections import Counter
from itertools import count

import pytest

from harness.learners import FIRST_DAY
from sevens_out import Rules
from sevens_out.model.state import State
from sevens_out.practice.asking import Answered
from sevens_out.practice.ladder import LADDER
from sevens_out.practice.learner import Learner
from sevens_out.practice.sums import Level
from sevens_out.rules.events import Rolled
from sevens_out.table.chance import throw
from sevens_out.table.setup import new_setup

CLASS = ("Mum", "Ann", "Bo", "--everyone-adds", "--practice", "Ann=dice")


def sums_each(levels, seed):
    practice = dict(zip("ABCD", map(Level, levels.split()), strict=True))
    setup = new_setup("ABCD", Rules(200, equal_turns=True), practice=practice, everyone_adds=True)
    state, rolls = State.start(0, setup), count()

    def recall(seat):
        return Learner().starting(LADDER[(seed + seat) % 6], FIRST_DAY)

    while not state.finished:
        if asked := state.practice.question:
            state = state.after(Answered(asked.seat, asked.sum.answer))
        else:
            state = state.after(Rolled(throw(seed, next(rolls))), recall=recall)
    done = Counter(question.seat for question in state.practice.done)
    return [done[seat] for seat in range(4)]


@pytest.mark.parametrize(
    "levels",
    ["dice dice dice dice", "auto auto auto auto", "all all count count", "auto auto turn turn"],
)
@pytest.mark.parametrize("seed", range(4))
def test_children_at_one_level_end_within_one_sum(levels, seed):
    counts = sums_each(levels, seed)
    for level in levels.split():
        alike = [n for n, each in zip(counts, levels.split(), strict=True) if each == level]
        assert 0 < max(alike) <= min(alike) + 1


def test_a_parents_sums_go_round_each_at_their_own_level(cli):
    lines = ["36", "9", "21", "3", "12", "34"]
    said = cli.real(*CLASS, "--practice", "Bo=turn", lines=lines).stdout
    assert "A sum for Ann. Look at Mum's dice." in said
    assert "A sum for Bo. The turn has 9 so far, and this roll scores 3." in said
    assert {child["name"]: child["asked"] for child in cli.json("report")["players"]} == {
        "Ann": 2,
        "Bo": 1,
    }


def test_a_computer_waits_for_its_sums_to_be_done(cli):
    cli(
        "play",
        "Ann",
        "--computer",
        1,
        "--everyone-adds",
        "--practice",
        "Ann=dice",
        "--seed",
        1,
        lines=[""],
    )
    game = cli.json("show")
    assert (game["current"], game["question"]["player"]) == ("Computer", "Ann")
    assert len(game["turns"][-1]["rolls"]) == 1


def test_an_absent_child_is_skipped_and_loses_only_that_go(cli):
    cli.real(*CLASS, "--practice", "Bo=count", lines=["33", "skip"])
    asked = {"player": "Bo", "left": 3, "right": 3, "answer": 6}
    assert cli.json("show")["question"].items() >= asked.items()
    cli("resume", lines=["6", "21"])
    assert cli.json("show")["question"]["player"] == "Ann"
    cli("resume", lines=["skip", "skip"])
    assert cli.json("show")["question"] is None
    assert [child["name"] for child in cli.json("report")["players"]] == ["Bo"]


def test_a_total_that_somebody_else_will_add_is_held_back(cli):
    lines = ["=20", "=0", "=0", "36", "34"]
    said = cli.real(
        "Mum", "Ann", "Bo", "--everyone-adds", "--practice", "Bo=game", lines=lines
    ).stdout
    assert "The total was 20, and this turn scores 9" in said
    assert "29" not in said


def test_it_lasts_through_a_rematch_and_an_export(cli, tmp_path):
    cli.real(*CLASS, lines=["36", "skip"])
    cli("export", "-o", file := tmp_path / "game.json")
    cli("delete", 1, "--yes")
    cli("import", file)
    cli("rematch", lines=["34", "36"])
    assert (cli.json("show")["current"], cli.json("show")["question"]["player"]) == ("Bo", "Ann")
