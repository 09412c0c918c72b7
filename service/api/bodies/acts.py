"""The bodies of operators' acts. The API and `kifu admin` both validate with them."""

from typing import Any

from marshmallow import Schema, fields

from service.api.bodies.ruling import LONGEST_REASON
from service.api.fields import FreeText, Moment, described, number, printable

_LONGEST_TOURNAMENT_NAME = 80


def tournament_name_field() -> FreeText:
    about = described("One line. It is erased with the organiser's account.")
    field = FreeText(_LONGEST_TOURNAMENT_NAME, required=True, metadata=about)
    field.validators.append(printable)
    return field


def player_field(**settings: Any) -> fields.String:
    return fields.String(metadata=described("A player's id or name."), **settings)


class Reasoned(Schema):
    reason = FreeText(LONGEST_REASON, required=True, metadata=described("Why. It is logged."))


class TableAct(Reasoned):
    table = fields.UUID(required=True)


class LineAct(TableAct):
    line = number("The line's `n`.", lowest=1, required=True)


class PlayerAct(Reasoned):
    player = player_field(required=True)


class NewRestriction(PlayerAct):
    until = Moment("When it ends. Without this it lasts until it is lifted.")


class Renaming(PlayerAct):
    name = fields.String(required=True, metadata=described("The new name."))


class TournamentRenaming(Reasoned):
    tournament = fields.UUID(required=True)
    name = tournament_name_field()
