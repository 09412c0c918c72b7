"""Sends a stream as server-sent events."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, repeat
from uuid import UUID

from flask import Response
from marshmallow import ValidationError

from domain.refusals import Malformed
from kifu.forms import by_path
from service.api.endpoint import RequestContext
from service.api.fields import query_number
from service.application.streams import Events, Stream, StreamRequest
from service.storage.database import UNAVAILABLE

MEDIA_TYPE = "text/event-stream"

_LAST_EVENT_ID = query_number("")
# An endless `repeat` has no position, so all streams share one.
_COMMENTS = (b": connected\n\n",), repeat(b": keep-alive\n\n")


def wants_stream(request: RequestContext) -> bool:
    return MEDIA_TYPE in request.http.environ.get("HTTP_ACCEPT", "").lower()


def stream_request(request: RequestContext, table_id: UUID) -> StreamRequest:
    header = request.http.headers.get("Last-Event-ID")
    last_received = partial(_read_last_event_id, header) if header else _read_last_event_id
    return StreamRequest(request.caller, request.subscriber, str(table_id), request.query.get("seat"), last_received)


def stream_response(open_stream: Callable[[], Stream | None]) -> Response:
    try:
        stream = open_stream()
    except UNAVAILABLE:
        # A browser's EventSource gives up for good on any other status, and the database may be back in a moment.
        return Response(b": the database is unavailable\nretry: 2000\n\n", content_type=MEDIA_TYPE)
    if stream is None:
        # It tells a browser not to reconnect.
        return Response(status=204)
    response = Response(
        body := _Chunks(stream), headers={"X-Accel-Buffering": "no"}, content_type=MEDIA_TYPE, direct_passthrough=True
    )
    # A HEAD request never passes the body on, and so closes only the response.
    response.call_on_close(body.close)
    return response


def _read_last_event_id(header: str | None = None) -> int | None:
    try:
        return _LAST_EVENT_ID.deserialize(header) if header else None
    except ValidationError as error:
        raise Malformed(by_path(error.messages, "Last-Event-ID")) from None


class _Chunks:
    """A stream as a WSGI body. A comment is sent in place of an empty batch."""

    __slots__ = ("_chunks", "close")

    def __init__(self, stream: Stream) -> None:
        self._chunks = map(_encoded, stream.batches, chain(*_COMMENTS))
        self.close = stream.close

    def __iter__(self) -> Iterator[bytes]:
        return self._chunks


def _encoded(events: Events, if_empty: bytes) -> bytes:
    return b"".join([b"id: %d\ndata: %b\n\n" % event for event in events]) or if_empty
