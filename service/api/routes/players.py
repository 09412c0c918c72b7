"""Signing up, and one's own account."""

from collections.abc import Iterator
from typing import Any, Literal

import msgspec
from flask import Response
from marshmallow import Schema, ValidationError, fields, validate
from msgspec import Struct

from domain.canonical import stamp
from domain.receipts import Record
from domain.store.unreadable import UnreadableTable
from projections.views.table import Time
from service.api.endpoint import RequestContext, Routes
from service.api.fields import described
from service.application import limits
from service.application.accounts.names import LONGEST_NAME, NAME_RULE, name_key
from service.application.accounts.players import Player
from service.application.accounts.sign_ups import SHORTEST_KEY
from service.application.accounts.tokens import Scope

routes = Routes("Players")


def _nameable(name: str) -> None:
    if name_key(name) is None:
        raise ValidationError(NAME_RULE)


def _name(**settings: Any) -> fields.String:
    note = described(f"Up to {LONGEST_NAME} characters. It must not look like a name that is taken, held or reserved.")
    return fields.String(validate=_nameable, metadata=note, **settings)


def _password() -> fields.String:
    return fields.String(validate=validate.Length(8, 256), metadata=described("Lets you sign in on another device."))


class NewPlayer(Schema):
    name = _name(required=True)
    password = _password()


class PlayerChange(Schema):
    name = _name()
    password = _password()
    current_password = fields.String(metadata=described("Needed to replace a password."))


class SignedUp(Struct, frozen=True):
    """The token is shown this once."""

    id: str
    name: str
    token: str
    scope: Scope


class Me(Struct, frozen=True):
    """`scope` is that of the token that this request was sent with."""

    id: str
    name: str
    has_password: bool
    operator: bool
    created_at: Time
    scope: Scope


class Unexported(Struct, frozen=True):
    """Stands in an export for a table that cannot be loaded."""

    table: str
    code: Literal["table_damaged", "game_unavailable", "internal"]


_SECRET_KEY = {
    "Idempotency-Key": f"A secret of your own: {SHORTEST_KEY} or more random ASCII characters."
    " For a day, a retry with the same one gives the same account and token."
}


@routes("POST", "/v1/players", access="anyone", body=NewPlayer(), answer=SignedUp, status=201, headers=_SECRET_KEY)
def sign_up(call: RequestContext) -> SignedUp:
    """Sign up."""
    player, token = call.service.sign_ups.sign_up(
        call.body["name"], call.body.get("password"), call.address, call.retry_key
    )
    return SignedUp(player.id, player.name, token, "account")


@routes("GET", "/v1/me", scope="play", answer=Me)
def get_me(call: RequestContext) -> Me:
    """The caller."""
    return _me(call, call.service.players.get(call.player))


@routes("PATCH", "/v1/me", body=PlayerChange(), answer=Me)
def change_me(call: RequestContext) -> Me:
    """Change name or password.

    Replacing a password revokes every token but the caller's.
    """
    body = call.body
    if "password" in body:
        call.service.limits.spend(limits.PASSWORD_TRIES, call.address)
    if "name" in body and name_key(body["name"]) != name_key(call.service.players.get(call.player).name):
        # Each change holds a name for weeks.
        call.service.limits.spend(limits.NEW_NAMES, call.player)
    return _me(
        call,
        call.service.players.change(
            call.signed_in, body.get("name"), body.get("password"), body.get("current_password")
        ),
    )


@routes("DELETE", "/v1/me", status=204)
def delete_me(call: RequestContext) -> None:
    """Delete the account.

    Its games are resigned, and its name and words erased. Every record still verifies.
    """
    call.service.deletions.delete(call.player)


@routes("GET", "/v1/me/records", scope="play", answer=list[Record])
def export_records(call: RequestContext) -> Response:
    """Export the record of each of the caller's tables that is over, oldest first.

    A table that cannot be loaded comes as `{"table", "code"}`, with the code that its own `/record` answers with.
    """
    service = call.service
    service.limits.spend(limits.EXPORTS, call.player)
    service.read_models.catch_up()
    over = service.listings.ids(call.player, ["finished", "cancelled"])

    def exported(table_id: str) -> object:
        try:
            return service.presenter.record(service.tables.get(table_id))
        except UnreadableTable as error:
            return Unexported(table_id, error.code)

    def one_at_a_time() -> Iterator[bytes]:
        yield b"["
        for place, table_id in enumerate(over):
            yield (b",\n" if place else b"") + msgspec.json.encode(exported(table_id))
        yield b"]\n"

    download = {"Content-Disposition": 'attachment; filename="kifu-records.json"'}
    return Response(one_at_a_time(), headers=download, content_type="application/json")


def _me(call: RequestContext, player: Player) -> Me:
    has_password = player.password_hash is not None
    return Me(player.id, player.name, has_password, player.operator, stamp(player.created_at), call.signed_in.scope)
