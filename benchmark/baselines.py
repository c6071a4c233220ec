"""The plain ways to get the same answers. Tests check the fast ways against some of them."""

import random


def icepool_chance(target):
    """The starter's chance in a game of two: sums of scoring rolls, and the 7s by formula."""
    import icepool

    scoring = icepool.Die(
        [(a + b) * (2 if a == b else 1) for a in range(1, 7) for b in range(1, 7) if a + b != 7]
    )
    total, short = icepool.Die([0]), []
    while (chance := float(total.probability("<", target))) > 1e-13:
        short.append(chance)
        total += scoring
    win, before = 0.0, 1.0
    for turns in range(1, target):
        exactly, now = (1 / 6) ** turns, 0.0
        for rolls, chance in enumerate(short):
            now += exactly * chance
            exactly *= 5 / 6 * (rolls + turns) / (rolls + 1)
        win, before = win + (before - now) * before, now
        if now < 1e-13:
            break
    return win


def plain_simulation(games, target):
    wins, randint = [0, 0], random.randint
    for _ in range(games):
        totals, seat = [0, 0], 0
        while totals[seat] < target:
            a, b = randint(1, 6), randint(1, 6)
            if a + b == 7:
                seat = 1 - seat
            else:
                totals[seat] += (a + b) * (2 if a == b else 1)
        wins[seat] += 1
    return wins


def value_iteration(roll, target, tolerance=1e-9):
    """Push your luck, by sweeping every (my bank, their bank, at risk) until nothing moves."""
    bust = roll[0]
    scoring = [(points, chance) for points, chance in enumerate(roll) if points and chance]
    wins = [
        [[0.0] * (target - mine) + [1.0] * len(roll) for _ in range(target)]
        for mine in range(target)
    ]
    change = 1
    while change > tolerance:
        change = 0
        for mine in reversed(range(target)):
            for theirs in reversed(range(target)):
                turn, replies = wins[mine][theirs], wins[theirs]
                busting = bust * (1 - replies[mine][0])
                for risk in reversed(range(target - mine)):
                    best = busting
                    for points, chance in scoring:
                        best += chance * turn[risk + points]
                    if risk:
                        best = max(best, 1 - replies[mine + risk][0])
                    change = max(change, abs(best - turn[risk]))
                    turn[risk] = best
    return wins
