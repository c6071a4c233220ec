"""The entries that change who is at the table."""

from dataclasses import replace

from sevens_out.rules.errors import RuleError
from sevens_out.rules.game import Game, check_playing, pass_dice, player_at
from sevens_out.rules.player import DiceKind, Player
from sevens_out.rules.turn import Ending


def join(game: Game, name: str, dice: DiceKind, sitter_id: int | None) -> Game:
    _check_open_to_joiners(game)
    return game.seating(
        Player(name, dice, comings_and_goings=(game.turn.round,), sitter_id=sitter_id)
    )


def come_back(game: Game, seat: int) -> Game:
    _check_open_to_joiners(game)
    if player_at(game, seat).present:
        raise RuleError("{name} is at the table already.", name=game.players[seat])
    return _come_or_go(game, seat)


def leave(game: Game, seat: int) -> Game:
    check_playing(game)
    player = player_at(game, seat)
    if not player.present:
        raise RuleError("{name} has left already. They can come back by joining.", name=player)
    others = [other for other in game.players if other.present and other is not player]
    if not others or (not player.computer and all(other.computer for other in others)):
        raise RuleError(
            "{name} is the last one here. Quit instead, and the game will wait.", name=player
        )
    game = _come_or_go(game, seat)
    if seat == game.turn.seat:
        return pass_dice(game, replace(game.turn, ending=Ending.LEFT))
    return game


def rename(game: Game, seat: int, name: str, sitter_id: int | None) -> Game:
    player = player_at(game, seat)
    if sitter_id is None:
        name = game.free_name(name, seat)
    return _with_player(game, seat, replace(player, name=name, sitter_id=sitter_id))


def _check_open_to_joiners(game: Game) -> None:
    check_playing(game)
    if game.last_round:
        raise RuleError("Nobody joins once the target is reached. Join the rematch instead.")


def _come_or_go(game: Game, seat: int) -> Game:
    player = game.players[seat]
    moves = (*player.comings_and_goings, game.turn.round)
    return _with_player(game, seat, replace(player, comings_and_goings=moves))


def _with_player(game: Game, seat: int, player: Player) -> Game:
    return replace(game, players=(*game.players[:seat], player, *game.players[seat + 1 :]))
