"""Reading a table: its view now or at any entry, its feed, and its record."""

import hashlib
from collections.abc import Iterator, Sequence
from typing import Any
from uuid import UUID

import msgspec
from flask import Response
from marshmallow import Schema, ValidationError, fields, validates_schema
from msgspec import Struct

from domain.receipts import Record
from domain.refusals import Malformed, NotFound
from domain.table.aggregate import Table
from kifu.forms import fold
from projections.views.table import View
from service.api import paging
from service.api.access import past_table, viewer, visible, visible_table
from service.api.endpoint import RequestContext, Routes
from service.api.fields import LARGEST_NUMBER, query_number, wait
from service.api.long_polls import waited
from service.api.streams import resumed_after, stream, wants_stream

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
    after = query_number("Answer as soon as the table's `n` is above this.")
    wait = wait("for an entry after `after`")
    at = query_number("The view as it was after this entry.", lowest=1)
    seat = ViewerField()

    @validates_schema
    def _past_or_future(self, typed: dict[str, Any], **_: object) -> None:
        if "at" in typed and "after" in typed:
            raise ValidationError("Give `at` or `after`, not both.", "at")


class FeedQuery(Schema):
    after = query_number("Give the entries after this one.", load_default=0)
    wait = wait("for an entry, if there is none yet")
    seat = ViewerField()
    limit = paging.limit(paging.LONGEST_PAGE)
    cursor = paging.Cursor("entries")


class FeedPage(Struct, frozen=True):
    items: Sequence[Any]
    next: str | None


_IF_CHANGED = {"If-None-Match": "The `ETag` of a view that you hold. If it is still the same, the answer is 304."}
_RESUME = {"Last-Event-ID": "For a stream: the `n` of the last event that you got."}


@routes(
    "GET",
    "/v1/tables/<uuid:table_id>",
    access="anyone",
    query=ViewQuery(),
    answer=View,
    streams=True,
    headers=_IF_CHANGED | _RESUME,
)
def get_view(call: RequestContext, table_id: UUID) -> Response:
    """The caller's view of a table, or a spectator's.

    With `Accept: text/event-stream`, the current view at once and then each newer one, until the table is over.
    """
    presenter, at = call.service.presenter, call.query.get("at")
    if wants_stream(call):
        if at:
            raise Malformed({"at": ["A stream follows the table as it is now."]})
        viewer(call, visible_table(call, table_id))
        return stream(
            call, table_id, 0, lambda table, _: [(table.n, presenter.view(table, viewer(call, table), call.caller))]
        )
    # The past comes first, so that the replay of a table that is not kept goes on from there and does not start again.
    then = past_table(call, table_id, at) if at else None
    table = _once_past(call, table_id, call.query.get("after", 0), for_ruling=True)
    if then and then.n != at:
        raise NotFound(f"entry: this table has {then.n} so far")
    return _unless_held(call, presenter.view(then or table, viewer(call, table, then), call.caller))


@routes(
    "GET",
    "/v1/tables/<uuid:table_id>/entries",
    access="anyone",
    query=FeedQuery(),
    answer=FeedPage,
    streams=True,
    headers=_RESUME,
)
def get_feed(call: RequestContext, table_id: UUID) -> FeedPage | Response:
    """The caller's feed: every entry, with the facts that are addressed to them.

    With `Accept: text/event-stream`, an event for each entry, until the table is over.
    """
    presenter, query = call.service.presenter, call.query
    after = min(max(query["cursor"][0], 0), LARGEST_NUMBER) if query.get("cursor") else query["after"]

    def news(table: Table, sent: int) -> Iterator[tuple[int, object]]:
        return ((item["n"], item) for item in presenter.feed(table, viewer(call, table), sent, table.n))

    if wants_stream(call):
        viewer(call, visible_table(call, table_id))
        resumed = resumed_after(call)
        return stream(call, table_id, after if resumed is None else resumed, news)
    table = _once_past(call, table_id, after)
    after = table.last_shared(after)
    items = presenter.feed(table, viewer(call, table), after, query["limit"])
    last = after + len(items)
    return FeedPage(items, paging.cursor("entries", (last, "")) if last < table.n else None)


@routes("GET", "/v1/tables/<uuid:table_id>/record", access="anyone", answer=Record)
def get_record(call: RequestContext, table_id: UUID) -> Response:
    """The record of a table that is over, with every secret. `kifu verify` checks it."""
    record = call.service.presenter.record(visible_table(call, table_id))
    download = {"Content-Disposition": f'attachment; filename="kifu-{record.table}.json"'}
    return Response(msgspec.json.encode(record), headers=download, content_type="application/json")


def _once_past(call: RequestContext, table_id: UUID, n: int, *, for_ruling: bool = False) -> Table:
    """The table, as soon as it has an entry after `n` or is over, or when the caller's `wait` is up.

    With `for_ruling`, a player who has seen the end waits on while a dispute is open.
    """

    def done(table: Table) -> bool:
        if table.n > table.last_shared(n) or not table.over:
            return table.n > table.last_shared(n)
        seated = for_ruling and table.seat_of(call.caller) is not None
        return not (seated and any(d.status == "open" for d in call.service.disputes.at(table.id).values()))

    def look(written: Table | None) -> Table:
        table = visible(call, written) if written else visible_table(call, table_id)
        viewer(call, table)
        return table

    return waited(call, str(table_id), look, done)


def _unless_held(call: RequestContext, view: View) -> Response:
    body = msgspec.json.encode(view)
    tag = hashlib.sha256(body).hexdigest()[:32]
    headers = {"ETag": f'"{tag}"', "Cache-Control": "private, no-cache", "Vary": "Authorization, Accept"}
    if call.request.if_none_match.contains_weak(tag):
        return Response(status=304, headers=headers)
    return Response(body, headers=headers, content_type="application/json")
