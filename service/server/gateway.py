"""Passes whole requests to the WSGI application, each in its caller's turn, and writes out the responses."""

import sys
from asyncio import AbstractEventLoop
from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from io import BytesIO
from typing import Any
from urllib.parse import unquote
from wsgiref.types import WSGIApplication, WSGIEnvironment

import httptools
import structlog

from service.server.connection import Connection, Disconnected
from service.server.fairness import LoopThrottle
from service.server.messages import Request, refusal, response_head
from service.server.scheduler import LoopScheduler

# In one turn of the loop. A caller's further requests join a backlog, which gets a share of the loop's time.
_REQUESTS_AT_ONCE = 2
# Only a request's work up to its first wait is measured, which is about half. So this comes to a quarter of a core.
_BACKLOG_SHARE = 0.12

log = structlog.get_logger()


class Gateway:
    def __init__(
        self,
        app: WSGIApplication,
        caller_of: Callable[[WSGIEnvironment], str],
        scheduler: LoopScheduler,
        loop: AbstractEventLoop,
        address: tuple[str, int],
    ) -> None:
        self._app = app
        self._caller_of = caller_of
        self._scheduler = scheduler
        self._throttle = LoopThrottle(loop, _REQUESTS_AT_ONCE, _BACKLOG_SHARE)
        self._every_environ = {
            "SCRIPT_NAME": "",
            "SERVER_NAME": address[0],
            "SERVER_PORT": str(address[1]),
            "wsgi.version": (1, 0),
            "wsgi.url_scheme": "http",
            "wsgi.errors": sys.stderr,
            "wsgi.input_terminated": True,
            "wsgi.multithread": True,
            "wsgi.multiprocess": False,
            "wsgi.run_once": False,
        }

    def serve(self, connection: Connection, request: Request) -> None:
        try:
            environ = self._environ(connection, request)
        except httptools.HttpParserInvalidURLError:
            request.keep_alive = False
            connection.write(refusal(400, "malformed", "The request's URL is not valid."))
            connection.finish()
            return
        # Calling a `partial` would deepen the C stack, of which every waiting request holds a copy.
        caller, respond = self._caller_of(environ), lambda: self._respond(connection, request, environ)
        self._throttle.submit(caller, partial(self._scheduler.spawn, respond, caller, connection))

    def _environ(self, connection: Connection, request: Request) -> WSGIEnvironment:
        url = httptools.parse_url(request.target)
        environ = self._every_environ | {
            "REQUEST_METHOD": request.method,
            "PATH_INFO": unquote((url.path or b"/").decode("latin-1"), "latin-1"),
            "QUERY_STRING": (url.query or b"").decode("latin-1"),
            "SERVER_PROTOCOL": f"HTTP/{request.version}",
            "REMOTE_ADDR": connection.address,
            "wsgi.input": BytesIO(request.body),
        }
        for name, value in request.headers:
            if key := _environ_key(name):
                text = value.decode("latin-1")
                environ[key] = f"{environ[key]},{text}" if key in environ else text
        # Otherwise a request that waits would hold them twice.
        request.headers.clear()
        request.body.clear()
        return environ

    def _respond(self, connection: Connection, request: Request, environ: WSGIEnvironment) -> None:
        head: list[Any] = []
        try:
            body = self._app(environ, lambda *given: head.extend(given))  # type: ignore[arg-type]
            # Otherwise every idle stream would hold its request.
            environ.clear()
            try:
                self._write(connection, request, head, body)
            finally:
                if hasattr(body, "close"):
                    body.close()
            connection.finish()
        except Disconnected:
            connection.abort()
        except Exception:
            # Aborted, so that the client cannot take what was sent for the whole.
            log.exception("request_failed")
            connection.abort()

    def _write(self, connection: Connection, request: Request, head: list[Any], body: Iterable[bytes]) -> None:
        status, headers = head
        if isinstance(body, list) or request.method == "HEAD" or status[:3] in ("204", "304"):
            connection.write(b"".join([response_head(status, headers, keep_alive=request.keep_alive), *body]))
            return
        chunked = request.version == "1.1"
        framing = [("Transfer-Encoding", "chunked")] if chunked else []
        connection.write(response_head(status, [*headers, *framing], keep_alive=request.keep_alive))
        head.clear()
        del status, headers
        for chunk in filter(None, body):
            connection.write(b"%x\r\n%b\r\n" % (len(chunk), chunk) if chunked else chunk)
            # Otherwise every idle stream would hold its last view.
            del chunk
            self._scheduler.drain()
        connection.write(b"0\r\n\r\n" if chunked else b"")


@lru_cache(256)
def _environ_key(name: bytes) -> str | None:
    """None for a name with an underscore, which could pass for a header that a proxy has set or removed."""
    if b"_" in name:
        return None
    key = name.decode("latin-1").upper().replace("-", "_")
    return key if key in ("CONTENT_TYPE", "CONTENT_LENGTH") else f"HTTP_{key}"
