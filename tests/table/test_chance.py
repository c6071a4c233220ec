from collections import Counter

import pytest

from sevens_out import Rules
from sevens_out.rules.dice import ALL_ROLLS
from sevens_out.table.chance import throw
from sevens_out.table.setup import new_setup


@pytest.mark.parametrize("seed", [None, 1])
def test_virtual_dice_are_uniform(seed):
    counts = Counter(throw(seed, number) for number in range(72_000))
    chi_squared = sum((counts[roll] - 2000) ** 2 / 2000 for roll in ALL_ROLLS)
    assert chi_squared < 120  # 35 degrees of freedom: fair dice fail about once in 10**10 runs


def test_seeded_dice_never_change():
    assert " ".join(str(throw(1, number)) for number in range(6)) == "1-6 5-1 4-6 1-4 1-3 2-6"


def test_the_highest_die_starts_and_the_order_wraps_round():
    starters, ties = set(), 0
    for seed in range(60):
        setup = new_setup(["A", "B", "C"], Rules(), roll_for_first=True, seed=seed)
        order = "".join(player.name for player in setup.players)
        assert order in ("ABC", "BCA", "CAB")
        faces = dict(setup.roll_offs[-1])
        assert faces.pop(0) > max(faces.values())
        starters.add(order[0])
        ties += len(setup.roll_offs) > 1
    assert starters == set("ABC")
    assert ties
