"""Builds the Flask application, and gives each route its use case."""

import time
from collections.abc import Callable, Sequence

import msgspec
from flask import Flask, Request, Response, request
from flask_swagger_ui import get_swaggerui_blueprint
from werkzeug.middleware.proxy_fix import ProxyFix

from domain.refusals import Forbidden, Unauthenticated
from service.api.description import Description
from service.api.endpoint import Endpoint, RequestContext
from service.api.middleware import with_middleware
from service.api.problems import problem_of, problem_response
from service.api.reading import check_headers, read_body, read_caller, read_query
from service.api.routes import ENDPOINTS
from service.bootstrap import Service
from service.web import web_client


def create_app(service: Service) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.url_map.merge_slashes = app.url_map.strict_slashes = False
    use_cases = {type(use_case): use_case for use_case in [*vars(service.use_cases).values(), Description(ENDPOINTS)]}
    for endpoint in ENDPOINTS:
        handler = _handler(service, endpoint, [use_cases[endpoint.use_case]] if endpoint.use_case else [])
        app.add_url_rule(endpoint.path, endpoint.respond.__name__, handler, methods=[endpoint.method])
    app.register_blueprint(web_client)
    # By default, the page would send the description to a validator on the internet.
    explorer = {"app_name": "Kifu API", "validatorUrl": None, "layout": "BaseLayout"}
    app.register_blueprint(get_swaggerui_blueprint("/docs", "/openapi.yaml", explorer))

    @app.errorhandler(Exception)
    def refuse(error: Exception) -> Response:
        problem, headers = problem_of(error)
        service.operations.metrics.refusals.labels(problem.code).inc()
        return problem_response(problem, headers)

    app.wsgi_app = with_middleware(app.wsgi_app)  # type: ignore[method-assign, assignment]
    if hops := service.settings.proxies:
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=hops, x_proto=1)  # type: ignore[method-assign]
    return app


def _handler(service: Service, endpoint: Endpoint, use_case: Sequence[object]) -> Callable[..., Response]:
    """Returns the Flask view function for an endpoint. `use_case` holds the one that it asks for, or nothing."""
    tokens = service.accounts.tokens
    latency = service.operations.metrics.latency.labels(endpoint.respond.__name__)
    headers = [
        *endpoint.headers,
        *(["Accept"] if endpoint.streams else []),
        *(["X-Forwarded-For", "X-Forwarded-Proto"] if service.settings.proxies else []),
    ]

    def serve(**path: object) -> Response:
        started = time.perf_counter()
        # Unwrap Flask's proxy once, since each access through it costs a lookup.
        http: Request = request._get_current_object()  # type: ignore[attr-defined]
        http.environ["kifu.operation"] = endpoint.respond.__name__
        caller = read_caller(http, tokens)
        if caller.player is None and endpoint.access == "player":
            raise Unauthenticated("Send a token, as `Authorization: Bearer TOKEN`. POST /v1/players gives you one.")
        if caller.scope != "account" and endpoint.scope_needed == "account":
            raise Forbidden("forbidden", "This token's scope is `play`, and this takes one whose scope is `account`.")
        check_headers(http, headers)
        query = read_query(http, endpoint.query)
        body = {} if endpoint.method == "GET" else read_body(http, endpoint.body)
        response = endpoint.respond(RequestContext(http, caller, query, body), *use_case, **path)
        if not isinstance(response, Response):
            content = None if response is None else msgspec.json.encode(response)
            response = Response(content, endpoint.status, content_type=endpoint.media_type)
        if not query.get("wait"):
            latency.observe(time.perf_counter() - started)
        return response

    return serve
