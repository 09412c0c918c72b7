"""The marshmallow schemas that read what players type, derived from the one declaration of each value."""

import unicodedata
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import TypeVar

import msgspec
from marshmallow import Schema, ValidationError, fields, validate
from msgspec import Meta, Struct, inspect

from domain.refusals import Malformed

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


def _schema_of(kind: type[Struct]) -> Schema:
    declared = inspect.type_info(kind)
    assert isinstance(declared, inspect.StructType)
    members = {member.name: _field(member.type, _presence(member)) for member in declared.fields}
    if declared.tag_field:
        tag = _field(inspect.LiteralType((str(declared.tag),)), {"required": True})
        members = {declared.tag_field: tag, **members}
    return Schema.from_dict(members, name=kind.__name__)()


schema_of: Callable[[type[Struct]], Schema] = cache(_schema_of)


def read(kind: type[S], typed: object, at: str) -> S:
    """`typed` as a `kind`, with its defaults filled in. `at` is its place in the request."""
    try:
        return msgspec.convert(schema_of(kind).load(typed), kind)  # type: ignore[arg-type]
    except ValidationError as error:
        raise Malformed(by_path(error.messages, at)) from None


def by_path(messages: object, path: str = "") -> dict[str, list[str]]:
    """marshmallow's nested messages, flattened to dotted paths such as `action.cards.0`."""
    if not isinstance(messages, dict):
        return {path or "body": [str(message) for message in messages] if isinstance(messages, list) else []}
    flat: dict[str, list[str]] = {}
    for key, inner in messages.items():
        flat |= by_path(inner, path if key == "_schema" else f"{path}.{key}" if path else str(key))
    return flat


def _presence(member: inspect.Field) -> dict[str, object]:
    if member.required:
        return {"required": True}
    return {"load_default": list(member.default) if isinstance(member.default, tuple) else member.default}


def _field(declared: inspect.Type, settings: dict[str, object]) -> fields.Field[object]:
    made: object
    match declared:
        case inspect.Metadata(extra={"also": also}, extra_json_schema={"enum": names}):
            made = Name(names, also, **settings)
        case inspect.Metadata(type=inner, extra_json_schema=notes):
            made = _field(inner, {**settings, "metadata": notes or {}})
        case inspect.UnionType(types=(inner, inspect.NoneType())):
            made = _field(inner, {**settings, "allow_none": True})
        case inspect.LiteralType(values=names):
            made = Name(map(str, names), None, **settings)
        case inspect.IntType(ge=low, le=high):
            made = Whole(validate=validate.Range(low, high), **settings)  # type: ignore[arg-type]
        case inspect.VarTupleType(item_type=item, min_length=low, max_length=high):
            length = validate.Length(equal=low) if low == high and low else validate.Length(low, high)
            made = fields.List(_field(item, {}), validate=length, **settings)  # type: ignore[arg-type]
        case _:
            raise TypeError(f"Players cannot type a {declared}.")
    assert isinstance(made, fields.Field)
    return made
