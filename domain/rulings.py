"""Rulings as a record holds them: chained to each other, and signed. `docs/record-format.md` defines them."""

import hashlib
from typing import Literal

from msgspec import Struct

from domain.canonical import jcs
from kifu import Result

Verdict = Literal["dismissed", "stands", "void", "replaced"]
"""`dismissed` answers a dispute and changes nothing. Each of the others replaces the ruling in force."""

CHAIN_START = "00" * 32


class SignedRuling(Struct, frozen=True, forbid_unknown_fields=True):
    """`n` counts a table's rulings from 1. `result` is null unless the verdict is `replaced`."""

    n: int
    at: str
    verdict: Verdict
    result: Result | None
    hash: str
    signature: str


def ruling_bytes(table: str, previous: str, n: int, at: str, verdict: Verdict, result: Result | None) -> bytes:
    """What is hashed and signed. `previous` is the hash of the ruling before."""
    claim = {"table": table, "previous": previous, "n": n, "at": at, "verdict": verdict, "result": result}
    return b"kifu-ruling/1:" + jcs(claim)


def ruling_hash(message: bytes) -> str:
    return hashlib.sha256(message).hexdigest()
