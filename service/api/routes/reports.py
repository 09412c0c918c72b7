"""Reporting a chat line or a name, and the operators' queue of reports."""

from collections.abc import Mapping
from typing import Any, get_args
from uuid import UUID

from marshmallow import Schema, ValidationError, fields, validates_schema

from domain.canonical import millis
from kifu.forms import Name
from service.api import paging
from service.api.bodies.acts import Reasoned, player_field
from service.api.bodies.ruling import LONGEST_REASON
from service.api.endpoint import RequestContext, Routes
from service.api.fields import FreeText, described, number
from service.api.paging import Page, Pager
from service.application.use_cases.reports import FiledReport, PlayerReport, ReportService, ReportStatus

routes = Routes("Moderation")


class NewReport(Schema):
    player = player_field()
    tournament = fields.UUID(metadata=described("A tournament whose name is reported."))
    table = fields.UUID()
    line = number("The `n` of a chat line at `table`.", lowest=1)
    reason = FreeText(LONGEST_REASON, metadata=described("For the operators alone."))

    @validates_schema
    def _has_one_subject(self, body: Mapping[str, Any], **_: object) -> None:
        if body.keys() - {"reason"} not in ({"player"}, {"tournament"}, {"table", "line"}):
            raise ValidationError(
                "Must have player or tournament, for a name, or table and line, for a chat line.", "body"
            )


class ReportsQuery(Schema):
    status = Name(get_args(ReportStatus))
    limit = paging.limit()
    cursor = paging.CursorField()


@routes("POST", "/v1/reports", scope="play", body=NewReport(), response=FiledReport, status=201)
def file_report(request: RequestContext, reports: ReportService) -> FiledReport:
    """Report a player's or a tournament's name, or a chat line at a table where you have a seat.

    The player is not told who reported them. Reporting the same thing again gives the first report.
    """
    body = request.body
    if "player" in body:
        return reports.report_name(request.bearer, body["player"], body.get("reason"))
    if "tournament" in body:
        return reports.report_tournament(request.bearer, str(body["tournament"]), body.get("reason"))
    return reports.report_line(request.bearer, str(body["table"]), body["line"], body.get("reason"))


@routes("GET", "/v1/reports", query=ReportsQuery(), response=Page[PlayerReport])
def list_reports(request: RequestContext, reports: ReportService) -> Page[PlayerReport]:
    """For operators: the reports, oldest first.

    Those about you are left out, and so are those from an unfinished table at which you have a seat.
    """
    pager = Pager("reports", request.query)
    found = reports.queue(request.bearer, request.query.get("status"), pager.after, pager.to_fetch)
    return pager.page(found, lambda report: (millis(report.at), report.id))


@routes("POST", "/v1/reports/<uuid:report_id>/close", body=Reasoned(), status=204)
def close_report(request: RequestContext, reports: ReportService, report_id: UUID) -> None:
    """For operators: mark a report as dealt with."""
    reports.close(request.bearer, str(report_id), request.body["reason"])
