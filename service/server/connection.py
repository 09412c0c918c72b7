"""One HTTP/1.1 connection: it collects each request whole, writes the responses, and enforces every deadline.

llhttp, through `httptools`, does the parsing.
"""

import asyncio
from collections.abc import Callable
from typing import Protocol, cast

import httptools

from service.server.deadline import Deadline
from service.server.messages import LARGEST_BODY, LARGEST_HEAD, Request, refusal

IDLE_SECONDS = 30
"""For a request's first line and headers, from when the connection opened or its last response ended."""
BODY_SECONDS = 10
STALLED_SECONDS = 10
"""A reader that takes nothing for this long is dropped."""
_BACKED_UP_BYTES = 8 * 1024
_LINGER_SECONDS = 2
_PIPELINED_AT_MOST = 16


class Disconnected(BaseException):
    """The connection closed. It is no `Exception`, because there is nobody left to send an error to."""


class Owner(Protocol):
    def opened(self, connection: "Connection") -> None: ...
    def closed(self, connection: "Connection") -> None: ...
    def serve(self, connection: "Connection", request: Request) -> None: ...
    def holds(self, connection: "Connection", size: int | None) -> None:
        """Notes how many bytes wait on the client, to be completed or read, or with None that nothing waits on it."""


class Connection(asyncio.Protocol):
    def __init__(self, owner: Owner, loop: asyncio.AbstractEventLoop) -> None:
        self.on_close: Callable[[], None] | None = None
        self.on_drain: Callable[[], None] | None = None
        self.is_backed_up = False
        self.address = ""
        self.wait_timeout = Deadline(loop)
        """For the request that is being served."""
        self._owner = owner
        self._loop = loop
        self._parser: httptools.HttpRequestParser | None = httptools.HttpRequestParser(self)
        self._incoming: Request | None = None
        self._head_bytes = 0
        self._got_eof = self._is_last = self._needs_parser = False
        self._requests: list[Request] = []
        """Those that are whole and unanswered. The first is being served."""
        self._deadline = Deadline(loop)

    def must_be_open(self) -> None:
        if self._got_eof or self._transport.is_closing():
            raise Disconnected

    def write(self, data: bytes) -> None:
        if not self._transport.is_closing():
            self._transport.write(data)

    def free_while_waiting(self) -> None:
        """Frees the timer and the parser until they are needed, for a request that may wait for days."""
        if not self.is_backed_up:
            self._deadline.close()
        if self._parser and not self._incoming:
            self._parser, self._needs_parser = None, True

    def finish(self) -> None:
        """Ends the response to the request that is being served."""
        if not self._requests.pop(0).keep_alive:
            self._requests.clear()
            self._close()
        elif not self.is_backed_up:
            self._proceed()

    def close_when_answered(self) -> None:
        """Closes once every request is answered, including one whose body is still arriving."""
        self._is_last = True
        for request in self._requests:
            request.keep_alive = False
        if not self._requests and not (self._incoming and self._incoming.method):
            self._close()

    def abort(self) -> None:
        self._parser = None
        self._transport.abort()

    # asyncio calls these.

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast("asyncio.Transport", transport)
        self._transport.set_write_buffer_limits(_BACKED_UP_BYTES)
        self.address = (transport.get_extra_info("peername") or ("",))[0]
        self._owner.opened(self)
        self._proceed()

    def connection_lost(self, error: Exception | None) -> None:
        self._parser = self._incoming = None
        self._deadline.close()
        self.wait_timeout.close()
        self._owner.closed(self)
        if self.on_close:
            self.on_close()

    def data_received(self, data: bytes) -> None:
        if self._needs_parser and not self._transport.is_closing():
            self._parser, self._needs_parser = httptools.HttpRequestParser(self), False
        if self._parser is None:
            return
        self._head_bytes += len(data)
        try:
            self._parser.feed_data(data)
        except httptools.HttpParserUpgrade as upgrade:
            self._decline_upgrade(data[upgrade.args[0] :])
        except httptools.HttpParserError:
            self._refuse(400, "malformed", "The request is not valid HTTP/1.1.")
        if self._incoming and self._head_bytes > LARGEST_HEAD:
            self._refuse_large_head()
        elif self._incoming and not self.is_backed_up:
            self._owner.holds(self, self._head_bytes + len(self._incoming.body))

    def eof_received(self) -> bool:
        """The client has closed, or only stopped sending. A wait ends now, and any other response is still written."""
        self._got_eof = True
        if self._incoming and self._incoming.method and not self._requests:
            self._refuse(400, "malformed", "The body was cut off, so nothing was done.")
        self._incoming = None
        self.close_when_answered()
        if self.on_close:
            self.on_close()
        return True

    def pause_writing(self) -> None:
        self.is_backed_up = True
        self._expect_progress(None)

    def resume_writing(self) -> None:
        self.is_backed_up = False
        if self._transport.is_closing():
            return
        self._stop_waiting()
        if self.on_drain:
            self.on_drain()
        elif not (self._requests and self._requests[0].begun):
            self._proceed()

    # httptools calls these.

    def on_message_begin(self) -> None:
        self._incoming = Request()

    def on_url(self, url: bytes) -> None:
        if self._incoming:
            self._incoming.target += url

    def on_header(self, name: bytes, value: bytes) -> None:
        # A trailer comes after the method is known, and must not pass for a header.
        if self._incoming and not self._incoming.method:
            self._incoming.headers.append((name.lower(), value.rstrip(b" \t")))

    def on_headers_complete(self) -> None:
        request, parser = self._incoming, self._parser
        if request is None or parser is None:
            return
        request.method, request.version = parser.get_method().decode(), parser.get_http_version()
        request.keep_alive = request.version == "1.1" and parser.should_keep_alive()
        if request.head_size > LARGEST_HEAD:
            self._refuse_large_head()
        elif int(request.header(b"content-length") or 0) > LARGEST_BODY:
            self._refuse_large_body()
        elif not self._requests:
            self._deadline.set(BODY_SECONDS, self._refuse_slow_body)
            if request.header(b"expect").lower() == b"100-continue" and not parser.should_upgrade():
                self.write(b"HTTP/1.1 100 Continue\r\n\r\n")

    def on_body(self, body: bytes) -> None:
        if self._incoming:
            # A chunked body that is sent a byte at a time has five bytes of framing for each.
            self._head_bytes = max(0, self._head_bytes - 6 * len(body))
            self._incoming.body += body
            if len(self._incoming.body) > LARGEST_BODY:
                self._refuse_large_body()

    def on_message_complete(self) -> None:
        if self._incoming is None or self._parser is None or self._parser.should_upgrade():
            return
        self._incoming.keep_alive &= not self._is_last
        self._requests.append(self._incoming)
        self._incoming, self._head_bytes = None, 0
        if len(self._requests) > _PIPELINED_AT_MOST:
            self.abort()
        elif len(self._requests) == 1 and not self.is_backed_up:
            self._proceed()

    def _proceed(self) -> None:
        """Serves the next request, or waits for one."""
        if self._transport.is_closing():
            return
        if self._requests:
            self._stop_waiting()
            self._requests[0].begun = True
            self._owner.serve(self, self._requests[0])
        else:
            self._deadline.set(IDLE_SECONDS, self._close)
            self._owner.holds(self, 0)

    def _decline_upgrade(self, rest: bytes) -> None:
        """Parses the request again without its `Upgrade` header. Java's client sends one, and llhttp skips the body."""
        request, self._incoming = self._incoming, None
        if request is None or request.method == "CONNECT":
            self._refuse(400, "malformed", "This server is no proxy.")
            return
        self._parser, self._head_bytes = httptools.HttpRequestParser(self), 0
        self._loop.call_soon(self.data_received, request.head_without(b"upgrade") + rest)

    def _refuse_large_head(self) -> None:
        self._refuse(431, "too_large", f"A request's line and headers may be {LARGEST_HEAD // 1024} KiB at most.")

    def _refuse_large_body(self) -> None:
        self._refuse(413, "too_large", f"A body may be {LARGEST_BODY // 1024} KiB at most.")

    def _refuse_slow_body(self) -> None:
        self._refuse(408, "request_timeout", f"A body must arrive within {BODY_SECONDS} seconds of its headers.")

    def _refuse(self, status: int, code: str, detail: str) -> None:
        """Sends an error and closes. It reads on briefly, since closing with data unread resets the connection."""
        if self._parser is None:
            return
        self._parser = self._incoming = None
        if self._requests:
            self.close_when_answered()
        elif not self._transport.is_closing():
            self.write(refusal(status, code, detail))
            self._transport.write_eof()
            self._deadline.set(_LINGER_SECONDS, self.abort)

    def _close(self) -> None:
        self._parser = self._incoming = None
        if not self._transport.is_closing():
            self._expect_progress(None)
            self._transport.close()

    def _expect_progress(self, unsent_before: int | None) -> None:
        unsent = self._transport.get_write_buffer_size()
        if unsent_before is not None and unsent >= unsent_before:
            self.abort()
        else:
            self._deadline.set(STALLED_SECONDS, lambda: self._expect_progress(unsent))
            self._owner.holds(self, unsent)

    def _stop_waiting(self) -> None:
        self._deadline.clear()
        self._owner.holds(self, None)
