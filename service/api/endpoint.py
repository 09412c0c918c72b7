"""An endpoint is declared once. Routing, checking its requests and `openapi.yaml` all follow from that."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from ipaddress import ip_address, ip_network
from typing import Any, Literal, TypedDict, TypeVar, Unpack

from flask import Request
from marshmallow import Schema

from service.application.accounts.tokens import Bearer, PlayOnly, Scope
from service.bootstrap import Service

Respond = TypeVar("Respond", bound=Callable[..., object])

# Some proxies write the client's port too: 192.0.2.1:4711, or [2001:db8::1]:4711.
_WITH_PORT = re.compile(r"\[(.*)\](?::\d+)?|([\d.]+):\d+")


class Nothing(Schema):
    """The shape of a body or a query that has no fields."""


@dataclass(frozen=True)
class RequestContext:
    """A request that has passed its endpoint's checks."""

    service: Service
    request: Request
    bearer: Bearer | None
    query: Mapping[str, Any]
    body: Mapping[str, Any]

    @property
    def caller(self) -> str | None:
        """The player's id, or None for a caller with no token."""
        if self.bearer is None:
            return None
        return self.bearer.player if self.bearer.scope == "account" else PlayOnly(self.bearer.player)

    @property
    def retry_key(self) -> str | None:
        return self.request.headers.get("Idempotency-Key")

    @property
    def signed_in(self) -> Bearer:
        assert self.bearer is not None, "only for an endpoint whose access is `player`"
        return self.bearer

    @property
    def player(self) -> str:
        return self.signed_in.player

    @property
    def address(self) -> str:
        """Where the call came from. One IPv6 subscriber has a whole /64."""
        given = self.request.remote_addr or ""
        try:
            address = ip_address(found[1] or found[2] if (found := _WITH_PORT.fullmatch(given)) else given)
        except ValueError:
            return "unknown"
        if address.version == 4 or address.ipv4_mapped:
            return str(getattr(address, "ipv4_mapped", address))
        return str(ip_network((int(address), 64), strict=False))

    @property
    def who(self) -> str:
        return self.caller or self.address


class Terms(TypedDict, total=False):
    access: Literal["anyone", "player"]
    scope: Scope
    query: Schema
    body: Schema
    answer: object
    status: int
    media_type: str
    streams: bool
    headers: Mapping[str, str]


@dataclass(frozen=True)
class Endpoint:
    """`respond` takes the request and the path's parts, and gives a value of type `answer`, or a whole `Response`.

    Its name is the operation's id, and its docstring the operation's summary and description.
    """

    method: str
    path: str
    tag: str
    respond: Callable[..., object]
    access: Literal["anyone", "player"] = "player"
    scope: Scope = "account"
    query: Schema = field(default_factory=Nothing)
    body: Schema = field(default_factory=Nothing)
    answer: object = None
    status: int = 200
    media_type: str = "application/json"
    streams: bool = False
    headers: Mapping[str, str] = field(default_factory=dict)

    @property
    def scope_needed(self) -> Scope:
        """What needs no token takes one of any scope."""
        return "play" if self.access == "anyone" else self.scope


class Routes:
    def __init__(self, tag: str) -> None:
        self.tag = tag
        self.endpoints: list[Endpoint] = []

    def __call__(self, method: str, path: str, **terms: Unpack[Terms]) -> Callable[[Respond], Respond]:
        def declare(respond: Respond) -> Respond:
            self.endpoints.append(Endpoint(method, path, self.tag, respond, **terms))
            return respond

        return declare
