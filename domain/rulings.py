"""Rulings as a record holds them: chained to each other, and signed. `docs/record-format.md` defines them."""

import hashlib
from collections.abc import Sequence
from typing import Literal, Protocol, TypeVar

from msgspec import Struct

from domain.canonical import jcs
from kifu import Result

Verdict = Literal["dismissed", "stands", "void", "replaced"]
"""`dismissed` answers a dispute and changes nothing. Each of the others replaces the ruling in force."""

CHAIN_START = "00" * 32


class Ruled(Protocol):
    """A ruling in any of its forms: stored, signed or shown."""

    @property
    def verdict(self) -> Verdict: ...
    @property
    def result(self) -> Result | None: ...


AnyRuling = TypeVar("AnyRuling", bound=Ruled)


class SignedRuling(Struct, frozen=True, forbid_unknown_fields=True):
    """`n` counts a table's rulings from 1. `result` is null unless the verdict is `replaced`."""

    n: int
    at: str
    verdict: Verdict
    result: Result | None
    hash: str
    signature: str


def ruling_in_force(rulings: Sequence[AnyRuling]) -> AnyRuling | None:
    """Returns the last of a table's rulings that is not `dismissed`."""
    return next((ruling for ruling in reversed(rulings) if ruling.verdict != "dismissed"), None)


def ruling_bytes(table: str, previous: str, n: int, at: str, verdict: Verdict, result: Result | None) -> bytes:
    """Returns what is hashed and signed. `previous` is the hash of the ruling before."""
    claim = {"table": table, "previous": previous, "n": n, "at": at, "verdict": verdict, "result": result}
    return b"kifu-ruling/1:" + jcs(claim)


def ruling_hash(message: bytes) -> str:
    return hashlib.sha256(message).hexdigest()
