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
By = Literal["player", "bot", "timeout", "stand_in", "plan"]
BY_THE_PLAYER: tuple[By, ...] = ("player", "plan")
"""The moves that a seat's player chose. A bot chose all others."""


class OpenSeat(Struct, frozen=True, tag_field="kind", tag="open", forbid_unknown_fields=True):
    pass


class KeptSeat(Struct, frozen=True, tag_field="kind", tag="kept", forbid_unknown_fields=True):
    player: str


class BotSeat(Struct, frozen=True, tag_field="kind", tag="bot", forbid_unknown_fields=True):
    level: Level


class ClosedSeat(Struct, frozen=True, tag_field="kind", tag="closed", forbid_unknown_fields=True):
    """A seat that nobody can take until the creator assigns it."""


Assignment = OpenSeat | KeptSeat | BotSeat | ClosedSeat
"""Whom a seat is for."""


class Signed(Struct, frozen=True, forbid_unknown_fields=True):
    """A player's Ed25519 signature of what they did, having seen the table up to entry `seen`."""

    seen: int
    key: str
    signature: str


class Plan(Struct, Generic[GameAction], frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The actions to try for each of a seat's moves after entry `seen`, and whether to play forced moves."""

    steps: tuple[tuple[GameAction, ...], ...]
    forced: bool
    seen: int
    signed: Signed | None = None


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
    seats: tuple[Assignment, ...]
    creator: str
    visibility: Visibility
    rated: bool
    commitment: str
    key: str
    tournament: str | None = None
    rematch: bool = False


class Joined(Entry, frozen=True, tag="joined"):
    seat: int
    player: str
    seed: str
    signed: Signed | None = None


class Left(Entry, frozen=True, tag="left"):
    seat: int


class Declined(Entry, frozen=True, tag="declined"):
    """The player for whom a seat was kept refused it or gave it up, which closes it."""

    seat: int


class Assigned(Entry, frozen=True, tag="assigned"):
    """The creator said anew whom a seat is for, which removes whoever had it. In a tournament it is a walkover."""

    seat: int
    to: Assignment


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
    plan: Plan[GameAction] | None = None
    step: int | None = None
    """Which of the plan's steps this is. A forced move has none."""


class Resigned(Entry, frozen=True, tag="resigned"):
    seats: tuple[int, ...]
    signed: Signed | None = None


class Forfeited(Entry, frozen=True, tag="forfeited"):
    seats: tuple[int, ...]


class Extended(Entry, frozen=True, tag="extended"):
    start: str = field(name="from")
    end: str = field(name="to")


class Vacation(Entry, frozen=True, tag="vacation"):
    """The seat's clock is stopped from this entry until `until`, in place of any earlier time off."""

    seat: int
    until: str


class Restored(Entry, frozen=True, tag="restored"):
    """The database was restored from a backup, so later entries may be lost and the table's secrets known."""


class Finished(Entry, frozen=True, tag="finished"):
    result: Result


class Cancelled(Entry, frozen=True, tag="cancelled"):
    reason: Literal["creator", "expired"]


AnyMoved = Moved[Any, Any]
AnyPlan = Plan[Any]
Seating = Joined | Left | Declined | Assigned
_SameInEveryGame = Seating | Resigned | Forfeited | Extended | Vacation | Restored | Finished | Cancelled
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


def players_named_in(entries: Iterable[AnyEntry]) -> set[str]:
    """Returns the ids of all who joined or were kept a seat in these entries, even if they have left since."""
    named = set()
    for entry in entries:
        match entry:
            case Opened(seats=seats):
                named |= {seat.player for seat in seats if isinstance(seat, KeptSeat)}
            case Joined(player=player) | Assigned(to=KeptSeat(player=player)):
                named.add(player)
    return named
