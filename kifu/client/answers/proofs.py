"""The server's keys and receipts, and a player's signature."""

from typing import NotRequired, TypedDict

from kifu.client.answers.games import Action


class PublicKey(TypedDict):
    key: str
    created_at: str
    current: bool


class Move(TypedDict):
    seat: int
    decision: int
    action: Action


class Join(TypedDict):
    seat: int
    seed: str


class Receipt(TypedDict):
    table: str
    n: int
    hash: str
    key: str
    signature: str
    move: NotRequired[Move | None]
    at: NotRequired[str | None]
    join: NotRequired[Join | None]


class Signed(TypedDict):
    seen: int
    key: str
    signature: str
