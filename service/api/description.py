"""`openapi.yaml`, generated from the endpoints' declarations."""

import inspect
import re
from collections.abc import Iterator
from functools import cache
from typing import Any

import yaml
from apispec import APISpec
from apispec.ext.marshmallow import MarshmallowPlugin

from service.api import problems, streams
from service.api.components import Json, add_answers, add_games, point_at_games, ref
from service.api.endpoint import Endpoint, Nothing
from service.api.routes import ENDPOINTS

_PATH_PART = re.compile(r"<(\w+)(?:\(.*?\))?:(\w+)>")
_PATH_TYPES: dict[str, Json] = {
    "uuid": {"type": "string", "format": "uuid"},
    "int": {"type": "integer", "minimum": 0},
    "string": {"type": "string"},
}
_SCOPES = {"play": "Scope: `play` or `account`.", "account": "Scope: `account`."}
_ABOUT = """\
Turn-based games with hidden information, whose outcomes anyone can verify.

Sign up with `POST /v1/players`, and send the token as `Authorization: Bearer TOKEN`. Open a table, read its view, and
post any item of `decision.legal` as a move. A body is read as JSON whatever its `Content-Type`. Names of games, cards
and the like are accepted in any letter case."""


@cache
def openapi_yaml() -> str:
    spec = APISpec("Kifu", "1", "3.1.0", [MarshmallowPlugin()], info={"description": _ABOUT})
    spec.components.security_scheme("token", {"type": "http", "scheme": "bearer"})
    add_games(spec)
    problem, *answers = add_answers(spec, [problems.Problem, *(endpoint.answer for endpoint in ENDPOINTS)])
    for status, title in [*problems.REFUSALS.values(), (413, "Too large")]:
        spec.components.response(
            f"Problem{status}", {"description": title, "content": _as(problems.MEDIA_TYPE, problem)}
        )
    for endpoint, answer in zip(ENDPOINTS, answers, strict=True):
        path = _PATH_PART.sub(r"{\2}", endpoint.path)
        spec.path(path, operations={endpoint.method.lower(): _operation(endpoint, answer)})
    return yaml.safe_dump(point_at_games(spec.to_dict()), sort_keys=False, allow_unicode=True, width=120)


def _operation(endpoint: Endpoint, answer: Json) -> Json:
    summary, _, description = (inspect.getdoc(endpoint.respond) or "").partition("\n\n")
    operation: Json = {
        "operationId": endpoint.respond.__name__,
        "tags": [endpoint.tag],
        "summary": summary,
        "description": " ".join(
            [*description.split(), *([_SCOPES[endpoint.scope]] if endpoint.access == "player" else [])]
        ),
        "security": [{"token": [endpoint.scope_needed]}, *([{}] if endpoint.access == "anyone" else [])],
        "parameters": list(_parameters(endpoint)),
        "requestBody": _body(endpoint),
        "responses": dict(_responses(endpoint, answer)),
    }
    return {key: value for key, value in operation.items() if value}


def _parameters(endpoint: Endpoint) -> Iterator[Json]:
    for kind, name in _PATH_PART.findall(endpoint.path):
        yield {"in": "path", "name": name, "required": True, "schema": _PATH_TYPES[kind]}
    if endpoint.query.fields:
        yield {"in": "query", "schema": endpoint.query}
    for name, description in endpoint.headers.items():
        yield {"in": "header", "name": name, "description": description, "schema": {"type": "string"}}


def _body(endpoint: Endpoint) -> Json | None:
    if isinstance(endpoint.body, Nothing):
        return None
    required = any(field.required for field in endpoint.body.fields.values())
    return {"required": required, "content": _as("application/json", endpoint.body)}


def _responses(endpoint: Endpoint, answer: Json) -> Iterator[tuple[str, Json]]:
    content = _as(endpoint.media_type, answer) | (
        _as(streams.MEDIA_TYPE, {"type": "string"}) if endpoint.streams else {}
    )
    yield str(endpoint.status), {"description": "Done."} | ({"content": content} if endpoint.answer else {})
    if endpoint.streams:
        yield "204", {"description": "A stream was resumed at the end of a table that is over."}
    if "If-None-Match" in endpoint.headers:
        yield "304", {"description": "The same as the one that you hold."}
    statuses = {400, 401, 503}
    if endpoint.path.startswith("/v1/"):
        statuses |= {403, 404, 409, 429}
    if endpoint.method != "GET":
        statuses |= {413, *([422] if "action" in endpoint.body.fields else [])}
    for status in sorted(statuses):
        yield str(status), ref(f"Problem{status}", "responses")


def _as(media_type: str, schema: Any) -> Json:
    return {media_type: {"schema": schema}}
