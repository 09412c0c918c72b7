"""The marshmallow schemas that read what players type, derived from the one declaration of each value."""

import unicodedata
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import Any, TypeVar

import msgspec
from marshmallow import Schema, ValidationError, fields, validate
from msgspec import Meta, Struct, inspect

from kifu.errors import Malformed

S = TypeVar("S", bound=Struct)


def fold(name: str) -> str:
    """The form in which names are compared, whatever their letter case or character width."""
    return unicodedata.normalize("NFKC", name).strip().casefold()


def one_of(names: Iterable[str], also: Mapping[str, str] | None = None) -> Meta:
    """Annotates a `str` as one of `names`, in any letter case. `also` maps other spellings to a name."""
    return Meta(extra_json_schema={"enum": list(names)}, extra={"also": dict(also or {})})


class Name(fields.String):
    def __init__(self, names: Iterable[str], also: Mapping[str, str] | None = None, **settings: object) -> None:
        super().__init__(**settings)  # type: ignore[arg-type]
        self.names = list(names)
        self.metadata = {**self.metadata, "enum": self.names}
        spellings = {**{name: name for name in self.names}, **(also or {})}
        self._by_spelling = {fold(spelling): name for spelling, name in spellings.items()}

    def _deserialize(self, value: object, *args: object, **kwargs: object) -> str:
        if isinstance(value, str) and (name := self._by_spelling.get(fold(value))):
            return name
        raise ValidationError(f"Must be one of: {', '.join(self.names)}.")


class Whole(fields.Integer):
    """A JSON integer. `3.0` is one, as JSON Schema has it; `"3"` and `3.5` are not."""

    def _deserialize(self, value: object, *args: object, **kwargs: object) -> int:
        if type(value) is int or (isinstance(value, float) and value.is_integer()):
            return int(value)
        raise self.make_error("invalid")


class Flag(fields.Boolean):
    """A JSON boolean. `1` and `"yes"` are not."""

    def _deserialize(self, value: object, *args: object, **kwargs: object) -> bool:
        if isinstance(value, bool):
            return value
        raise self.make_error("invalid")


def members(kind: type[Struct]) -> tuple[inspect.Field, ...]:
    declared = inspect.type_info(kind)
    assert isinstance(declared, inspect.StructType)
    return declared.fields


def form_of(member: inspect.Field) -> fields.Field[Any] | None:
    """The marshmallow field that reads `member`, or None if players cannot type it."""
    return _field(member.type, _presence(member))


def new_schema(kind: type[Struct]) -> Schema:
    declared = {member.encode_name: form for member in members(kind) if (form := form_of(member))}
    config = kind.__struct_config__
    tag = {config.tag_field: Name([str(config.tag)], required=True)} if config.tag_field else {}
    return Schema.from_dict({**tag, **declared}, name=kind.__name__)()


schema_of: Callable[[type[Struct]], Schema] = cache(new_schema)


def read(kind: type[S], typed: object, at: str) -> S:
    """`typed` as a `kind`, with its defaults filled in. `at` is its place in the request."""
    try:
        return msgspec.convert(schema_of(kind).load(typed), kind)  # type: ignore[arg-type]
    except ValidationError as error:
        raise Malformed(by_path(error.messages, at)) from None
    except msgspec.ValidationError as error:
        # A constraint that only msgspec checks, such as `multiple_of` or a `__post_init__`.
        raise Malformed({at: [f"{error}."]}) from None


def by_path(messages: object, path: str = "") -> dict[str, list[str]]:
    """marshmallow's nested messages, flattened to dotted paths such as `action.cards.0`."""
    if not isinstance(messages, dict):
        return {path or "body": [str(message) for message in messages] if isinstance(messages, list) else []}
    flat: dict[str, list[str]] = {}
    for key, inner in messages.items():
        flat |= by_path(inner, path if key == "_schema" else f"{path}.{key}" if path else str(key))
    return flat


def _presence(member: inspect.Field) -> dict[str, Any]:
    if member.required:
        return {"required": True}
    default = member.default_factory() if callable(member.default_factory) else member.default
    return {"load_default": list(default) if isinstance(default, tuple) else default}


def _field(declared: inspect.Type, settings: dict[str, Any]) -> fields.Field[Any] | None:
    match declared:
        case inspect.Metadata(type=inspect.StrType(), extra={"also": also}, extra_json_schema={"enum": names} as notes):
            return Name(names, also, **_noted(settings, notes or {}))
        case inspect.Metadata(type=inner, extra_json_schema=more):
            return _field(inner, _noted(settings, more or {}))
        case inspect.UnionType(types=(inner, inspect.NoneType()) | (inspect.NoneType(), inner)):
            return _field(inner, {**settings, "allow_none": True})
        case inspect.LiteralType(values=names) if all(isinstance(name, str) for name in names):
            return Name(map(str, names), None, **settings)
        case inspect.LiteralType(values=numbers) if all(type(number) is int for number in numbers):
            return Whole(validate=validate.OneOf(numbers), **settings)
        case inspect.BoolType():
            return Flag(**settings)
        case inspect.IntType():
            low = declared.ge if declared.gt is None else declared.gt + 1
            high = declared.le if declared.lt is None else declared.lt - 1
            return Whole(validate=validate.Range(low, high), **settings)
        case inspect.VarTupleType(item_type=item, min_length=low, max_length=high) if form := _field(item, {}):
            length = validate.Length(equal=low) if low == high and low else validate.Length(low, high)
            return fields.List(form, validate=length, **settings)
        case _:
            return None


def _noted(settings: dict[str, Any], notes: Mapping[str, object]) -> dict[str, Any]:
    return {**settings, "metadata": {**settings.get("metadata", {}), **notes}}
