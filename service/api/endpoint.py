"""Declares endpoints. Routing, request validation and `openapi.yaml` are all derived from these declarations."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, TypedDict, TypeVar, Unpack

from flask import Request
from marshmallow import Schema

from service.application.accounts.callers import Bearer, Caller, Scope
from service.application.long_polls import Wait

Respond = TypeVar("Respond", bound=Callable[..., object])

RunsOn = Literal["loop", "requests", "costly"]
"""A pool of threads, or the event loop. A route that can wait must be on the loop, and offload whatever can block."""


class Nothing(Schema):
    """The schema of a body or a query that has no fields."""


class RequestContext(NamedTuple):
    """A request that has passed its endpoint's checks."""

    http: Request
    caller: Caller
    address: str
    query: Mapping[str, Any]
    body: Mapping[str, Any]

    @property
    def bearer(self) -> Bearer:
        """The caller of an endpoint that requires a token."""
        assert isinstance(self.caller, Bearer), "only for an endpoint whose access is `player`"
        return self.caller

    @property
    def retry_key(self) -> str | None:
        return self.http.headers.get("Idempotency-Key")

    @property
    def subscriber(self) -> str:
        """The player id or network address whose limit of waits this request counts towards."""
        return self.caller.player or self.address

    @property
    def wait(self) -> Wait:
        return Wait(self.query["wait"], self.subscriber)


class EndpointOptions(TypedDict, total=False):
    access: Literal["anyone", "player"]
    scope: Scope
    query: Schema
    body: Schema
    response: object
    status: int
    media_type: str
    streams: bool
    runs_on: RunsOn
    headers: Mapping[str, str]


@dataclass(frozen=True)
class Endpoint:
    """One operation of the API.

    `respond` takes the request, then the use case that its second parameter is annotated with if it needs one, and
    then the path's variables. It returns a value of type `response`, or a whole `Response`. Its name is the operation's
    id, and its docstring the operation's summary and description.
    """

    method: str
    path: str
    tag: str
    respond: Callable[..., object]
    access: Literal["anyone", "player"] = "player"
    scope: Scope = "account"
    query: Schema = field(default_factory=Nothing)
    body: Schema = field(default_factory=Nothing)
    response: object = None
    status: int = 200
    media_type: str = "application/json"
    streams: bool = False
    runs_on: RunsOn = "requests"
    headers: Mapping[str, str] = field(default_factory=dict)

    @property
    def use_case(self) -> type | None:
        """The type of the use case that `respond` asks for."""
        _, *others = inspect.signature(self.respond).parameters.values()
        return others[0].annotation if others else None

    @property
    def scope_needed(self) -> Scope:
        """The least scope that a token must have. An endpoint that needs no token accepts any."""
        return "play" if self.access == "anyone" else self.scope


class Routes:
    """A decorator that collects the endpoints of one tag."""

    def __init__(self, tag: str) -> None:
        self.tag = tag
        self.endpoints: list[Endpoint] = []

    def __call__(self, method: str, path: str, **options: Unpack[EndpointOptions]) -> Callable[[Respond], Respond]:
        def declare(respond: Respond) -> Respond:
            self.endpoints.append(Endpoint(method, path, self.tag, respond, **options))
            return respond

        return declare
