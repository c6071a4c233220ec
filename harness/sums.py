"""The sums that games really ask."""

from itertools import count

from sevens_out import Game, Rules, play
from sevens_out.practice.sums import SCORING_STEPS
from sevens_out.practice.turn_sums import sums_of_latest_turn
from sevens_out.table.chance import throw


def all_sums_of_games(games, target=200):
    for seed in range(games):
        game = Game.start(["Ann", "Bo"], Rules(target))
        for number in count():
            game = play(game, throw(seed, number).faces)
            if game.latest_turn.ending:
                yield from (sum for _, sum in sums_of_latest_turn(game))
            if game.finished:
                break


def sums_of_games(games):
    """Those that keeping the score needs."""
    sums = all_sums_of_games(games)
    return (sum for sum in sums if sum.step in SCORING_STEPS and not sum.part_of)
