"""Pages of lists, and the cursors that continue them."""

import base64
from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Any, Generic, NamedTuple, Protocol, TypeVar

import msgspec
from marshmallow import Schema, ValidationError, fields
from msgspec import Meta, Struct

from domain.refusals import Malformed
from service.api.fields import described, query_number

Item = TypeVar("Item")
Place = tuple[int, str]
"""The sort key and id of a page's last item. A cursor holds nothing of the server's state, so it survives a restart."""

LONGEST_PAGE = 1000

_NOT_A_CURSOR = "Must be a `next` that this list gave."
_decode_cursor = msgspec.json.Decoder(
    tuple[str, Annotated[int, Meta(ge=-(2**53), le=2**53)], Annotated[str, Meta(pattern=r"\A[\w:-]{0,80}\Z")]]
).decode


class Page(Struct, Generic[Item], frozen=True):
    """Send `next` back as `cursor` for the items that follow."""

    items: Sequence[Item]
    next: str | None


class Cursor(NamedTuple):
    """A place in a list, with the name of that list."""

    list_name: str
    place: Place


class CursorField(fields.String):
    def __init__(self) -> None:
        super().__init__(metadata=described("The `next` of an earlier response."))

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> Any:
        try:
            name, key, item_id = _decode_cursor(base64.b64decode(value + "=" * (-len(value) % 4), b"-_", validate=True))
        except ValueError:
            raise ValidationError(_NOT_A_CURSOR) from None
        return Cursor(name, (key, item_id))


def limit(default: int = 100) -> fields.Integer:
    return query_number("The most items to give.", 1, LONGEST_PAGE, load_default=default)


class PageQuery(Schema):
    """The query of a list that has no filters."""

    limit = limit()
    cursor = CursorField()


class _Created(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def created_at(self) -> int: ...


Created = TypeVar("Created", bound=_Created)


class Pager:
    """Reads a query's `limit` and `cursor` for one named list, and cuts that list's pages."""

    def __init__(self, list_name: str, query: Mapping[str, Any]) -> None:
        cursor: Cursor | None = query.get("cursor")
        if cursor and cursor.list_name != list_name:
            raise Malformed({"cursor": [_NOT_A_CURSOR]})
        self._list_name = list_name
        self.after = cursor.place if cursor else None
        self.limit: int = query["limit"]
        self.to_fetch = self.limit + 1
        """One more than a page holds, which shows whether another page follows."""

    def key_after(self, default: int) -> int:
        """Returns the cursor's sort key, or `default` for the first page."""
        return self.after[0] if self.after else default

    def cursor(self, key: int | None, item_id: str = "") -> str | None:
        """Encodes a page's `next`, which is None if `key` is."""
        if key is None:
            return None
        return base64.urlsafe_b64encode(msgspec.json.encode((self._list_name, key, item_id))).decode().rstrip("=")

    def page(self, items: Sequence[Item], place: Callable[[Item], Place]) -> Page[Item]:
        """Cuts a page from up to `to_fetch` items that follow the cursor."""
        more = len(items) > self.limit
        return Page(items[: self.limit], self.cursor(*place(items[self.limit - 1])) if more else None)

    def page_by_age(self, items: Sequence[Created]) -> Page[Created]:
        """Cuts a page from the whole of a short list that is oldest first."""
        later = [item for item in items if (item.created_at, item.id) > (self.after or (0, ""))]
        return self.page(later, lambda item: (item.created_at, item.id))

    def page_by_index(self, items: Sequence[Item]) -> Page[Item]:
        """Cuts a page from the whole of a short list that only grows at its end."""
        start = max(0, self.key_after(0))
        end = start + self.limit
        return Page(items[start:end], self.cursor(end) if end < len(items) else None)
