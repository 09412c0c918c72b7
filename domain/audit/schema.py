"""The JSON Schema of a record file. Run as a module, it prints `docs/record.schema.json`."""

import json
import re
from collections.abc import Mapping
from typing import Any

import msgspec

from domain.games import VERSIONS
from domain.receipts import READABLE_FORMATS, RECORD_FORMAT, Receipt
from domain.rulings import SignedRuling
from domain.table.entries import LONGEST_SEED, AnyEntry, entry_type
from kifu import AnyGame

_HEX = {"type": "string", "pattern": "^[0-9a-f]{64}$"}
_TIME = {"type": "string", "pattern": r"^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z$"}
_FORMS = {
    **dict.fromkeys(("hash", "key", "commitment"), _HEX),
    **dict.fromkeys(("at", "from", "to", "until"), _TIME),
    "signature": {"type": "string", "pattern": "^[0-9a-f]{128}$"},
    "seed": {"type": "string", "maxLength": LONGEST_SEED},
    "bot": {"type": "string", "pattern": "^[a-z0-9-]+/(random|basic|strong)/[1-9][0-9]*$"},
}
_NULL = {"type": "null"}
_GENERIC = re.compile(r"^(Opened|Started|Moved|Plan)_.*")
_IGNORED_KEYWORDS = ("discriminator", "default")
_DEFS = "#/$defs/"


def record_schema() -> dict[str, object]:
    _, declared = msgspec.json.schema_components([Receipt, SignedRuling, AnyEntry])
    shared = {name: _as_stored(shape, _FORMS) for name, shape in declared.items() if not _GENERIC.match(name)}
    definitions: dict[str, object] = {name: _with_renamed_refs(shape, {}) for name, shape in shared.items()}
    for game in VERSIONS.values():
        definitions |= _definitions(game, set(shared))
    logs = [{"items": {"$ref": f"{_DEFS}{_prefix(game)}Entry"}} for game in VERSIONS.values()]
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": RECORD_FORMAT,
        "type": "object",
        "properties": {
            "format": {"enum": list(READABLE_FORMATS)},
            "table": {"type": "string"},
            "server_seed": _HEX,
            "names": {"type": "array", "items": {"type": "string"}},
            "entries": {"type": "array", "minItems": 1, "anyOf": logs},
            "seal": {"$ref": f"{_DEFS}Receipt"},
            "rulings": {"type": "array", "items": {"$ref": f"{_DEFS}SignedRuling"}},
        },
        "required": ["format", "table", "server_seed", "entries", "seal"],
        "additionalProperties": False,
        "$defs": definitions,
    }


def _definitions(game: AnyGame, shared: set[str]) -> dict[str, object]:
    """Returns the schemas of a game's types, prefixed as in `GAME.1.Dealt` because games share type names."""
    (entry, _), declared = msgspec.json.schema_components([entry_type(game), Receipt])
    names = {name: _defined_as(name, game, shared) for name in declared}
    own = {
        names[name]: _as_stored(shape, _FORMS if _GENERIC.match(name) else {})
        for name, shape in declared.items()
        if names[name] not in shared
    }
    opened = own[f"{_prefix(game)}Opened"]["properties"]
    assert isinstance(opened, dict)
    for field in _settled_options(game):
        options = own[names[opened["options"]["$ref"].removeprefix(_DEFS)]]["properties"]
        assert isinstance(options, dict)
        options[field] = _without_null(options[field])
    opened |= {"game": {"const": game.id}, "rules": {"const": game.version}}
    return {name: _with_renamed_refs(shape, names) for name, shape in {f"{_prefix(game)}Entry": entry, **own}.items()}


def _settled_options(game: AnyGame) -> list[str]:
    """Returns the options whose null default is always replaced before it is stored."""
    settled = [msgspec.to_builtins(game.options().settled(seats)) for seats in game.seat_counts]
    defaults = msgspec.to_builtins(game.options())
    return [name for name in defaults if defaults[name] is None and all(one[name] is not None for one in settled)]


def _defined_as(name: str, game: AnyGame, shared: set[str]) -> str:
    # msgspec puts the module before the names of two classes that share one.
    module, _, short = name.rpartition(".")
    if generic := _GENERIC.match(name):
        return _prefix(game) + generic[1]
    if short in shared and module.partition(".")[0] in ("", "domain", "kifu"):
        return short
    return _prefix(game) + (f"own.{name}" if name in ("Entry", "Opened", "Started", "Moved", "Plan") else name)


def _as_stored(shape: dict[str, object], forms: Mapping[str, object]) -> dict[str, object]:
    fields = shape.get("properties")
    if not isinstance(fields, dict):
        return shape
    stored = {key: value for key, value in shape.items() if key != "title"}
    # A game's types are stored with every default filled in. Kifu's own, which have `forms`, leave out a null or 0.
    optional = [field for field, form in fields.items() if forms and form.get("default", "") in (None, 0)]
    stored["properties"] = {
        field: (forms.get(field) if _is_text(form) else None) or (_without_null(form) if field in optional else form)
        for field, form in fields.items()
    }
    return stored | {"required": [field for field in fields if field not in optional]}


def _is_text(form: dict[str, Any]) -> bool:
    return any(inner.get("type") == "string" for inner in form.get("anyOf", [form]))


def _without_null(form: dict[str, Any]) -> object:
    others = [inner for inner in form.get("anyOf", [form]) if inner != _NULL]
    return others[0] if len(others) == 1 else {"anyOf": others}


def _with_renamed_refs(shape: object, names: dict[str, str]) -> object:
    """Returns a schema with its references renamed, and without keywords that do not constrain a stored value."""
    match shape:
        case {"$ref": str(target), **others}:
            name = target.removeprefix(_DEFS)
            return {"$ref": _DEFS + names.get(name, name), **others}
        case dict({"type": "object", "properties": dict(fields)}):
            linked = {field: _with_renamed_refs(inner, names) for field, inner in fields.items()}
            return {key: linked if key == "properties" else inner for key, inner in shape.items()}
        case dict():
            return {
                key: _with_renamed_refs(inner, names) for key, inner in shape.items() if key not in _IGNORED_KEYWORDS
            }
        case list():
            return [_with_renamed_refs(inner, names) for inner in shape]
        case _:
            return shape


def _prefix(game: AnyGame) -> str:
    return f"{game.id}.{game.version}."


if __name__ == "__main__":
    print(json.dumps(record_schema(), indent=1))
