"""Reads a stored action, accepting it only if a player could have sent it and it is in its stored form."""

from functools import cache
from typing import Any

import msgspec
from marshmallow import fields

from domain.audit.json_values import exact, shown
from domain.audit.report import Fault
from domain.canonical import jcs
from kifu import Action, AnyGame, forms


def read_stored_action(game: AnyGame, raw: object) -> Action:
    """Returns the action that `raw` encodes. Raises `Malformed` if it is no action of the game."""
    stored = exact(raw)
    # `read_action` costs as much as all the other checks together, so it runs only when the fast decoder fails.
    action: Action = decode_fast(game, stored) or game.read_action(raw)
    if jcs(action) != stored:
        raise Fault("moves", "This action is not in its stored form.", shown(raw), shown(action))
    return action


def decode_fast(game: AnyGame, stored: bytes) -> Action | None:
    """Returns the action that `read_action` would give, several times as fast, or None if it needs that reader."""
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
    """Returns the names that each field may hold, which is the one constraint that the decoder does not check."""
    declared = forms.schema_of(kind).fields
    forms_by_field = {member.name: _innermost(declared[member.encode_name]) for member in forms.members(kind)}
    return {field: frozenset(form.names) for field, form in forms_by_field.items() if isinstance(form, forms.Name)}


def _innermost(form: object) -> object:
    return _innermost(form.inner) if isinstance(form, fields.List) else form
