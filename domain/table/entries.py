"""The entries of a table's log, exactly as they are stored and hashed. `docs/record-format.md` defines them."""

import hashlib
import hmac
from collections.abc import Iterable
from functools import cache
from typing import Any, Generic, Literal

from msgspec import Struct, field

from domain.canonical import jcs
from domain.table.clocks import Clock
from kifu import AnyGame, Fact, Result
from kifu.values import GameAction, GameFact, GameOptions

CHAIN_START = "00" * 32
LONGEST_SEED = 128

Level = Literal["random", "basic", "strong"]
Visibility = Literal["unlisted", "public", "private"]
By = Literal["player", "bot", "timeout", "stand_in"]


class OpenSeat(Struct, frozen=True, tag_field="kind", tag="open", forbid_unknown_fields=True):
    pass


class KeptSeat(Struct, frozen=True, tag_field="kind", tag="kept", forbid_unknown_fields=True):
    player: str


class BotSeat(Struct, frozen=True, tag_field="kind", tag="bot", forbid_unknown_fields=True):
    level: Level


SeatPlan = OpenSeat | KeptSeat | BotSeat


class Signed(Struct, frozen=True, forbid_unknown_fields=True):
    """A player's Ed25519 signature of what they did, having seen the table up to entry `seen`."""

    seen: int
    key: str
    signature: str


class Entry(Struct, frozen=True, kw_only=True, tag_field="type", omit_defaults=True, forbid_unknown_fields=True):
    n: int
    at: str
    # Left out of the entry's JSON while empty, which is the form that is hashed.
    hash: str = ""


class Opened(Entry, Generic[GameOptions], frozen=True, tag="opened"):
    table: str
    game: str
    rules: int
    options: GameOptions
    clock: Clock
    seats: tuple[SeatPlan, ...]
    creator: str
    visibility: Visibility
    rated: bool
    commitment: str
    key: str


class Joined(Entry, frozen=True, tag="joined"):
    seat: int
    player: str
    seed: str
    signed: Signed | None = None


class Left(Entry, frozen=True, tag="left"):
    seat: int


class Started(Entry, Generic[GameFact], frozen=True, tag="started"):
    facts: tuple[GameFact, ...]


class Moved(Entry, Generic[GameAction, GameFact], frozen=True, tag="moved"):
    seat: int
    decision: int
    action: GameAction
    by: By
    facts: tuple[GameFact, ...]
    signed: Signed | None = None
    bot: str | None = None
    """The maker of a move that a bot chose, as `GAME/strong/2`."""


class Resigned(Entry, frozen=True, tag="resigned"):
    seats: tuple[int, ...]
    signed: Signed | None = None


class Forfeited(Entry, frozen=True, tag="forfeited"):
    seats: tuple[int, ...]


class Extended(Entry, frozen=True, tag="extended"):
    start: str = field(name="from")
    end: str = field(name="to")


class Restored(Entry, frozen=True, tag="restored"):
    """The database was restored from a backup, so later entries may be lost and the table's secrets known."""


class Finished(Entry, frozen=True, tag="finished"):
    result: Result


class Cancelled(Entry, frozen=True, tag="cancelled"):
    reason: Literal["creator", "expired"]


AnyMoved = Moved[Any, Any]
_SameInEveryGame = Joined | Left | Resigned | Forfeited | Extended | Restored | Finished | Cancelled
AnyEntry = Opened[Any] | Started[Any] | AnyMoved | _SameInEveryGame


@cache
def entry_type(game: AnyGame) -> Any:
    """Returns the union of all entry types, with this game's options, actions and facts."""
    generic: tuple[Any, ...] = Opened, Started, Moved
    opened, started, moved = generic
    return opened[game.options] | started[game.facts] | moved[game.actions, game.facts] | _SameInEveryGame


def facts_of(entries: Iterable[AnyEntry]) -> tuple[Fact, ...]:
    return tuple(fact for entry in entries if isinstance(entry, Started | Moved) for fact in entry.facts)


def commitment(server_seed: bytes) -> str:
    return hashlib.sha256(server_seed).hexdigest()


def chained(server_seed: bytes, previous_hash: str, unhashed_entry: object) -> str:
    """Returns an entry's hash. It is keyed, so that nobody can test a guess at a hidden move against it."""
    return hmac.digest(server_seed, b"chain:" + bytes.fromhex(previous_hash) + jcs(unhashed_entry), "sha256").hex()
