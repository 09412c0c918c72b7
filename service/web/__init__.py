"""The web client: static files that use only the public API. `docs/web-client.md` describes them."""

from flask import Blueprint, Response

# Trusted Types with no policy: the browser refuses to parse any string as markup, whatever a script asks.
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'"
)

web_client = Blueprint("web", __name__, static_folder="static", static_url_path="/static")


@web_client.get("/")
def index() -> Response:
    return web_client.send_static_file("index.html")


@web_client.after_request
def _guarded(response: Response) -> Response:
    response.headers["Content-Security-Policy"] = _POLICY
    response.headers["Referrer-Policy"] = "no-referrer"
    return response
