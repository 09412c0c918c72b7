"""Adds the headers that every response has, and logs each request."""

# Otherwise the annotations of `start` would be built for each request, and held for as long as it waits.
from __future__ import annotations

import random
from collections.abc import Callable, Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import structlog

# Any origin may call, because a browser never attaches a bearer token by itself, as it would a cookie.
ON_EVERY_RESPONSE = [
    ("Access-Control-Allow-Origin", "*"),
    ("Access-Control-Expose-Headers", "ETag, Retry-After, X-Request-Id, Content-Disposition"),
    ("X-Content-Type-Options", "nosniff"),
]
_ON_A_PREFLIGHT = [
    *ON_EVERY_RESPONSE,
    ("Access-Control-Allow-Headers", "Authorization, Content-Type, Idempotency-Key, If-None-Match, Last-Event-ID"),
    ("Access-Control-Allow-Methods", "GET, POST, PUT, PATCH, DELETE"),
    ("Access-Control-Max-Age", "7200"),
]

log = structlog.get_logger()


def with_middleware(app: WSGIApplication) -> WSGIApplication:
    """Wraps the application. A response with a length is returned as a list, which the server sends in one piece."""

    def serve(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        request_id, method = f"{random.getrandbits(64):016x}", environ["REQUEST_METHOD"]
        structlog.contextvars.bind_contextvars(request_id=request_id)
        named: dict[str, str] = {}

        def start(status: str, headers: list[tuple[str, str]], *exception: Any) -> Callable[[bytes], object]:
            named.update(headers)
            headers += _ON_A_PREFLIGHT if method == "OPTIONS" else ON_EVERY_RESPONSE
            headers.append(("X-Request-Id", request_id))
            if "Cache-Control" not in named:
                headers.append(("Cache-Control", "no-store"))
            # Log the operation and not the path, because anyone who has an unlisted table's id can watch it.
            log.debug("request", method=method, operation=environ.get("kifu.operation"), status=int(status[:3]))
            return start_response(status, headers, *exception)

        body: Any = app(environ, start)
        if isinstance(body, list) or "Content-Length" not in named:
            return body  # type: ignore[no-any-return]
        try:
            return list(body)
        finally:
            if hasattr(body, "close"):
                body.close()

    return serve
