"""Games as JSON for scripts: the output of `show --json` and `games --json`."""

from dataclasses import asdict

from sevens_out.model.fields import Json
from sevens_out.model.saved_game import Listing
from sevens_out.model.state import State
from sevens_out.views.view import View


def game_summary(state: State) -> Json:
    view, levels = View(state, practice=False), state.practice.levels
    return {
        "id": view.id,
        "status": _status(view.finished),
        "target": view.rules.target,
        "rules": asdict(view.rules),
        "current": view.current.player.name if view.current else None,
        "winners": [seat.player.name for seat in view.winners],
        "question": _question(state),
        "players": [
            {
                "name": seat.player.name,
                "total": seat.total,
                "left": not seat.player.present,
                "dice": seat.player.dice,
                "computer": bool(seat.player.computer),
                "practice": levels.get(seat.number),
            }
            for seat in view.seats
        ],
        "turns": [
            {
                "round": turn.round,
                "player": turn.player.name,
                "rolls": [shown.roll.faces for shown in turn.rolls],
                "points": turn.points,
                "counts": turn.counts,
            }
            for turn in view.turns()
        ],
    }


def listing_summary(listing: Listing) -> Json:
    return {
        "id": listing.id,
        "status": _status(listing.finished),
        "players": listing.names,
        "played_at": listing.played_at.isoformat(timespec="seconds"),
    }


def _question(state: State) -> Json | None:
    asked = state.practice.question
    if asked is None:
        return None
    return {
        "player": state.game.players[asked.seat].name,
        "left": asked.sum.left,
        "right": asked.sum.right,
        "answer": asked.sum.answer,
    }


def _status(finished: bool) -> str:
    return "finished" if finished else "playing"
