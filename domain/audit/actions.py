"""Reading a stored action. It is accepted exactly when a player could have sent it and it is in its stored form."""

from functools import cache
from typing import Any

import msgspec
from marshmallow import fields

from domain.audit.json_values import exact, shown
from domain.audit.report import Fault
from domain.canonical import jcs
from kifu import Action, AnyGame, forms


def read_stored_action(game: AnyGame, plain: object) -> Action:
    """Raises `Malformed` for what is no action of the game."""
    stored = exact(plain)
    # The reader of what players type costs as much as all the other checks, so it is kept for actions in doubt.
    action: Action = _spelled_as_stored(game, stored) or game.read_action(plain)
    if jcs(action) != stored:
        raise Fault("moves", "This action is not in its stored form.", shown(plain), shown(action))
    return action


def _spelled_as_stored(game: AnyGame, stored: bytes) -> Action | None:
    try:
        action: Action = _decoder(game).decode(stored)
    except msgspec.DecodeError:
        return None
    for field, names in _names(type(action)).items():
        value = getattr(action, field)
        if not names.issuperset(value if isinstance(value, tuple) else (value,)):
            return None
    return action.stored()


@cache
def _decoder(game: AnyGame) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(game.actions)


@cache
def _names(kind: type[Action]) -> dict[str, frozenset[str]]:
    """The names that each field may hold, which is all that the decoder does not check."""
    declared = forms.schema_of(kind).fields
    forms_by_field = {member.name: _innermost(declared[member.encode_name]) for member in forms.members(kind)}
    return {field: frozenset(form.names) for field, form in forms_by_field.items() if isinstance(form, forms.Name)}


def _innermost(form: object) -> object:
    return _innermost(form.inner) if isinstance(form, fields.List) else form
