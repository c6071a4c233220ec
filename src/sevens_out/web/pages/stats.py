"""The host's page of players' records and the dice."""

from starlette.responses import Response

from sevens_out.records.stats import stats
from sevens_out.web.visit import Open, Visit, route


async def page(visit: Visit) -> Response:
    return visit.page("stats", stats=await visit.aside(stats))


ROUTES = [route("GET", "/stats", page, Open.HOST)]
