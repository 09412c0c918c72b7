"""Who makes a request, and what their token allows."""

from typing import Literal

from msgspec import Struct

Scope = Literal["play", "account"]
"""`account` may do all that its player may. `play` may not manage the account, nor act as an operator."""


class Caller(Struct, frozen=True):
    """Whoever makes a request. `player` is None if they sent no token."""

    player: str | None
    scope: Scope


class Bearer(Caller, frozen=True):
    """A caller who sent a valid token."""

    player: str
    token_id: str
    token_hash: str


ANONYMOUS = Caller(None, "play")
