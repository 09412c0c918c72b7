"""Finds the mistakes in a game's declaration, so that they are reported when it loads and not during play."""

import re
from collections.abc import Iterator, Mapping
from inspect import get_annotations, signature
from typing import TYPE_CHECKING

import msgspec
from msgspec import Struct, inspect

from kifu import forms
from kifu.errors import Malformed
from kifu.values import Action, Fact, Options, kinds_in, type_name

if TYPE_CHECKING:
    from kifu.game import AnyGame

_ID = re.compile(r"(?=.{1,40}$)[a-z][a-z0-9]*(-[a-z0-9]+)*")
_TAG = re.compile(r"[a-z][a-z0-9_-]*")
_FUNCTIONS = {
    "initial": "seats, options",
    "start": "seats, options, chance",
    "decide": "state, seat, action, chance",
    "evolve": "state, fact",
    "waiting": "state",
    "legal": "state, seat",
    "result": "state",
    "lists_all": "state, seat",
    "see": "state, viewer",
    "tell": "fact, names",
}
_OPTION_TYPES = "an int, a bool, or a choice (a Literal, or a str annotated with one_of)"


def mistakes(game: "AnyGame") -> Iterator[str]:
    """A sentence for each mistake."""
    heading = list(_heading_mistakes(game))
    yield from heading
    for name, parameters in _FUNCTIONS.items():
        if mistake := call_mistake(getattr(game, name), parameters):
            yield f"`{name}` {mistake}"
    yield from _kind_mistakes("actions", game.actions, Action)
    yield from _kind_mistakes("facts", game.facts, Fact)
    options = list(_option_mistakes(game.options))
    yield from options if options or heading else (*_default_mistakes(game), *_slow_option_mistakes(game))
    try:
        msgspec.json.schema(game.view_type)
    except (TypeError, NameError) as error:
        yield f"What `see` returns cannot be described as JSON: {error}."


def call_mistake(function: object, parameters: str) -> str | None:
    """Why `function` cannot be called with these comma-separated parameters, if it cannot."""
    mistake = f"must be a function of ({parameters})."
    if not callable(function):
        return mistake
    try:
        signature(function).bind(*parameters.split(","))
    except TypeError:
        return mistake
    except ValueError:
        pass  # Some built-in functions publish no signature.
    return None


def _heading_mistakes(game: "AnyGame") -> Iterator[str]:
    if not (isinstance(game.id, str) and _ID.fullmatch(game.id)):
        yield "`id` must be up to 40 lower-case letters, digits and single hyphens, and begin with a letter."
    if not (isinstance(game.title, str) and game.title.strip()):
        yield "`title` must be some text."
    if type(game.version) is not int or game.version < 1:
        yield "`version` must be a whole number from 1."
    counts = game.seat_counts
    if not (isinstance(counts, range) and counts and counts.step == 1 and counts[0] >= 1):
        yield "`seat_counts` must be a range from 1 or more, such as range(2, 7) for two to six."
    if not (isinstance(game.codes, tuple) and all(isinstance(code, str) for code in game.codes)):
        yield "`codes` must be a tuple of strings."
    if type(game.list_order) is not int:
        yield "`list_order` must be a whole number."
    versions = game.bot_versions
    if not isinstance(versions, Mapping) or not all(
        level in ("basic", "strong") and type(version) is int and version >= 1 for level, version in versions.items()
    ):
        yield '`bot_versions` must give "basic" or "strong" a whole number from 1, as in {"basic": 1}.'


def _kind_mistakes(name: str, union: object, base: type[Struct]) -> Iterator[str]:
    by_tag: dict[str, type[Struct]] = {}
    for kind in kinds_in(union):
        if not (isinstance(kind, type) and issubclass(kind, base)):
            yield f"`{name}` must be a subclass of kifu.{base.__name__}, or several joined by |. {kind!r} is not."
            continue
        tag = type_name(kind)
        if not _TAG.fullmatch(tag) or kind.__struct_config__.tag_field != "type":
            yield f'{kind.__name__} needs a lower-case tag, which is its stored `type`: tag="{kind.__name__.lower()}".'
        elif by_tag.setdefault(tag, kind) is not kind:
            yield f'{by_tag[tag].__name__} and {kind.__name__} have the same tag, "{tag}".'
        try:
            yield from _action_mistakes(kind) if base is Action else _fact_mistakes(kind)
        except (TypeError, NameError) as error:
            yield f"The fields of {kind.__name__} cannot be read: {error}."


def _action_mistakes(kind: type[Struct]) -> Iterator[str]:
    for member in forms.members(kind):
        if forms.form_of(member) is None:
            yield f"Players cannot type {kind.__name__}.{member.name}. Make it {_OPTION_TYPES}, or a tuple[X, ...]."


def _fact_mistakes(kind: type[Struct]) -> Iterator[str]:
    own = {name for base in kind.__mro__ if base is not Fact for name in get_annotations(base)}
    for member in forms.members(kind):
        if member.name in own and (member.name == "to" or member.encode_name in ("text", "to")):
            yield f"{kind.__name__}.{member.name} needs another name: every fact has `type`, `text` and `to` already."
        yield from _storage_mistakes(f"{kind.__name__}.{member.name}", member.type, {kind})


def _storage_mistakes(path: str, declared: inspect.Type, seen: set[type]) -> Iterator[str]:
    """Stored values are hashed, so each must have exactly one JSON form in every language."""
    match declared:
        case inspect.IntType() | inspect.StrType() | inspect.BoolType() | inspect.NoneType():
            pass
        case inspect.LiteralType() | inspect.EnumType():
            pass
        case (
            inspect.Metadata(type=inner)
            | inspect.VarTupleType(item_type=inner)
            | inspect.ListType(item_type=inner)
            | inspect.DictType(key_type=inspect.StrType(), value_type=inner)
        ):
            yield from _storage_mistakes(path, inner, seen)
        case inspect.UnionType(types=several) | inspect.TupleType(item_types=several):
            for inner in several:
                yield from _storage_mistakes(path, inner, seen)
        case inspect.StructType() | inspect.NamedTupleType() | inspect.DataclassType():
            for member in declared.fields if declared.cls not in seen else ():
                yield from _storage_mistakes(f"{path}.{member.name}", member.type, seen | {declared.cls})
        case _:
            what = type(declared).__name__.removesuffix("Type").lower()
            yield f"{path} cannot be stored: {what} has no exact JSON form. Use int, str, bool, tuples and structs."


def _option_mistakes(options: object) -> Iterator[str]:
    if not (isinstance(options, type) and issubclass(options, Options)):
        yield "`options` must be a subclass of kifu.Options."
        return
    for member in forms.members(options):
        if member.required:
            yield f"The option `{member.name}` needs a default."
        if not isinstance(forms.form_of(member), forms.Whole | forms.Flag | forms.Name):
            yield f"The option `{member.name}` must be {_OPTION_TYPES}."


def _default_mistakes(game: "AnyGame") -> Iterator[str]:
    try:
        for seats in game.seat_counts:
            game.read_options(msgspec.to_builtins(game.options().settled(seats)), seats)
    except Malformed as refusal:
        yield f"An option does not allow its own default. {refusal.detail}"


def _slow_option_mistakes(game: "AnyGame") -> Iterator[str]:
    if game.slow_options is None:
        return
    if type(game.slow_options) is not game.options:
        yield f"`slow_options` must be a value of the game's `options`, {game.options.__name__}."
        return
    try:
        for seats in game.seat_counts:
            game.read_options(msgspec.to_builtins(game.slow_options), seats)
    except Malformed as refusal:
        yield f"`slow_options` has a value that its option does not allow. {refusal.detail}"
