"""The Flask application."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask, Request, Response
from flask_swagger_ui import get_swaggerui_blueprint
from werkzeug.exceptions import HTTPException

from domain.scheduling import offload
from service.api.callers import CallerKeys
from service.api.description import Description
from service.api.handler import Handler
from service.api.middleware import with_middleware
from service.api.problems import problem_of, problem_response
from service.api.routes import ENDPOINTS
from service.bootstrap import Service
from service.web import web_client


def create_app(service: Service, callers: CallerKeys | None = None) -> Flask:
    app, callers = Flask(__name__, static_folder=None), callers or CallerKeys(service.settings.proxies)
    app.url_map.merge_slashes = app.url_map.strict_slashes = False
    app.register_blueprint(web_client)
    # By default the page sends the description to a validator on the internet.
    explorer = {"app_name": "Kifu API", "validatorUrl": None, "layout": "BaseLayout"}
    app.register_blueprint(get_swaggerui_blueprint("/docs", "/openapi.yaml", explorer))
    app.view_functions = {name: _off_the_loop(app, view) for name, view in app.view_functions.items()}

    use_cases = {type(use_case): use_case for use_case in [*vars(service.use_cases).values(), Description(ENDPOINTS)]}
    handlers = {endpoint.respond.__name__: Handler(service, callers, endpoint, use_cases) for endpoint in ENDPOINTS}
    for name, handler in handlers.items():
        app.add_url_rule(handler.endpoint.path, name, methods=[handler.endpoint.method])

    @app.errorhandler(Exception)
    def refuse(error: Exception) -> Response:
        problem, headers = problem_of(error)
        service.operations.metrics.refusals.labels(problem.code).inc()
        return problem_response(problem, headers)

    urls, with_contexts = app.url_map.bind(""), app.wsgi_app

    def dispatch(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        """An endpoint is handed its request, so Flask's contexts are skipped: they would cost a tenth of a move."""
        http, handler = Request(environ, populate_request=False), None
        if http.method != "OPTIONS":
            with suppress(HTTPException):
                name, path = urls.match(http.path, http.method)
                handler = handlers.get(name)
        if handler is None:
            return with_contexts(environ, start_response)
        try:
            response = handler(http, path)
        except Exception as error:
            response = refuse(error)
        return response(environ, start_response)

    app.wsgi_app = with_middleware(dispatch)  # type: ignore[method-assign, assignment]
    return app


def _off_the_loop(app: Flask, view: Callable[..., object]) -> Callable[..., Response]:
    """Wraps a view function that serves a file, so that a thread reads the whole of it."""

    def read(path: dict[str, object]) -> Response:
        response = app.make_response(view(**path))  # type: ignore[arg-type]
        response.make_sequence()
        response.direct_passthrough = False
        return response

    return lambda **path: offload(partial(read, path), "requests")
