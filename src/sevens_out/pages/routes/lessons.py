"""Running a lesson for tablets on the network: the teacher's desk, and the projector's board."""

from datetime import date
from urllib.parse import urlencode

from starlette.responses import Response

from sevens_out.pages.forms import read_choices
from sevens_out.pages.moves import seat_in
from sevens_out.pages.routes.home import lesson_rooms, lesson_tables
from sevens_out.pages.visit import OpenTo, Visit, go_to, route
from sevens_out.practice.ladder import LADDER, Aim, Stage
from sevens_out.reports import desk
from sevens_out.rules.errors import UnreadableError, message
from sevens_out.rules.notation import read_number
from sevens_out.storage.errors import NoSuchGameError
from sevens_out.table import lessons, people
from sevens_out.table.moves import Moves


async def page(visit: Visit) -> Response:
    store = visit.store
    if (group := lessons.group_in_lesson(store)) is not None:
        return _desk(visit, group)
    groups = people.groups(store.people.listed())
    group = visit.text("group") or (groups[0] if len(groups) == 1 else "")
    choices = lessons.last_choices(store)
    if visit.text("focus") in LADDER:
        choices = choices._replace(aim=Aim(Stage(visit.text("focus"))))
    return visit.page(
        "lesson",
        invitation=visit.invitation(),
        groups=groups,
        group=group,
        children=people.members(store, group) if group else [],
        choices=choices,
        sizes=lessons.TABLE_SIZES,
        usual_size=lessons.USUAL_SIZE,
    )


def _desk(visit: Visit, group: str) -> Response:
    store, rooms = visit.store, lesson_rooms(visit)
    pupils = {
        number: desk.pupils(store, room.table.state, room.table.seating)
        for number, room in rooms.items()
    }
    here = {pupil.name for table in pupils.values() for pupil in table}
    children = people.in_group(store.people.listed(), group)
    return visit.page(
        "lesson_desk",
        invitation=visit.invitation(),
        group=group,
        tables=lesson_tables(visit),
        pupils=pupils,
        absent=[child for child in children if child.name not in here],
    )


async def board(visit: Visit) -> Response:
    return visit.page("lesson_board", invitation=visit.invitation(), tables=lesson_tables(visit))


async def begin(visit: Visit) -> Response:
    fields = await visit.fields()
    group, absent = fields.text("group"), fields.texts("absent")
    lessons.begin(
        visit.store,
        group,
        [child for child in people.members(visit.store, group) if child.id not in absent],
        read_choices(fields),
        fields.number("size", message("Children to a table")),
        mixed=fields.text("tables") == "mixed",
    )
    return go_to("/lesson")


async def sit(visit: Visit) -> Response:
    """The children at a tablet have tapped their names."""
    fields, room = await visit.fields(), visit.room()
    if not room.table.seating.lesson_table:
        raise NoSuchGameError("That table is not here. The host may have closed it.")
    seats = [read_number(seat, message("Seat")) for seat in fields.texts("seats")]
    if not seats and not room.permissions(visit.device).seated:
        raise UnreadableError("Tap your name first.")
    Moves(room.table, device=visit.device).sit(*seats)
    return go_to(f"/games/{room.id}")


async def mark_absent(visit: Visit) -> Response:
    seat = seat_in(await visit.fields())
    Moves(visit.room().table).leave(seat)
    return go_to("/lesson")


async def seat_latecomer(visit: Visit) -> Response:
    lessons.seat_latecomer(
        visit.store, people.with_id(visit.store, (await visit.fields()).text("id"))
    )
    return go_to("/lesson")


async def end(visit: Visit) -> Response:
    group = lessons.group_in_lesson(visit.store)
    lessons.end(visit.store)
    chosen = {"since": date.today(), "group": group or ""}
    return go_to(f"/practice?{urlencode(chosen)}")


ROUTES = [
    route("GET", "/lesson", page, OpenTo.HOST),
    route("GET", "/lesson/board", board, OpenTo.HOST),
    route("POST", "/lesson", begin, OpenTo.HOST),
    route("POST", "/lesson/games/{id}/sit", sit, OpenTo.GUESTS),
    route("POST", "/lesson/games/{id}/absent", mark_absent, OpenTo.HOST),
    route("POST", "/lesson/late", seat_latecomer, OpenTo.HOST),
    route("POST", "/lesson/end", end, OpenTo.HOST),
]
