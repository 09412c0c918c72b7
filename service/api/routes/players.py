"""Signing up, and one's own account."""

from collections.abc import Iterator
from typing import Any

from flask import Response
from marshmallow import Schema, ValidationError, fields
from msgspec import Struct

from domain.canonical import ascii_json, stamp
from domain.receipts import Record
from kifu.forms import Flag
from projections.views.table import Time
from service.api.downloads import as_costly_reads, json_download
from service.api.endpoint import RequestContext, Routes
from service.api.fields import PASSWORD_LENGTH, InstalledGame, Moment, described
from service.application.accounts.callers import Scope
from service.application.accounts.names import LONGEST_NAME, NAME_RULE, name_key
from service.application.accounts.players import Player
from service.application.accounts.sign_ups import SHORTEST_KEY
from service.application.use_cases.accounts import AccountService
from service.application.use_cases.lists import ListService

routes = Routes("Players")

_BOT = "Marks the account as a program's, in seats, lists and leaderboards. That cannot be undone."


def _valid_name(name: str) -> None:
    if name_key(name) is None:
        raise ValidationError(NAME_RULE)


def _name(**settings: Any) -> fields.String:
    note = described(f"Up to {LONGEST_NAME} characters. It must not look like a name that is taken, held or reserved.")
    return fields.String(validate=_valid_name, metadata=note, **settings)


def _password() -> fields.String:
    return fields.String(validate=PASSWORD_LENGTH, metadata=described("Lets you sign in on another device."))


class NewPlayer(Schema):
    name = _name(required=True)
    password = _password()
    bot = Flag(load_default=False, metadata=described(_BOT))


class PlayerChange(Schema):
    name = _name()
    password = _password()
    current_password = fields.String(metadata=described("Needed to replace a password."))
    bot = Flag(metadata=described(_BOT))


class RecordsQuery(Schema):
    game = InstalledGame()
    since = Moment("Only tables that ended at this time or later.")
    until = Moment("Only tables that ended before this time.")


class SignedUp(Struct, frozen=True):
    """The token is shown this once."""

    id: str
    name: str
    token: str
    scope: Scope
    bot: bool


class Me(Struct, frozen=True):
    """`scope` is that of the token that this request was sent with."""

    id: str
    name: str
    has_password: bool
    operator: bool
    created_at: Time
    scope: Scope
    bot: bool


_SECRET_KEY = {
    "Idempotency-Key": f"A secret of your own: {SHORTEST_KEY} or more random ASCII characters."
    " For a day, a retry with the same one gives the same account and token."
}


@routes("POST", "/v1/players", access="anyone", body=NewPlayer(), response=SignedUp, status=201, headers=_SECRET_KEY)
def sign_up(request: RequestContext, accounts: AccountService) -> SignedUp:
    """Sign up, and get the account's first token."""
    body = request.body
    player, token = accounts.sign_up(
        body["name"], body.get("password"), request.address, request.retry_key, body["bot"]
    )
    return SignedUp(player.id, player.name, token, "account", player.bot)


@routes("GET", "/v1/me", scope="play", response=Me)
def get_me(request: RequestContext, accounts: AccountService) -> Me:
    """The caller's account."""
    return _me(accounts.get(request.bearer), request.bearer.scope)


@routes("PATCH", "/v1/me", body=PlayerChange(), response=Me)
def change_me(request: RequestContext, accounts: AccountService) -> Me:
    """Change name or password, or mark the account as a program's.

    Replacing a password revokes every token but the caller's.
    """
    name, password, current, bot = map(request.body.get, ("name", "password", "current_password", "bot"))
    return _me(accounts.change(request.bearer, name, password, current, bot, request.address), request.bearer.scope)


@routes("DELETE", "/v1/me", status=204)
def delete_me(request: RequestContext, accounts: AccountService) -> None:
    """Delete the account.

    Its games are resigned, and its name and all that it wrote are erased. Every record still verifies.
    """
    accounts.delete(request.bearer)


@routes("GET", "/v1/me/records", scope="play", query=RecordsQuery(), response=list[Record])
def export_records(request: RequestContext, lists: ListService) -> Response:
    """Export the record of each of the caller's tables that is over, oldest first.

    A table that cannot be loaded comes as `{"table", "code"}`, with the code that its own `/record` answers with.
    """
    return json_download("kifu-records", _json_array(lists.export(request.bearer, **request.query)))


def _json_array(items: Iterator[object]) -> Iterator[bytes]:
    """Encodes an array one item at a time, so that it is never all in memory."""
    yield b"["
    separator = b""
    for item in as_costly_reads(map(ascii_json, items)):
        yield separator + item
        separator = b",\n"
    yield b"]\n"


def _me(player: Player, scope: Scope) -> Me:
    has_password = player.password_hash is not None
    return Me(player.id, player.name, has_password, player.operator, stamp(player.created_at), scope, player.bot)
