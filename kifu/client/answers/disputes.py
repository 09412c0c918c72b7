"""Disputes about a table."""

from typing import Any, Literal, TypedDict

from kifu.client.answers.tables import RulingView


class DisputedSeat(TypedDict):
    seat: int
    player: str | None
    name: str


class DisputeSummary(TypedDict):
    id: str
    table: str
    game: str | None
    table_over: bool
    rated: bool | None
    seats: list[DisputedSeat]
    you: int | None
    status: Literal["open", "ruled"]
    n: int | None
    at: str
    player: str
    name: str
    seat: int
    reason: str | None
    receipts: int
    ruling_in_force: RulingView | None
    ruling: RulingView | None
    rulings: list[RulingView]


class DisputeView(DisputeSummary):
    audit: dict[str, Any] | None
