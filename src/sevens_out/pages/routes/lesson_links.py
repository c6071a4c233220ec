"""A lesson with no server: a link with its settings, and a file that each tablet hands in."""

from functools import partial
from urllib.parse import urlencode

from starlette.responses import Response
from starlette.routing import Route

from sevens_out.backup import hand_ins
from sevens_out.model.fields import Fields
from sevens_out.model.person import new_id
from sevens_out.model.settings import Choices
from sevens_out.pages.forms import read_choices
from sevens_out.pages.qr import qr_svg
from sevens_out.pages.routes.home import go_to_new_game
from sevens_out.pages.visit import OpenTo, Visit, download, route
from sevens_out.rules.errors import UnreadableError
from sevens_out.rules.names import split_names
from sevens_out.table import lessons
from sevens_out.text.language import _

_TEXTS = ("dice", "level", "target", "focus", "up_to")
_FLAGS = ("everyone_adds", "equal_turns", "no_doubles", "push_your_luck")


def _settings(visit: Visit) -> dict[str, str]:
    """Only these go into a link, so it can never carry a name."""
    return {name: visit.text(name) for name in (*_TEXTS, *_FLAGS) if visit.text(name)}


def _choices(visit: Visit) -> Choices:
    settings = _settings(visit)
    return read_choices(Fields({name: name in _FLAGS or text for name, text in settings.items()}))


async def page(address: str, visit: Visit) -> Response:
    if not _settings(visit):
        return visit.page("lesson_link", choices=lessons.USUAL, link=None)
    choices = _choices(visit)
    link = address + visit.runner.url(f"/lesson/play?{urlencode(_settings(visit))}")
    qr = await visit.runner.in_background(lambda _store: qr_svg(link))
    return visit.page("lesson_link", choices=choices, link=link, qr=qr)


async def tablet_page(visit: Visit) -> Response:
    return visit.page(
        "lesson_tablet",
        choices=_choices(visit),
        query=urlencode(_settings(visit)),
        seats=lessons.TABLE_SIZES[-1],
    )


async def play(visit: Visit) -> Response:
    fields, choices = await visit.fields(), _choices(visit)
    names = [name for text in fields.texts("names") for name in split_names(text)]
    if not names:
        raise UnreadableError("Type at least one player's name.")
    return go_to_new_game(
        visit, fields, lambda: lessons.begin_on_a_tablet(visit.store, names, choices)
    )


async def hand_in(visit: Visit) -> Response:
    file = hand_ins.hand_in(visit.store)
    notice = _("The lesson is saved as a file. Give it to your teacher.")
    return download(f"lesson-{new_id()[:6]}.json", file, notice)


def lesson_routes(address: str) -> list[Route]:
    """`address` is where the app was opened."""
    return [
        route("GET", "/lesson", partial(page, address), OpenTo.HOST),
        route("GET", "/lesson/play", tablet_page, OpenTo.HOST),
        route("POST", "/lesson/play", play, OpenTo.HOST),
        route("POST", "/lesson/hand-in", hand_in, OpenTo.HOST),
    ]
