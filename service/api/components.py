"""The schemas in `openapi.yaml`: those of requests come from marshmallow, and those of responses from msgspec."""

import json
import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any, get_args

import msgspec
from apispec import APISpec

from domain.games import GAMES
from domain.table.entries import AnyEntry
from kifu import AnyGame
from kifu.forms import new_schema

Json = dict[str, Any]

_TEXT = {"type": "string", "description": "A sentence for people. In a feed, and not in a record."}
_GAME_TYPE = re.compile(r"(?P<game>[a-z0-9-]+)\.(options|type|action-[\w-]+)\.(?P<name>[\w.-]+)")
_HIDDEN_FROM_OTHER_SEATS = ("action", "seed")


def ref(name: str, section: str = "schemas") -> Json:
    return {"$ref": f"#/components/{section}/{name}"}


def add_responses(spec: APISpec, kinds: Sequence[object]) -> list[Json]:
    """Adds every type that responses are made of, and returns the schema of each of `kinds`."""
    entry_kinds = get_args(AnyEntry)
    schemas, components = _described([*kinds, *entry_kinds], _response_name)
    entries = schemas[len(kinds) :]
    for entry in map(_named_in(components), entries):
        entry["properties"] |= {"text": _TEXT, "hash": {"type": "string"}, "facts": {"type": "array"}}
        entry["required"] = [*(name for name in entry["required"] if name not in _HIDDEN_FROM_OTHER_SEATS), "hash"]
    for name, component in {**components, "Entry": {"oneOf": entries}}.items():
        spec.components.schema(name, component)
    return schemas[: len(kinds)]


def add_games(spec: APISpec) -> None:
    """Adds every game's types and their unions. A union is `anyOf`, because one value can fit several games."""
    unions: dict[str, list[Json]] = {"Options": [], "Action": [], "State": [], "Fact": []}
    for game in GAMES.values():
        for union, members in _add_game(spec, game).items():
            unions[union] += members
    for union, members in unions.items():
        spec.components.schema(union, {"anyOf": members})


def point_at_games(description: Json) -> Json:
    """Gives a type to each field that holds a game's own values, which the views declare as `Any`."""
    open_fields = {
        "options": ref("Options"),
        "action": ref("Action"),
        "state": {"anyOf": [ref("State"), {"type": "null"}]},
        "legal": _list_of("Action"),
        "steps": {"type": "array", "items": _list_of("Action")},
        "facts": _list_of("Fact"),
        "entries": _list_of("Entry"),
        "items": _list_of("Entry"),
    }
    plain: Json = json.loads(json.dumps(description))
    for component in (shape for name, shape in plain["components"]["schemas"].items() if not _GAME_TYPE.match(name)):
        for name, field in component.get("properties", {}).items():
            typed = field.get("items") or field.get("additionalProperties") or field.keys() & {"$ref", "anyOf", "enum"}
            if (
                name in open_fields
                and (name == "steps" or not typed)
                and field.get("type") in (None, "array", "object")
            ):
                component["properties"][name] = json.loads(json.dumps(open_fields[name]))
    for name in ("Explanation", "BotRun"):
        plain["components"]["schemas"][name]["properties"]["action"] = {"anyOf": [ref("Action"), {"type": "null"}]}
    return _with_short_names(plain)


def _add_game(spec: APISpec, game: AnyGame) -> dict[str, list[Json]]:
    """Adds a game's types under names such as `GAME.type.Dealt`, which no other game and no class can have."""
    options = f"{game.id}.options.Options"
    actions = {f"{game.id}.action-{tag}.{kind.__name__}Action": kind for tag, kind in game.action_kinds.items()}
    for name, kind in {options: game.options, **actions}.items():
        spec.components.schema(name, schema=new_schema(kind))
    kinds = [game.view_type, *game.fact_kinds.values()]
    (state, *facts), components = _described(kinds, lambda name: f"{game.id}.type.{name}")
    for fact in map(_named_in(components), facts):
        fact["properties"]["text"] = _TEXT
    for name, component in components.items():
        spec.components.schema(name, component)
    return {"Options": [ref(options)], "Action": list(map(ref, actions)), "State": [state], "Fact": facts}


def _with_short_names(description: Json) -> Json:
    """Renames `GAME.type.Dealt` to `GameDealt`, and likewise each type of a game whose short name is free."""
    taken, short_names = set(description["components"]["schemas"]), {}
    for name in description["components"]["schemas"]:
        if match := _GAME_TYPE.fullmatch(name):
            prefix = "".join(word.capitalize() for word in match["game"].split("-"))
            if (short := prefix + match["name"].removeprefix(prefix)) not in taken:
                taken.add(short)
                short_names[name] = short
    text = _GAME_TYPE.sub(lambda match: short_names.get(match[0], match[0]), json.dumps(description))
    renamed: Json = json.loads(text)
    return renamed


def _described(kinds: Iterable[object], rename: Callable[[str], str]) -> tuple[list[Json], dict[str, Json]]:
    text = json.dumps(msgspec.json.schema_components(kinds, ref_template="#/components/schemas/{name}"))
    # apispec would read `false` as the name of a schema. `maxItems` already limits the length of a tuple.
    text = text.replace(', "items": false', "")
    schemas, components = json.loads(re.sub(r'(?<=#/components/schemas/)[^"]+', lambda name: rename(name[0]), text))
    return schemas, {rename(name): component | {"title": rename(name)} for name, component in components.items()}


def _response_name(name: str) -> str:
    """Renames generic types: `Page_Summary_` to `SummaryPage`, and `Moved_Any__Any_` to `Moved`."""
    return re.sub(r"Page_(\w+)_", r"\1Page", re.sub(r"_(typing\.)?Any.*", "", name))


def _named_in(components: dict[str, Json]) -> Callable[[Json], Json]:
    return lambda reference: components[reference["$ref"].rpartition("/")[2]]


def _list_of(name: str) -> Json:
    return {"type": "array", "items": ref(name)}
