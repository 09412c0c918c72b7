"""The Flask application."""

import time
from collections.abc import Callable

import msgspec
from flask import Flask, Request, Response, request
from flask_swagger_ui import get_swaggerui_blueprint
from werkzeug.middleware.proxy_fix import ProxyFix

from domain.refusals import Forbidden, Unauthenticated
from service.api.endpoint import Endpoint, RequestContext
from service.api.middleware import with_middleware
from service.api.problems import answered, problem_of
from service.api.reading import check_headers, read_bearer, read_body, read_query
from service.api.routes import ENDPOINTS
from service.bootstrap import Service
from service.web import web_client


def create_app(service: Service) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.url_map.merge_slashes = app.url_map.strict_slashes = False
    for endpoint in ENDPOINTS:
        app.add_url_rule(
            endpoint.path, endpoint.respond.__name__, _serving(service, endpoint), methods=[endpoint.method]
        )
    app.register_blueprint(web_client)
    # Left to itself, the page would send the description to a validator on the internet.
    explorer = {"app_name": "Kifu API", "validatorUrl": None, "layout": "BaseLayout"}
    app.register_blueprint(get_swaggerui_blueprint("/docs", "/openapi.yaml", explorer))

    @app.errorhandler(Exception)
    def refuse(error: Exception) -> Response:
        problem, headers = problem_of(error)
        service.metrics.refusals.labels(problem.code).inc()
        return answered(problem, headers)

    app.wsgi_app = with_middleware(app.wsgi_app)  # type: ignore[method-assign, assignment]
    if hops := service.settings.proxies:
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=hops, x_proto=1)  # type: ignore[method-assign]
    return app


def _serving(service: Service, endpoint: Endpoint) -> Callable[..., Response]:
    latency = service.metrics.latency.labels(endpoint.respond.__name__)
    headers = [
        *endpoint.headers,
        *(["Accept"] if endpoint.streams else []),
        *(["X-Forwarded-For", "X-Forwarded-Proto"] if service.settings.proxies else []),
    ]

    def serve(**path: object) -> Response:
        started = time.perf_counter()
        # The request itself and not Flask's proxy, since a stream outlives its context.
        sent: Request = request._get_current_object()  # type: ignore[attr-defined]
        sent.environ["kifu.operation"] = endpoint.respond.__name__
        bearer = read_bearer(sent, service.tokens)
        if bearer is None and endpoint.access == "player":
            raise Unauthenticated("Send a token, as `Authorization: Bearer TOKEN`. POST /v1/players gives you one.")
        if bearer and bearer.scope != "account" and endpoint.scope_needed == "account":
            raise Forbidden("forbidden", "This token's scope is `play`, and this takes one whose scope is `account`.")
        check_headers(sent, headers)
        query = read_query(sent, endpoint.query)
        body = {} if endpoint.method == "GET" else read_body(sent, endpoint.body)
        answer = endpoint.respond(RequestContext(service, sent, bearer, query, body), **path)
        if not isinstance(answer, Response):
            content = None if answer is None else msgspec.json.encode(answer)
            answer = Response(content, endpoint.status, content_type=endpoint.media_type)
        if not query.get("wait"):
            latency.observe(time.perf_counter() - started)
        return answer

    return serve
