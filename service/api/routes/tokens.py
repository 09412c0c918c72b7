"""A player's tokens, one for each device or bot."""

from typing import get_args
from uuid import UUID

from marshmallow import Schema, fields
from msgspec import Struct

from domain.canonical import stamp
from kifu.forms import Name
from projections.views.table import Time
from service.api.endpoint import RequestContext, Routes
from service.api.fields import FreeText, described
from service.api.paging import Page, PageQuery, Pager
from service.application.accounts.callers import Scope
from service.application.use_cases.accounts import AccountService

routes = Routes("Players")


class Labelled(Schema):
    label = FreeText(80, metadata=described("What this token is for, to tell it from your others."))


class NewToken(Labelled):
    scope = Name(
        get_args(Scope),
        load_default="play",
        metadata=described("`play` reads, plays, chats and files disputes. `account` can do all that you can."),
    )


class Credentials(Labelled):
    name = fields.String(required=True)
    password = fields.String(required=True)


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


@routes("POST", "/v1/tokens", access="anyone", body=Credentials(), response=SignedIn, status=201)
def sign_in(request: RequestContext, accounts: AccountService) -> SignedIn:
    """Sign in with a password, on another device."""
    body = request.body
    player, issued = accounts.sign_in(body["name"], body["password"], body.get("label", ""), request.address)
    return SignedIn(player.id, player.name, issued.token, issued.token_id, "account")


@routes("POST", "/v1/me/tokens", body=NewToken(), response=SignedIn, status=201)
def add_token(request: RequestContext, accounts: AccountService) -> SignedIn:
    """Make another token, which can only play unless you ask for more."""
    scope = request.body["scope"]
    player, issued = accounts.add_token(request.bearer, request.body.get("label", ""), scope)
    return SignedIn(player.id, player.name, issued.token, issued.token_id, scope)


@routes("GET", "/v1/me/tokens", query=PageQuery(), response=Page[Token])
def list_tokens(request: RequestContext, accounts: AccountService) -> Page[Token]:
    """The caller's tokens, oldest first."""
    page = Pager("tokens", request.query).page_by_age(accounts.list_tokens(request.bearer))
    current = request.bearer.token_id
    return Page([Token(t.id, t.label, t.scope, stamp(t.created_at), t.id == current) for t in page.items], page.next)


@routes("DELETE", "/v1/me/tokens/<uuid:token_id>", status=204)
def revoke_token(request: RequestContext, accounts: AccountService, token_id: UUID) -> None:
    """Revoke a token."""
    accounts.revoke_token(request.bearer, str(token_id))
