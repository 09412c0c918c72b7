"""Filing disputes, reading them, and ruling on them."""

from collections.abc import Sequence
from typing import get_args
from uuid import UUID

from marshmallow import Schema

from domain.disputes import Dispute, DisputeStatus
from domain.refusals import Forbidden, NotFound
from domain.store.rows import TableMetadata
from kifu.forms import Name
from projections.views.dispute import DisputeSummary, DisputeView, with_audit
from service.api import paging
from service.api.access import may_see, visible_metadata
from service.api.endpoint import RequestContext, Routes
from service.api.fields import Words, described, number, retry_key
from service.api.new_ruling import LONGEST_REASON, NewRuling, finding_of
from service.api.paging import Page

routes = Routes("Disputes")


class NewDispute(Schema):
    n = number("The entry that you dispute. Leave it out to dispute the table as a whole.", lowest=1)
    reason = Words(LONGEST_REASON, required=True, metadata=described("Only you can read it until the table is over."))


class TableDisputesQuery(Schema):
    limit = paging.limit()
    cursor = paging.Cursor("table_disputes")


class QueueQuery(Schema):
    status = Name(get_args(DisputeStatus))
    limit = paging.limit()
    cursor = paging.Cursor("disputes")


@routes(
    "POST",
    "/v1/tables/<uuid:table_id>/disputes",
    scope="play",
    body=NewDispute(),
    answer=DisputeView,
    status=201,
    headers=retry_key("dispute"),
)
def file_dispute(call: RequestContext, table_id: UUID) -> DisputeView:
    """Dispute a table at which you have a seat, or one of its entries."""
    table = visible_metadata(call, table_id)
    dispute = call.service.disputes.file(table, call.player, call.body.get("n"), call.body["reason"], call.retry_key)
    return _views(call, table, [dispute])[0]


@routes(
    "GET", "/v1/tables/<uuid:table_id>/disputes", scope="play", query=TableDisputesQuery(), answer=Page[DisputeView]
)
def list_table_disputes(call: RequestContext, table_id: UUID) -> Page[DisputeView]:
    """A table's disputes with their rulings, oldest first, for its players and for operators."""
    table = visible_metadata(call, table_id)
    if not _is_party(call, table):
        raise Forbidden("not_seated", "Only a table's players and the operators can read its disputes.")
    page = paging.numbered("table_disputes", list(call.service.disputes.at(table.id).values()), call.query)
    return Page(_views(call, table, page.items), page.next)


@routes("GET", "/v1/disputes", query=QueueQuery(), answer=Page[DisputeSummary])
def list_disputes(call: RequestContext) -> Page[DisputeSummary]:
    """For operators: the disputes at every table, oldest first, without their audits.

    A private table's are listed once it is over.
    """
    _must_be_operator(call)
    disputes, query = call.service.disputes, call.query
    queued = disputes.queued(query.get("status"), query.get("cursor", (0, ""))[0], query["limit"] + 1)
    page, more = paging.cut("disputes", queued, query["limit"], lambda dispute: (dispute.position, ""))
    return Page(list(disputes.summaries_of_queue(page, call.player)), more)


@routes("GET", "/v1/disputes/<uuid:dispute_id>", scope="play", answer=DisputeView)
def get_dispute(call: RequestContext, dispute_id: UUID) -> DisputeView:
    """One dispute, for its table's players and for operators."""
    table, dispute = _readable(call, dispute_id)
    return _views(call, table, [dispute])[0]


@routes("POST", "/v1/disputes/<uuid:dispute_id>/ruling", body=NewRuling(), answer=DisputeView)
def rule_on_dispute(call: RequestContext, dispute_id: UUID) -> DisputeView:
    """For operators: rule that the result stands, is void, or is replaced.

    The table must be over, and not one that you played at. The latest ruling on any of its disputes counts.
    """
    _must_be_operator(call)
    table, dispute = _readable(call, dispute_id)
    ruled = call.service.disputes.rule(table, dispute.id, call.player, finding_of(call.body), call.body["reason"])
    return _views(call, table, [ruled])[0]


def _readable(call: RequestContext, dispute_id: UUID) -> tuple[TableMetadata, Dispute]:
    table, dispute = call.service.disputes.find(str(dispute_id))
    if not (may_see(call, table) and _is_party(call, table)):
        raise NotFound("dispute")
    return table, dispute


def _is_party(call: RequestContext, table: TableMetadata) -> bool:
    return call.player in table.players or call.service.players.is_operator(call.caller)


def _must_be_operator(call: RequestContext) -> None:
    if not call.service.players.is_operator(call.caller):
        raise Forbidden("forbidden", "This is for operators. Your own disputes are listed with their tables.")


def _views(call: RequestContext, table: TableMetadata, disputes: Sequence[Dispute]) -> list[DisputeView]:
    audit = call.service.auditor.report(table) if disputes else None
    return [with_audit(summary, audit) for summary in call.service.disputes.summaries(table, disputes, call.player)]
