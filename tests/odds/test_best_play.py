from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from benchmark.baselines import value_iteration
from sevens_out import Rules
from sevens_out.odds import best_play, win_chances
from sevens_out.odds.best_play import advise, when_to_bank
from sevens_out.odds.simulation import simulate
from sevens_out.odds.solver import solve
from sevens_out.odds.tables import roll_chances

PUSH = Rules(push_your_luck=True)
PIG = np.array([1, 0, 1, 1, 1, 1, 1]) / 6


@pytest.mark.parametrize(
    ("banks", "at_risk", "move", "chance"),
    [
        ([0, 0], 0, "roll", 0.547023438),
        ([0, 0], 30, "roll", 0.629888302),
        ([0, 0], 50, "bank", 0.718954901),
        ([40, 55], 22, "roll", 0.595156370),
    ],
)
def test_reference_figures(banks, at_risk, move, chance):
    assert advise(banks, 0, at_risk, PUSH).move == move
    found = win_chances(banks[::-1], 1, PUSH, at_risk=at_risk)
    assert found == pytest.approx([1 - chance, chance], abs=1e-8)


def test_pig_as_published_by_neller_and_presser():
    assert solve(PIG, 100).wins[100, 100] == pytest.approx(0.530592725, abs=1e-9)


@pytest.mark.parametrize(
    ("roll", "target"),
    [(PIG, 1), (PIG, 30), (roll_chances(PUSH), 20), (np.array([0.4, 0.1, 0, 0.5]), 15)],
)
def test_every_position_against_value_iteration(roll, target):
    plain, solution = value_iteration(roll.tolist(), target, 1e-13), solve(roll, target)
    for mine, theirs in np.ndindex(target, target):
        for risk in range(0, target - mine, 4):
            rolling, banking = solution.choices(target - mine, target - theirs, risk)
            best = max(rolling, banking) if risk else rolling
            assert best == pytest.approx(plain[mine][theirs][risk], abs=1e-10)


def test_the_picture_agrees_with_the_advice():
    runs = when_to_bank(15, PUSH)
    pictured = {(bank, risk) for bank, low, high in runs for risk in range(low, high)}
    assert pictured
    for bank in range(0, 100, 7):
        for risk in range(1, 100 - bank):
            assert advise([bank, 15], 0, risk, PUSH).bank == ((bank, risk) in pictured)


def test_perfect_players_win_as_often_as_the_solver_says():
    results = simulate(200_000, 2, PUSH, seed=1, banks_at=[None, None])
    assert results.wins[0] / results.games == pytest.approx(0.547023, abs=2 * results.margin(0))


def test_the_cache_is_written_used_and_rebuilt(cli, home):
    command = ("odds", "--push-your-luck", "--scores", "40,55", "--at-risk", 22)
    expected = {"chances": pytest.approx([0.595156370, 0.404843630], abs=1e-8), "advice": "roll"}
    assert cli.json(*command) == expected
    (cache,) = (home / "cache").iterdir()
    whole, written = cache.read_bytes(), cache.stat().st_mtime_ns
    cli("odds", "--push-your-luck", "--target", 50)
    assert cache.stat().st_mtime_ns == written
    for damaged in (b"", whole[:-8], whole[:-9] + b"\x55" * 9):
        cache.write_bytes(damaged)
        assert cli.json(*command) == expected
        assert cache.read_bytes() == whole


def test_more_than_two_players_have_only_an_estimate(cli):
    table = ("--push-your-luck", "--players", 3)
    assert "simulate" in cli("odds", *table, status=2).stderr
    assert "estimate" in cli("simulate", *table, "--skill", "perfect", "--games", 999).stdout


def test_a_ready_solution_never_waits_for_a_solve_in_progress():
    ready = best_play.solution(PUSH)
    with ThreadPoolExecutor(1) as pool, best_play._solving[PUSH]:
        assert pool.submit(best_play.solution, PUSH).result(timeout=30) is ready
