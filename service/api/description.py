"""Generates `openapi.yaml` from the endpoints' declarations."""

import inspect
import re
from collections.abc import Iterator, Sequence
from typing import Any

import yaml
from apispec import APISpec
from apispec.ext.marshmallow import MarshmallowPlugin
from marshmallow import fields

from domain.games import GAMES
from kifu import AnyGame
from service.api import problems, streams
from service.api.components import Json, add_games, add_responses, point_at_games, ref
from service.api.endpoint import Endpoint, Nothing

_PATH_PART = re.compile(r"<(\w+)(?:\(.*?\))?:(\w+)>")
_PATH_TYPES: dict[str, Json] = {
    "uuid": {"type": "string", "format": "uuid"},
    "int": {"type": "integer", "minimum": 0},
    "string": {"type": "string"},
    "path": {"type": "string"},
}
_SCOPES = {"play": "Scope: `play` or `account`.", "account": "Scope: `account`."}
_ABOUT = """\
Turn-based games with hidden information, whose outcomes anyone can verify.

Sign up with `POST /v1/players`, and send the token as `Authorization: Bearer TOKEN`. Open a table, read its view, and
post any item of `decision.legal` as a move. A body is read as JSON whatever its `Content-Type`. Names of games, cards
and the like are accepted in any letter case."""


class Description:
    """Serves the description of some endpoints, and generates it again only when the installed games change."""

    def __init__(self, endpoints: Sequence[Endpoint]) -> None:
        self._endpoints = endpoints
        self._cached: tuple[list[AnyGame], str] | None = None

    def yaml(self) -> str:
        games = list(GAMES.values())
        if self._cached is None or self._cached[0] != games:
            self._cached = games, openapi_yaml(self._endpoints)
        return self._cached[1]


def openapi_yaml(endpoints: Sequence[Endpoint]) -> str:
    """Describes the endpoints, and the games that are installed now."""
    plugin = MarshmallowPlugin()
    spec = APISpec("Kifu", "1", "3.1.0", [plugin], info={"description": _ABOUT})
    assert plugin.converter is not None
    plugin.converter.add_attribute_function(_computed_metadata)  # type: ignore[no-untyped-call]
    spec.components.security_scheme("token", {"type": "http", "scheme": "bearer"})
    add_games(spec)
    problem, *responses = add_responses(spec, [problems.Problem, *(endpoint.response for endpoint in endpoints)])
    for status, title in [*problems.REFUSALS.values(), (408, "Too slow"), (413, "Too large")]:
        spec.components.response(
            f"Problem{status}", {"description": title, "content": _as(problems.MEDIA_TYPE, problem)}
        )
    for endpoint, response in zip(endpoints, responses, strict=True):
        path = _PATH_PART.sub(r"{\2}", endpoint.path)
        spec.path(path, operations={endpoint.method.lower(): _operation(endpoint, response)})
    return yaml.safe_dump(point_at_games(spec.to_dict()), sort_keys=False, allow_unicode=True, width=120)


def _computed_metadata(converter: object, field: fields.Field[Any], **_: object) -> Json:
    """Calls each function in a field's metadata. A field gives one for a value that depends on the installed games."""
    return {key: value() for key, value in field.metadata.items() if callable(value)}


def _operation(endpoint: Endpoint, response: Json) -> Json:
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
        "responses": dict(_responses(endpoint, response)),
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


def _responses(endpoint: Endpoint, response: Json) -> Iterator[tuple[str, Json]]:
    content = _as(endpoint.media_type, response) | (
        _as(streams.MEDIA_TYPE, {"type": "string"}) if endpoint.streams else {}
    )
    yield str(endpoint.status), {"description": "Done."} | ({"content": content} if endpoint.response else {})
    if endpoint.streams:
        yield "204", {"description": "A stream was resumed at the end of a table that is over."}
    if "If-None-Match" in endpoint.headers:
        yield "304", {"description": "The same as the one that you hold."}
    statuses = {400, 401, 503}
    if endpoint.path.startswith("/v1/"):
        statuses |= {403, 404, 409, 429}
    if endpoint.method != "GET":
        statuses |= {408, 413, *([422] if "action" in endpoint.body.fields else [])}
    for status in sorted(statuses):
        yield str(status), ref(f"Problem{status}", "responses")


def _as(media_type: str, schema: Any) -> Json:
    return {media_type: {"schema": schema}}
