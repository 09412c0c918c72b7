"""The server's own audit of a table that is over, and its explanation of any one entry."""

from uuid import UUID

from domain.audit import Report
from projections.views.explanation import Explanation
from service.api.endpoint import RequestContext, Routes
from service.application.use_cases.views import ViewService

routes = Routes("Disputes")


@routes("GET", "/v1/tables/<uuid:table_id>/audit", runs_on="costly", access="anyone", response=Report)
def get_audit(request: RequestContext, views: ViewService, table_id: UUID) -> Report:
    """The checks of `kifu verify`, run on the rows that are stored for a table that is over.

    A check that fails still gives status 200, with `ok` false. Strong bots are not run again, so their moves count as
    unchecked.
    """
    return views.audit(request.caller, str(table_id))


@routes(
    "GET",
    "/v1/tables/<uuid:table_id>/entries/<int:n>/explanation",
    runs_on="costly",
    access="anyone",
    response=Explanation,
)
def get_explanation(request: RequestContext, views: ViewService, table_id: UUID, n: int) -> Explanation:
    """Who or what made an entry, when it was due, what the seat could see, and what else it could have played.

    Only once the table is over. It says who signed the entry, and runs a bot's move again, even a strong bot's.
    """
    return views.explanation(request.caller, str(table_id), n)
