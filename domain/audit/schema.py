"""The JSON Schema of a record file. Run as a module, it prints `docs/record.schema.json`."""

import json
import re

import msgspec

from domain.entries import AnyEntry, entry_type
from domain.games import VERSIONS
from domain.games.contract import AnyGame
from domain.receipts import READABLE_FORMATS, RECORD_FORMAT, Receipt

_HEX = {"type": "string", "pattern": "^[0-9a-f]{64}$"}
_TIME = {"type": "string", "pattern": r"^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z$"}
_FORMS = {"hash": _HEX, "key": _HEX, "commitment": _HEX, "at": _TIME}
# Every other type is stored with all its defaults filled in.
_WITH_OPTIONAL_FIELDS = ("Clock", "Receipt")
_GENERIC = re.compile(r"^(Opened|Started|Moved)_.*")
_IDLE = ("discriminator", "default")
_DEFS = "#/$defs/"


def record_schema() -> dict[str, object]:
    _, declared = msgspec.json.schema_components([Receipt, AnyEntry])
    shared = {name: _as_stored(name, shape) for name, shape in declared.items() if not _GENERIC.match(name)}
    definitions: dict[str, object] = {name: _linked(shape, {}) for name, shape in shared.items()}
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
        },
        "required": ["format", "table", "server_seed", "entries", "seal"],
        "additionalProperties": False,
        "$defs": definitions,
    }


def _definitions(game: AnyGame, shared: set[str]) -> dict[str, object]:
    """The game's own types, named as in `hearts.1.Dealt`, since games share type names."""
    (entry,), declared = msgspec.json.schema_components([entry_type(game)])
    names = {name: _prefix(game) + _GENERIC.sub(r"\1", name) for name in declared if name not in shared}
    own = {names[name]: _as_stored(name, declared[name]) for name in names}
    opened = own[f"{_prefix(game)}Opened"]["properties"]
    assert isinstance(opened, dict)
    opened |= {"game": {"const": game.id}, "rules": {"const": game.version}}
    return {name: _linked(shape, names) for name, shape in {f"{_prefix(game)}Entry": entry, **own}.items()}


def _as_stored(name: str, shape: dict[str, object]) -> dict[str, object]:
    fields = shape["properties"]
    assert isinstance(fields, dict)
    stored = {key: value for key, value in shape.items() if key != "title"}
    stored["properties"] = {field: _FORMS.get(field, form) for field, form in fields.items()}
    return stored if name in _WITH_OPTIONAL_FIELDS else stored | {"required": list(fields)}


def _linked(shape: object, names: dict[str, str]) -> object:
    """With its references renamed, and without the keywords that say nothing about a stored value."""
    match shape:
        case {"$ref": str(target), **others}:
            name = target.removeprefix(_DEFS)
            return {"$ref": _DEFS + names.get(name, name), **others}
        case dict():
            return {key: _linked(inner, names) for key, inner in shape.items() if key not in _IDLE}
        case list():
            return [_linked(inner, names) for inner in shape]
        case _:
            return shape


def _prefix(game: AnyGame) -> str:
    return f"{game.id}.{game.version}."


if __name__ == "__main__":
    print(json.dumps(record_schema(), indent=1))
