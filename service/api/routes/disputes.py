"""Filing disputes, reading them, and ruling on them."""

from typing import get_args
from uuid import UUID

from marshmallow import Schema, fields, validate

from domain.disputes import DisputeStatus
from kifu.forms import Name
from projections.views.dispute import DisputeSummary, DisputeView
from service.api import paging
from service.api.bodies.ruling import LONGEST_REASON, NewRuling, finding_of
from service.api.endpoint import RequestContext, Routes
from service.api.fields import FreeText, described, number, retry_key
from service.api.paging import Page, PageQuery, Pager
from service.application.use_cases.disputes import DisputeService

routes = Routes("Disputes")

MOST_RECEIPTS = 100


class NewDispute(Schema):
    n = number("The entry that you dispute. Leave it out to dispute the table as a whole.", lowest=1)
    reason = FreeText(
        LONGEST_REASON, required=True, metadata=described("Only you can read it until the table is over.")
    )
    receipts = fields.List(
        fields.Dict(),
        load_default=list,
        validate=validate.Length(max=MOST_RECEIPTS),
        metadata=described("Receipts that you hold for this table. The dispute's audit compares them with the log."),
    )


class DisputesQuery(Schema):
    status = Name(get_args(DisputeStatus))
    limit = paging.limit()
    cursor = paging.CursorField()


@routes(
    "POST",
    "/v1/tables/<uuid:table_id>/disputes",
    runs_on="costly",
    scope="play",
    body=NewDispute(),
    response=DisputeView,
    status=201,
    headers=retry_key("dispute"),
)
def file_dispute(request: RequestContext, disputes: DisputeService, table_id: UUID) -> DisputeView:
    """Dispute a table at which you have a seat, or one of its entries."""
    body = request.body
    return disputes.file(
        request.bearer, str(table_id), body.get("n"), body["reason"], body["receipts"], request.retry_key
    )


@routes(
    "GET",
    "/v1/tables/<uuid:table_id>/disputes",
    runs_on="costly",
    scope="play",
    query=PageQuery(),
    response=Page[DisputeView],
)
def list_table_disputes(request: RequestContext, disputes: DisputeService, table_id: UUID) -> Page[DisputeView]:
    """A table's disputes with their rulings, oldest first, for its players and for operators."""
    return Pager("table_disputes", request.query).page_by_index(disputes.at_table(request.bearer, str(table_id)))


@routes("GET", "/v1/disputes", query=DisputesQuery(), response=Page[DisputeSummary])
def list_disputes(request: RequestContext, disputes: DisputeService) -> Page[DisputeSummary]:
    """For operators: the disputes at every table, oldest first, without their audits.

    A private table's are listed once it is over.
    """
    pager = Pager("disputes", request.query)
    summaries, last = disputes.queue(request.bearer, request.query.get("status"), pager.key_after(0), pager.limit)
    return Page(summaries, pager.cursor(last))


@routes("GET", "/v1/disputes/<uuid:dispute_id>", runs_on="costly", scope="play", response=DisputeView)
def get_dispute(request: RequestContext, disputes: DisputeService, dispute_id: UUID) -> DisputeView:
    """One dispute, for its table's players and for operators."""
    return disputes.get(request.bearer, str(dispute_id))


@routes("POST", "/v1/disputes/<uuid:dispute_id>/ruling", runs_on="costly", body=NewRuling(), response=DisputeView)
def rule_on_dispute(request: RequestContext, disputes: DisputeService, dispute_id: UUID) -> DisputeView:
    """For operators: dismiss a dispute, or rule that the result stands, is void, or is replaced.

    The table must be over, and not one that you played at. The ruling in force is the latest on any of its
    disputes that is not `dismissed`.
    """
    return disputes.rule(request.bearer, str(dispute_id), finding_of(request.body), request.body["reason"])
