"""Sevens Out: roll two dice until a 7, doubles count twice, first to 500 wins."""

from sevens_out.rules.errors import RuleError, SevensOutError
from sevens_out.rules.game import Game
from sevens_out.rules.house import Rules
from sevens_out.rules.play import play

__all__ = ["Game", "RuleError", "Rules", "SevensOutError", "play"]
