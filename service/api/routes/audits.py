"""The server's own audit of a table that is over, and its account of any one entry."""

from uuid import UUID

from domain.audit import Report
from domain.refusals import Conflict
from projections.views.explanation import Explanation
from service.api.access import visible_metadata, visible_table
from service.api.endpoint import RequestContext, Routes

routes = Routes("Disputes")


@routes("GET", "/v1/tables/<uuid:table_id>/audit", access="anyone", answer=Report)
def get_audit(call: RequestContext, table_id: UUID) -> Report:
    """The checks of `kifu verify`, run on the rows that are stored for a table that is over.

    A check that fails is an answer like any other, with `ok` false.
    """
    report = call.service.auditor.report(visible_metadata(call, table_id))
    if report is None:
        raise Conflict("table_not_over", "An audit can quote any secret, so it is given out when the table is over.")
    return report


@routes("GET", "/v1/tables/<uuid:table_id>/entries/<int:n>/explanation", access="anyone", answer=Explanation)
def get_explanation(call: RequestContext, table_id: UUID, n: int) -> Explanation:
    """Who or what made an entry, when it was due, what the seat could see, and what else it could have played.

    Only once the table is over.
    """
    return call.service.presenter.explanation(visible_table(call, table_id), n)
