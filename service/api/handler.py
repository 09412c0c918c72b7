"""Takes a request through its endpoint's checks, calls the route where it is to run, and encodes the result."""

import time
from collections.abc import Iterable, Mapping
from functools import partial
from http import HTTPStatus
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import msgspec
from flask import Request, Response

from domain.refusals import Forbidden, Unauthenticated
from domain.scheduling import offload
from service.api.callers import CallerKeys
from service.api.endpoint import Endpoint, RequestContext
from service.api.reading import check_headers, read_body, read_caller, read_query
from service.application.accounts.callers import Caller
from service.bootstrap import Service

# Checking a larger body could hold the event loop up for milliseconds.
_LARGEST_BODY_ON_THE_LOOP = 2048


class _Encoded(msgspec.Struct):
    """A whole response, as a WSGI application. It is several times cheaper than a `Response`."""

    status: str
    media_type: str
    body: bytes

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse, /) -> Iterable[bytes]:
        start_response(self.status, [("Content-Type", self.media_type), ("Content-Length", str(len(self.body)))])
        return [] if environ["REQUEST_METHOD"] == "HEAD" else [self.body]


class Handler:
    def __init__(
        self, service: Service, callers: CallerKeys, endpoint: Endpoint, use_cases: Mapping[type, object]
    ) -> None:
        self.endpoint = endpoint
        self._callers = callers
        self._use_case = [use_cases[endpoint.use_case]] if endpoint.use_case else []
        self._tokens, self._heartbeat = service.accounts.tokens, service.operations.heartbeat
        self._latency = service.operations.metrics.latency.labels(endpoint.respond.__name__)
        self._status = f"{endpoint.status} {HTTPStatus(endpoint.status).phrase}"
        self._headers = [
            *endpoint.headers,
            *(["Accept"] if endpoint.streams else []),
            *(["X-Forwarded-For"] if service.settings.proxies else []),
        ]

    def __call__(self, http: Request, path: Mapping[str, object]) -> WSGIApplication:
        endpoint, started = self.endpoint, time.perf_counter()
        http.environ["kifu.operation"] = endpoint.respond.__name__
        respond = partial(self._respond, http, self._authorised(http), path, started)
        if endpoint.runs_on != "loop":
            return offload(respond, endpoint.runs_on)
        if (
            endpoint.method != "GET"
            and not 0 < int(http.environ.get("CONTENT_LENGTH") or 0) <= _LARGEST_BODY_ON_THE_LOOP
        ):
            return offload(respond, "requests")
        return respond()

    def _authorised(self, http: Request) -> Caller:
        caller = read_caller(http, self._tokens)
        if caller.player:
            self._callers.remember(http.environ, caller.player)
        elif self.endpoint.access == "player":
            raise Unauthenticated("Send a token, as `Authorization: Bearer TOKEN`. POST /v1/players gives you one.")
        if caller.scope != "account" and self.endpoint.scope_needed == "account":
            raise Forbidden("forbidden", "This token's scope is `play`, and this takes one whose scope is `account`.")
        return caller

    def _respond(self, http: Request, caller: Caller, path: Mapping[str, object], started: float) -> WSGIApplication:
        endpoint = self.endpoint
        check_headers(http, self._headers)
        query, body = read_query(http, endpoint.query), {}
        if endpoint.method != "GET":
            body = read_body(http, endpoint.body)
            self._heartbeat.record_any_outage()
        request = RequestContext(http, caller, self._callers.address_of(http.environ), query, body)
        result = endpoint.respond(request, *self._use_case, **path)
        if not query.get("wait"):
            self._latency.observe(time.perf_counter() - started)
        if result is None:
            return Response(status=endpoint.status)
        if isinstance(result, Response):
            return result
        return _Encoded(self._status, endpoint.media_type, msgspec.json.encode(result))
