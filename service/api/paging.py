"""Lists, and the cursors that carry on through them."""

import base64
from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Any, Generic, Protocol, TypeVar

import msgspec
from marshmallow import ValidationError, fields
from msgspec import Meta, Struct

from service.api.fields import described, query_number

Item = TypeVar("Item")
Row = TypeVar("Row")

LONGEST_PAGE = 1000

_read_cursor = msgspec.json.Decoder(
    tuple[str, Annotated[int, Meta(ge=-(2**53), le=2**53)], Annotated[str, Meta(pattern=r"\A[\w:-]{0,80}\Z")]]
).decode


class Page(Struct, Generic[Item], frozen=True):
    """Send `next` back as `cursor` for the items that follow."""

    items: Sequence[Item]
    next: str | None


class Cursor(fields.String):
    """A place in one kind of list: a number and an id, both from the last item given, so it outlives any restart."""

    def __init__(self, of_list: str) -> None:
        super().__init__(metadata=described("The `next` of an earlier answer."))
        self._list = of_list

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> Any:
        try:
            name, key, item_id = _read_cursor(base64.b64decode(value + "=" * (-len(value) % 4), b"-_", validate=True))
        except ValueError:
            name = None
        if name != self._list:
            raise ValidationError("Must be a `next` that this list gave.")
        return key, item_id


def limit(default: int = 100) -> fields.Integer:
    return query_number("The most items to give.", 1, LONGEST_PAGE, load_default=default)


def cursor(name: str, place: tuple[int, str]) -> str:
    return base64.urlsafe_b64encode(msgspec.json.encode((name, *place))).decode().rstrip("=")


def cut(
    name: str, rows: Sequence[Row], most: int, place: Callable[[Row], tuple[int, str]]
) -> tuple[Sequence[Row], str | None]:
    """The rows of a page and its `next`, given up to one row more than fits."""
    return rows[:most], cursor(name, place(rows[most - 1])) if len(rows) > most else None


class _Made(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def created_at(self) -> int: ...


Made = TypeVar("Made", bound=_Made)


def by_age(name: str, items: Sequence[Made], query: Mapping[str, Any]) -> tuple[Sequence[Made], str | None]:
    """A page of a short list that is oldest first, and its `next`."""
    later = [item for item in items if (item.created_at, item.id) > query.get("cursor", (0, ""))]
    return cut(name, later, query["limit"], lambda item: (item.created_at, item.id))


def numbered(name: str, items: Sequence[Item], query: Mapping[str, Any]) -> Page[Item]:
    """A page of a short list that only ever grows at its end."""
    start = max(0, query["cursor"][0]) if query.get("cursor") else 0
    end = start + query["limit"]
    return Page(items[start:end], cursor(name, (end, "")) if end < len(items) else None)
