"""The client's types are those of `openapi.yaml`."""

from importlib import import_module
from pkgutil import iter_modules
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

import pytest
import yaml

from benchmarks.rig.kifu import ROOT
from kifu.client import answers

SCHEMAS = yaml.load((ROOT / "openapi.yaml").read_bytes(), yaml.CSafeLoader)["components"]["schemas"]
MODULES = [import_module(f"{answers.__name__}.{module.name}") for module in iter_modules(answers.__path__)]
TYPES = {
    name: kind for module in MODULES for name, kind in vars(module).items() if is_typeddict(kind) and name[0] != "_"
}
PLAIN = {str: "string", int: "integer", float: "number", bool: "boolean", NoneType: "null"}


def alternatives(schema):
    if "$ref" in schema:
        return alternatives(SCHEMAS[schema["$ref"].rpartition("/")[2]])
    parts = schema.get("oneOf") or schema.get("anyOf") or schema.get("allOf")
    return [each for part in parts for each in alternatives(part)] if parts else [schema]


def values_of_schema(schema):
    """The kinds of JSON value that a schema allows, with each constant and each kind of item named."""
    found = set()
    for each in alternatives(schema):
        kinds = each.get("type", [])
        if "enum" in each:
            found |= {"null" if value is None else f"={value}" for value in each["enum"]}
            continue
        for kind in [kinds] if isinstance(kinds, str) else kinds:
            found |= {f"[{item}]" for item in values_of_schema(each["items"])} if kind == "array" else {kind}
    return found


def values_of_type(kind):
    origin, parts = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        return {value for part in parts for value in values_of_type(part)}
    if origin is Literal:
        return {f"={value}" for value in parts}
    if origin is list:
        return {f"[{item}]" for item in values_of_type(parts[0])}
    return {"object" if origin is dict or is_typeddict(kind) else PLAIN[kind]}


def test_every_type_can_be_imported_from_the_package():
    assert TYPES.keys() == {name for name in answers.__all__ if is_typeddict(getattr(answers, name))}


@pytest.mark.parametrize("name", TYPES)
def test_a_type_has_the_fields_of_its_schema(name):
    variants, hints = alternatives(SCHEMAS[name]), get_type_hints(TYPES[name])
    assert hints.keys() == {field for variant in variants for field in variant["properties"]}
    assert TYPES[name].__required_keys__ == set.intersection(*(set(each.get("required", [])) for each in variants))
    for field, kind in hints.items():
        if kind not in (Any, list[Any]):
            schemas = [variant["properties"][field] for variant in variants if field in variant["properties"]]
            allowed, typed = values_of_schema({"anyOf": schemas}), values_of_type(kind)
            # Text may stand for a set of names that grows, such as the types of entry.
            if typed in ({"string"}, {"[string]"}):
                allowed = {"[string]" if "[=" in value else "string" if "=" in value else value for value in allowed}
            assert (field, typed) == (field, allowed)
