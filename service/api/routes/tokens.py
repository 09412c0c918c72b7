"""A player's tokens, one for each device or bot."""

from typing import get_args
from uuid import UUID

from marshmallow import Schema, fields
from msgspec import Struct

from domain.canonical import stamp
from kifu.forms import Name
from projections.views.table import Time
from service.api import paging
from service.api.endpoint import RequestContext, Routes
from service.api.fields import Words, described
from service.api.paging import Page
from service.application import limits
from service.application.accounts.tokens import Scope

routes = Routes("Players")


class Labelled(Schema):
    label = Words(80, metadata=described("What this token is for, to tell it from your others."))


class NewToken(Labelled):
    scope = Name(
        get_args(Scope),
        load_default="play",
        metadata=described("`play` reads, plays, chats and files disputes. `account` can do all that you can."),
    )


class Credentials(Labelled):
    name = fields.String(required=True)
    password = fields.String(required=True)


class TokensQuery(Schema):
    limit = paging.limit()
    cursor = paging.Cursor("tokens")


class SignedIn(Struct, frozen=True):
    """`id` is the player's. The token is shown this once."""

    id: str
    name: str
    token: str
    token_id: str
    scope: Scope


class Token(Struct, frozen=True):
    """`current` marks the one that this request was sent with."""

    id: str
    label: str
    scope: Scope
    created_at: Time
    current: bool


@routes("POST", "/v1/tokens", access="anyone", body=Credentials(), answer=SignedIn, status=201)
def sign_in(call: RequestContext) -> SignedIn:
    """Sign in with a password, on another device."""
    call.service.limits.spend(limits.PASSWORD_TRIES, call.address)
    return _issued(call, call.service.players.sign_in(call.body["name"], call.body["password"]).id, "account")


@routes("POST", "/v1/me/tokens", body=NewToken(), answer=SignedIn, status=201)
def add_token(call: RequestContext) -> SignedIn:
    """Make another token, which can only play unless you ask for more."""
    call.service.limits.spend(limits.NEW_TOKENS, call.player)
    return _issued(call, call.player, call.body["scope"])


@routes("GET", "/v1/me/tokens", query=TokensQuery(), answer=Page[Token])
def list_tokens(call: RequestContext) -> Page[Token]:
    """The caller's tokens, oldest first."""
    page, more = paging.by_age("tokens", call.service.tokens.held_by(call.player), call.query)
    return Page(
        [Token(t.id, t.label, t.scope, stamp(t.created_at), t.id == call.signed_in.token_id) for t in page], more
    )


@routes("DELETE", "/v1/me/tokens/<uuid:token_id>", status=204)
def revoke_token(call: RequestContext, token_id: UUID) -> None:
    """Revoke a token."""
    call.service.tokens.revoke(call.player, str(token_id))


def _issued(call: RequestContext, player: str, scope: Scope) -> SignedIn:
    issued = call.service.tokens.issue(player, call.body.get("label", ""), scope)
    return SignedIn(player, call.service.players.get(player).name, issued.token, issued.token_id, scope)
