"""The plain table: the seats, and a `state` of any JSON shape, for a game with no terminal drawing."""

from collections.abc import Iterator, Sequence
from typing import Any

import msgspec
from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.text import Text

from kifu.terminal import NOTHING, grid
from service.cli.terminal.text import harmless

_MOST_COLUMNS = 6
_INDENT = 2


def plain_table(state: object, names: Sequence[str], you: int | None) -> RenderableType:
    seats = ", ".join(f"{seat} {name}{' (viewer)' if seat == you else ''}" for seat, name in enumerate(names))
    as_in_the_api = msgspec.json.decode(msgspec.json.encode(state))
    fields = as_in_the_api if isinstance(as_in_the_api, dict) and as_in_the_api else {"state": as_in_the_api}
    return Group(_line("seats", harmless(seats)), *_rows(fields, names))


def _rows(value: Any, names: Sequence[str]) -> Iterator[RenderableType]:
    """A labelled row for each field of an object, or each item of a list, with nested values indented below."""
    for label, item in value.items() if isinstance(value, dict) else enumerate(value):
        if _is_flat(item):
            yield _line(label, _words(item, label, names))
        else:
            yield _line(label, "")
            nested = _table(item, names) if _is_tabular(item) else Group(*_rows(item, names))
            yield Padding.indent(nested, _INDENT)


def _table(rows: list[dict[str, object]], names: Sequence[str]) -> RenderableType:
    """A list of like objects. Rows with no `seat` are numbered, because an action may refer to one by its index."""
    numbered = rows if "seat" in rows[0] or "#" in rows[0] else [{"#": index, **row} for index, row in enumerate(rows)]
    cells = ([Text(_words(item, field, names)) for field, item in row.items()] for row in numbered)
    return grid([Text(_heading(field)) for field in numbered[0]], cells)


def _line(label: object, words: str) -> Text:
    return Text.assemble((f"{_heading(label)}:", "bold"), words and f" {words}")


def _heading(label: object) -> str:
    words = str(label).replace("_", " ")
    return harmless(words[:1].upper() + words[1:])


def _words(value: object, field: object, names: Sequence[str]) -> str:
    """A scalar or a list of scalars. A number in a field named `seat` is followed by that seat's name."""
    match value:
        case bool():
            return "yes" if value else "no"
        case int() if field == "seat" and 0 <= value < len(names):
            return harmless(f"{value} {names[value]}")
        case None | "":
            return NOTHING
        case list() | dict():
            return ", ".join(_words(item, None, names) for item in value) or "none"
    return harmless(str(value))


def _is_flat(value: object) -> bool:
    if isinstance(value, list):
        return not any(isinstance(item, list | dict) for item in value)
    return not (isinstance(value, dict) and value)


def _is_tabular(value: object) -> bool:
    return isinstance(value, list) and all(
        isinstance(row, dict)
        and 0 < len(row) <= _MOST_COLUMNS
        and list(row) == list(value[0])
        and all(map(_is_flat, row.values()))
        for row in value
    )
