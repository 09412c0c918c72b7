"""The web client: static files that use only the public API. `docs/web-client.md` describes them."""

from pathlib import PurePosixPath
from urllib.parse import urlencode

from flask import Blueprint, Response, abort, current_app, redirect, send_from_directory
from werkzeug.test import EnvironBuilder
from werkzeug.wrappers import Response as BaseResponse

from domain.games import GAMES

# Under Trusted Types the browser refuses to parse any string as markup, whatever a script does. The one policy can be
# created once, which `shell/service-worker.js` does at start, and gives only the service worker's address.
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; "
    "manifest-src 'self'; worker-src 'self'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'; trusted-types service-worker"
)

# Only these are served, because a game's folder could also hold Python source, or a page that would run here.
_GAME_FILE_TYPES = {".js", ".css", ".svg", ".png", ".jpg", ".webp"}

web_client = Blueprint("web", __name__, static_folder="static", static_url_path="/static")


@web_client.get("/")
def index() -> Response:
    return web_client.send_static_file("index.html")


@web_client.get("/service-worker.js")
def service_worker() -> Response:
    """A service worker's scope is the folder that it is served from, so this one is served from the root."""
    return web_client.send_static_file("service-worker.js")


@web_client.get("/unsubscribe/<token>")
def unsubscribe_page(token: str) -> BaseResponse:
    """Leads to a page that asks first, because mail scanners fetch every link."""
    return redirect(f"/#/account?{urlencode({'unsubscribe': token})}")


@web_client.post("/unsubscribe/<token>")
def unsubscribe_in_one_click(token: str) -> Response:
    """Takes the form that a mail program posts (RFC 8058), and passes it on to the API, which reads only JSON."""
    request = EnvironBuilder("/v1/email/unsubscribe", method="POST", json={"token": token})
    answer = Response.from_app(current_app.wsgi_app, request.get_environ())
    return Response(answer.get_data(), 200 if answer.status_code == 204 else answer.status, mimetype=answer.mimetype)


@web_client.get("/static/games/<game_id>/<path:name>")
def game_file(game_id: str, name: str) -> Response:
    """Serves a file of a game's browser drawing, from the package that provides the game."""
    folder = GAMES[game_id].parts.web if game_id in GAMES else None
    if folder is None or PurePosixPath(name).suffix not in _GAME_FILE_TYPES:
        abort(404)
    return send_from_directory(folder, name)


@web_client.after_request
def _add_security_headers(response: Response) -> Response:
    response.headers["Content-Security-Policy"] = _POLICY
    response.headers["Referrer-Policy"] = "no-referrer"
    return response
