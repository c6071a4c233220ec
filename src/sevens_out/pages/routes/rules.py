"""How to play, with a turn in pictures."""

from starlette.responses import Response

from sevens_out.pages.visit import OpenTo, Visit, route
from sevens_out.rules.errors import message
from sevens_out.rules.house import Rules
from sevens_out.text.language import _
from sevens_out.views.sheet import example_turn


async def page(visit: Visit) -> Response:
    game = visit.number("game", message("Game"))
    rules = visit.room(game).view.rules if game else Rules()
    # Translators: any short first name, for the player in an example.
    example = example_turn(_("Ann"), rules)
    return visit.page("rules", rules=rules, game=game, example=example)


ROUTES = [route("GET", "/rules", page, OpenTo.GUESTS)]
