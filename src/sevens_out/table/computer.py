"""How computer players decide, which they need to do only when they have points to bank."""

from sevens_out.rules.game import Game, Position
from sevens_out.rules.player import BANKS_AT, Skill
from sevens_out.table import best_play

PACE = 0.9  # seconds between a computer's rolls, for whoever is showing the game
QUICK_PACE = 0.25
AUTO_PACE = 0.5  # when the rest of a person's turn is rolled for them


def needs_best_play(game: Game) -> bool:
    return game.mover.computer is Skill.PERFECT and game.turn.is_at_risk(game.rules)


def banks(game: Game) -> bool:
    if not (game.mover.computer and game.turn.is_at_risk(game.rules)):
        return False
    if needs_best_play(game):
        return best_play.advice(Position.of(game)).bank
    return game.turn.rolled >= BANKS_AT[game.mover.computer]
