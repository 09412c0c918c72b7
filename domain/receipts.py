"""Receipts, which are signed statements of what a table's log holds, and the record file."""

from typing import Any

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from msgspec import Struct

from domain.canonical import jcs
from domain.rulings import SignedRuling

RECORD_FORMAT = "kifu-record/2"
READABLE_FORMATS = ("kifu-record/1", RECORD_FORMAT)
"""Each format only adds to the previous one, so one reader handles them all."""


class Move(Struct, frozen=True):
    seat: int
    decision: int
    action: Any


class Join(Struct, frozen=True):
    seat: int
    seed: str


class Receipt(Struct, frozen=True, omit_defaults=True):
    """A signature over a table's whole history up to entry `n`.

    Only the receipt for a move has `move`, and only that for a join has `join`. `at` is the entry's time, which
    receipts from release 0.1.0 lack.
    """

    table: str
    n: int
    hash: str
    key: str
    signature: str
    move: Move | None = None
    at: str | None = None
    join: Join | None = None


class Record(Struct, frozen=True, omit_defaults=True):
    """The full log of a table that is over, secrets included. `names` are not hashed, so they prove nothing."""

    format: str
    table: str
    server_seed: str
    names: tuple[str, ...]
    entries: tuple[Any, ...]
    seal: Receipt
    rulings: tuple[SignedRuling, ...] = ()


def signed_bytes(
    table: str, n: int, entry_hash: str, move: Move | None = None, at: str | None = None, join: Join | None = None
) -> bytes:
    claim = {"table": table, "n": n, "hash": entry_hash, "move": move, "at": at, "join": join}
    return b"kifu-receipt/1:" + jcs({name: value for name, value in claim.items() if value is not None})


class SigningKey:
    def __init__(self, secret: bytes) -> None:
        self._private = Ed25519PrivateKey.from_private_bytes(secret)
        self.public = self._private.public_key().public_bytes_raw().hex()

    def signature(self, message: bytes) -> str:
        return self._private.sign(message).hex()

    def receipt(
        self,
        table: str,
        n: int,
        entry_hash: str,
        move: Move | None = None,
        at: str | None = None,
        join: Join | None = None,
    ) -> Receipt:
        signature = self.signature(signed_bytes(table, n, entry_hash, move, at, join))
        return Receipt(table, n, entry_hash, self.public, signature, move, at, join)
