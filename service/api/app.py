"""Builds the Flask application, and gives each route its use case."""

import time
from collections.abc import Callable, Sequence
from functools import partial

import msgspec
from flask import Flask, Request, Response, request
from flask_swagger_ui import get_swaggerui_blueprint

from domain.refusals import Forbidden, Unauthenticated
from domain.scheduling import offload
from service.api.callers import CallerKeys
from service.api.description import Description
from service.api.endpoint import Endpoint, RequestContext
from service.api.middleware import with_middleware
from service.api.problems import problem_of, problem_response
from service.api.reading import check_headers, read_body, read_caller, read_query
from service.api.routes import ENDPOINTS
from service.application.accounts.callers import Caller
from service.bootstrap import Service
from service.web import web_client

# Checking a larger body could hold the event loop up for milliseconds.
_LARGEST_BODY_ON_THE_LOOP = 2048


def create_app(service: Service, callers: CallerKeys | None = None) -> Flask:
    app, callers = Flask(__name__, static_folder=None), callers or CallerKeys(service.settings.proxies)
    app.url_map.merge_slashes = app.url_map.strict_slashes = False
    app.register_blueprint(web_client)
    # By default the page sends the description to a validator on the internet.
    explorer = {"app_name": "Kifu API", "validatorUrl": None, "layout": "BaseLayout"}
    app.register_blueprint(get_swaggerui_blueprint("/docs", "/openapi.yaml", explorer))
    app.view_functions = {name: _off_the_loop(app, view) for name, view in app.view_functions.items()}

    use_cases = {type(use_case): use_case for use_case in [*vars(service.use_cases).values(), Description(ENDPOINTS)]}
    for endpoint in ENDPOINTS:
        handler = _handler(service, callers, endpoint, [use_cases[endpoint.use_case]] if endpoint.use_case else [])
        app.add_url_rule(endpoint.path, endpoint.respond.__name__, handler, methods=[endpoint.method])

    @app.errorhandler(Exception)
    def refuse(error: Exception) -> Response:
        problem, headers = problem_of(error)
        service.operations.metrics.refusals.labels(problem.code).inc()
        return problem_response(problem, headers)

    app.wsgi_app = with_middleware(app.wsgi_app)  # type: ignore[method-assign, assignment]
    return app


def _off_the_loop(app: Flask, view: Callable[..., object]) -> Callable[..., Response]:
    """Wraps a view function that serves a file, so that a thread reads the whole of it."""

    def read(path: dict[str, object]) -> Response:
        response = app.make_response(view(**path))  # type: ignore[arg-type]
        response.make_sequence()
        response.direct_passthrough = False
        return response

    return lambda **path: offload(partial(read, path), "requests")


def _handler(
    service: Service, callers: CallerKeys, endpoint: Endpoint, use_case: Sequence[object]
) -> Callable[..., Response]:
    """Returns the Flask view function for an endpoint. `use_case` holds the one that it asks for, or nothing."""
    tokens, heartbeat = service.accounts.tokens, service.operations.heartbeat
    latency = service.operations.metrics.latency.labels(endpoint.respond.__name__)
    headers = [
        *endpoint.headers,
        *(["Accept"] if endpoint.streams else []),
        *(["X-Forwarded-For"] if service.settings.proxies else []),
    ]

    def respond(http: Request, caller: Caller, path: dict[str, object]) -> Response:
        started = time.perf_counter()
        check_headers(http, headers)
        query, body = read_query(http, endpoint.query), {}
        if endpoint.method != "GET":
            body = read_body(http, endpoint.body)
            heartbeat.record_any_outage()
        context = RequestContext(http, caller, callers.address_of(http.environ), query, body)
        response = endpoint.respond(context, *use_case, **path)
        if not isinstance(response, Response):
            content = None if response is None else msgspec.json.encode(response)
            response = Response(content, endpoint.status, content_type=endpoint.media_type)
        if not query.get("wait"):
            latency.observe(time.perf_counter() - started)
        return response

    def serve(**path: object) -> Response:
        # Unwrap Flask's proxy once, since each access through it costs a lookup.
        http: Request = request._get_current_object()  # type: ignore[attr-defined]
        http.environ["kifu.operation"] = endpoint.respond.__name__
        caller = read_caller(http, tokens)
        if caller.player:
            callers.remember(http.environ, caller.player)
        elif endpoint.access == "player":
            raise Unauthenticated("Send a token, as `Authorization: Bearer TOKEN`. POST /v1/players gives you one.")
        if caller.scope != "account" and endpoint.scope_needed == "account":
            raise Forbidden("forbidden", "This token's scope is `play`, and this takes one whose scope is `account`.")
        if endpoint.runs_on != "loop":
            return offload(partial(respond, http, caller, path), endpoint.runs_on)
        if endpoint.method != "GET" and not 0 < (http.content_length or 0) <= _LARGEST_BODY_ON_THE_LOOP:
            return offload(partial(respond, http, caller, path), "requests")
        return respond(http, caller, path)

    return serve
