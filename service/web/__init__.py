"""The web client: static files that use only the public API. `docs/web-client.md` describes them."""

from pathlib import PurePosixPath

from flask import Blueprint, Response, abort, send_from_directory

from domain.games import GAMES

# Trusted Types with no policy: the browser refuses to parse any string as markup, whatever a script does.
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'"
)

# Only these are served, because a game's folder could also hold Python source, or a page that would run here.
_GAME_FILE_TYPES = {".js", ".css", ".svg", ".png", ".jpg", ".webp"}

web_client = Blueprint("web", __name__, static_folder="static", static_url_path="/static")


@web_client.get("/")
def index() -> Response:
    return web_client.send_static_file("index.html")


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
