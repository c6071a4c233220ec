"""The push-your-luck solver, and what perfect play is worth."""

import time

from benchmark.baselines import value_iteration
from benchmark.measuring import Row, duration, faster, in_new_process, medians, timed
from sevens_out import Rules
from sevens_out.odds.simulation import simulate
from sevens_out.odds.solver import solve
from sevens_out.odds.tables import roll_chances

RULES = Rules(push_your_luck=True)
IMPORTS = "from sevens_out import Rules; from sevens_out.odds import win_chances"
GAMES = 2_000_000  # in each seat


def measure(_folder):
    roll = roll_chances(RULES)
    start = time.perf_counter()
    plain = value_iteration(roll.tolist(), 100)
    baseline = time.perf_counter() - start
    if abs(plain[0][0][0] - solve(roll, 100).wins[100, 100]) > 1e-7:
        raise RuntimeError("The baseline works out something else.")
    (ours,) = medians(lambda: timed(solve, roll, 100), repeats=9)
    yield faster("Solving push your luck to 100, against value iteration", ours, baseline, 100)

    seconds, memory = in_new_process(
        IMPORTS, "win_chances([0, 0], 0, Rules(500, push_your_luck=True))"
    )
    yield Row("Solving it to 500", duration(seconds), f"{memory:.0f} MB", "under 200", memory < 200)

    best = min(range(20, 71, 2), key=lambda sum: perfect_wins(sum, GAMES // 10))
    share = perfect_wins(best, GAMES, seed=10)
    what = "Perfect play against the best fixed sum, to 100, starts alternating"
    measured = f"banking at {best}; {2 * GAMES:,} games"
    yield Row(what, measured, f"wins {share:.2%}", "about 51.2%", abs(share - 0.512) < 0.002)


def perfect_wins(fixed_sum, games, seed=1):
    first = simulate(games, 2, RULES, seed, banks_at=[None, fixed_sum]).wins[0]
    second = simulate(games, 2, RULES, seed + 1, banks_at=[fixed_sum, None]).wins[1]
    return (first + second) / (2 * games)
