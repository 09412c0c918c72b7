"""Reading a table: its view now or at any entry, its feed, and its record."""

import hashlib
from collections.abc import Sequence
from typing import Any
from uuid import UUID

import msgspec
from flask import Response
from marshmallow import Schema, ValidationError, fields, validates_schema
from msgspec import Struct

from domain.canonical import ascii_json
from domain.receipts import Record
from domain.refusals import Malformed
from kifu.forms import fold
from projections.views.table import View
from service.api import paging
from service.api.downloads import json_download
from service.api.endpoint import RequestContext, Routes
from service.api.fields import LARGEST_NUMBER, query_number, wait
from service.api.paging import Pager
from service.api.streams import stream_request, stream_response, wants_stream
from service.application.use_cases.views import ViewService

routes = Routes("Play")


class ViewerField(fields.String):
    def __init__(self) -> None:
        note = "A seat's number, or `all` for every secret. Any but your own: only once the table is over."
        super().__init__(metadata={"description": note, "pattern": "^([0-9]|all)$"})

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> Any:
        if (typed := fold(value)) != "all" and not (typed.isdecimal() and len(typed) < 9):
            raise ValidationError("Must be a seat's number, or all.")
        return typed if typed == "all" else int(typed)


class ViewQuery(Schema):
    after = query_number("Respond as soon as the table's `n` is above this.")
    wait = wait("for an entry after `after`")
    at = query_number("The view as it was after this entry.", lowest=1)
    seat = ViewerField()

    @validates_schema
    def _not_both(self, typed: dict[str, Any], **_: object) -> None:
        if "at" in typed and "after" in typed:
            raise ValidationError("Give `at` or `after`, not both.", "at")


class FeedQuery(Schema):
    after = query_number("Give the entries after this one.", load_default=0)
    wait = wait("for an entry, if there is none yet")
    seat = ViewerField()
    limit = paging.limit(paging.LONGEST_PAGE)
    cursor = paging.CursorField()


class FeedPage(Struct, frozen=True):
    items: Sequence[Any]
    next: str | None


_IF_CHANGED = {"If-None-Match": "The `ETag` of a view that you hold. If it is still the same, the response is 304."}
_RESUME = {"Last-Event-ID": "For a stream: the `n` of the last event that you got."}


@routes(
    "GET",
    "/v1/tables/<uuid:table_id>",
    runs_on="loop",
    access="anyone",
    query=ViewQuery(),
    response=View,
    streams=True,
    headers=_IF_CHANGED | _RESUME,
)
def get_view(request: RequestContext, views: ViewService, table_id: UUID) -> Response:
    """The caller's view of a table, or a spectator's.

    With `Accept: text/event-stream`, the current view at once and then each newer one, until the table is over.
    """
    query, at = request.query, request.query.get("at")
    if wants_stream(request):
        if at:
            raise Malformed({"at": ["A stream follows the table as it is now."]})
        return stream_response(lambda: views.stream_views(stream_request(request, table_id)))
    seat, after = query.get("seat"), query.get("after", 0)
    return _with_etag(request, views.view(request.caller, str(table_id), seat, at=at, after=after, wait=request.wait))


@routes(
    "GET",
    "/v1/tables/<uuid:table_id>/entries",
    runs_on="loop",
    access="anyone",
    query=FeedQuery(),
    response=FeedPage,
    streams=True,
    headers=_RESUME,
)
def get_feed(request: RequestContext, views: ViewService, table_id: UUID) -> FeedPage | Response:
    """The caller's feed: every entry, with the facts that are addressed to them.

    With `Accept: text/event-stream`, an event for each entry, until the table is over.
    """
    query, pager = request.query, Pager("entries", request.query)
    after = min(max(pager.key_after(query["after"]), 0), LARGEST_NUMBER)
    if wants_stream(request):
        return stream_response(lambda: views.stream_feed(stream_request(request, table_id), after))
    seat = query.get("seat")
    items, last = views.feed(request.caller, str(table_id), seat, after=after, limit=pager.limit, wait=request.wait)
    return FeedPage(list(map(msgspec.Raw, items)), pager.cursor(last))


@routes("GET", "/v1/tables/<uuid:table_id>/record", runs_on="costly", access="anyone", response=Record)
def get_record(request: RequestContext, views: ViewService, table_id: UUID) -> Response:
    """The record of a table that is over, with every secret. `kifu verify` checks it."""
    record = views.record(request.caller, str(table_id))
    return json_download(f"kifu-{record.table}", ascii_json(record))


def _with_etag(request: RequestContext, body: bytes) -> Response:
    """Sends the view with its `ETag`, or 304 if the client already has it."""
    tag = hashlib.sha256(body).hexdigest()[:32]
    headers = {"ETag": f'"{tag}"', "Cache-Control": "private, no-cache", "Vary": "Authorization, Accept"}
    if request.http.if_none_match.contains_weak(tag):
        return Response(status=304, headers=headers)
    return Response(body, headers=headers, content_type="application/json")
