"""Server-sent events: a table followed for as long as the caller stays connected."""

from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import suppress
from uuid import UUID

import msgspec
from flask import Response
from marshmallow import ValidationError

from domain.refusals import Malformed, Refusal
from domain.store.unreadable import UnreadableTable
from domain.table.aggregate import Table
from kifu.forms import by_path
from service.api.access import visible, visible_table
from service.api.endpoint import RequestContext
from service.api.fields import query_number
from service.api.reading import read_bearer
from service.realtime.subscriptions import Subscription
from service.storage.database import UNAVAILABLE

MEDIA_TYPE = "text/event-stream"

News = Callable[[Table, int], Iterable[tuple[int, object]]]
"""Given a table and the last `n` sent, each event to send, with its `n`."""

_LAST_EVENT_ID = query_number("")


def wants_stream(call: RequestContext) -> bool:
    return MEDIA_TYPE in call.request.environ.get("HTTP_ACCEPT", "").lower()


def resumed_after(call: RequestContext) -> int | None:
    try:
        return _LAST_EVENT_ID.deserialize(sent) if (sent := call.request.headers.get("Last-Event-ID")) else None
    except ValidationError as error:
        raise Malformed(by_path(error.messages, "Last-Event-ID")) from None


def stream(call: RequestContext, table_id: UUID, after: int, news: News) -> Response:
    """Ends when the table is over, the token is revoked, or the service shuts down."""
    table = visible_table(call, table_id)
    if table.over and table.last_shared(resumed_after(call) or 0) >= table.n:
        # The one answer after which a browser does not connect again.
        return Response(status=204)
    waiter = call.service.subscriptions.waiter(table.id, call.who)
    headers = {"X-Accel-Buffering": "no"}
    response = Response(_events(call, waiter, table.last_shared(after), news), headers=headers, content_type=MEDIA_TYPE)
    response.call_on_close(waiter.close)
    return response


def _events(call: RequestContext, waiter: Subscription, sent: int, news: News) -> Iterator[bytes]:
    # The status line has gone, so all that a refusal can do is end the stream. The client's next request hears why.
    with waiter, suppress(Refusal, UnreadableTable, *UNAVAILABLE):
        table: Table | None = call.service.tables.get(waiter.topic)
        opening = b": connected\n\n"
        while table:
            # Bound to no name, or every idle stream would hold its last view.
            yield from filter(None, [_chunk(call, table, sent, news) or opening])
            sent = max(sent, table.n)
            if table.over:
                return
            opening, table = b"", (yield from _next_write(waiter, call.service.settings.keep_alive))


def _chunk(call: RequestContext, table: Table, sent: int, news: News) -> bytes:
    read_bearer(call.request, call.service.tokens)
    events = news(visible(call, table), sent) if table.n > sent else ()
    return b"".join(b"id: %d\ndata: %b\n\n" % (n, msgspec.json.encode(event)) for n, event in events)


def _next_write(waiter: Subscription, keep_alive: float) -> Generator[bytes, None, Table | None]:
    while True:
        try:
            return waiter.next(keep_alive)
        except TimeoutError:
            # Also how a caller who has gone is noticed.
            yield b": keep-alive\n\n"
