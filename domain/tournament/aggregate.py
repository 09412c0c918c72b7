"""The Tournament aggregate: an immutable value, and how each event changes it. Nothing here validates an event.

It holds no results, which are its tables' own, and no name, which is a player's text and must be erasable.
"""

import uuid
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from domain.table.aggregate import Status
from domain.table.clocks import Clock
from domain.table.entries import Visibility

TOURNAMENT_PREFIX = "tournament:"
"""The aggregate's stored id is this and its own."""

Format = Literal["league", "swiss"]


class TournamentTerms(Struct, frozen=True, forbid_unknown_fields=True):
    """What the organiser chose. `rounds` is null if it is to follow from the number of players."""

    game: str
    rules: int
    format: Format
    seats: int
    rounds: int | None
    options: dict[str, Any]
    clock: Clock
    rated: bool
    visibility: Visibility


class Entrant(Struct, frozen=True, forbid_unknown_fields=True):
    """`withdrawn_after` is the number of rounds that had been paired when the player withdrew, or null."""

    player: str
    withdrawn_after: int | None = None


class Round(Struct, frozen=True):
    tables: tuple[tuple[str, ...], ...]
    """The players of each table, by seat."""
    byes: tuple[str, ...]


class Pairing(NamedTuple):
    table: str
    round: int
    players: tuple[str, ...]


class Tournament(Struct, frozen=True):
    id: str
    organiser: str
    terms: TournamentTerms
    opened_at: int
    version: int = 1
    status: Status = "waiting"
    entrants: tuple[Entrant, ...] = ()
    """In the order of entering, and from the start in the order of the draw."""
    removed: tuple[str, ...] = ()
    key: str = ""
    """The public key that signs its tables and its record."""
    planned_rounds: int = 0
    rounds: tuple[Round, ...] = ()

    @property
    def players(self) -> list[str]:
        return [entrant.player for entrant in self.entrants]

    @property
    def active(self) -> list[str]:
        """The players who have not withdrawn."""
        return [entrant.player for entrant in self.entrants if entrant.withdrawn_after is None]

    @property
    def members(self) -> frozenset[str]:
        return frozenset([self.organiser, *self.players])

    def pairings(self) -> Iterator[Pairing]:
        for number, paired in enumerate(self.rounds, 1):
            for place, players in enumerate(paired.tables, 1):
                yield Pairing(table_id(self.id, number, place), number, players)


def table_id(tournament: str, round_number: int, place: int) -> str:
    """Derives a table's id, so that a table which is opened twice, after a crash or by two workers, is one table."""
    return str(uuid.uuid5(uuid.UUID(tournament), f"{round_number}/{place}"))


class TournamentEvent(Struct, frozen=True):
    """Each kind's `tag` is its stored topic."""

    tournament: str
    originator_version: int
    at: int

    @property
    def originator_id(self) -> str:
        return TOURNAMENT_PREFIX + self.tournament


class TournamentOpened(TournamentEvent, frozen=True, tag="tournament.opened"):
    organiser: str
    terms: TournamentTerms


class PlayerEntered(TournamentEvent, frozen=True, tag="tournament.entered"):
    player: str


class PlayerWithdrew(TournamentEvent, frozen=True, tag="tournament.withdrew"):
    player: str


class PlayerRemoved(TournamentEvent, frozen=True, tag="tournament.removed"):
    player: str


class TournamentStarted(TournamentEvent, frozen=True, tag="tournament.started"):
    draw: tuple[str, ...]
    rounds: int
    key: str


class RoundPaired(TournamentEvent, frozen=True, tag="tournament.paired"):
    round: Round


class TournamentFinished(TournamentEvent, frozen=True, tag="tournament.finished"):
    pass


class TournamentCancelled(TournamentEvent, frozen=True, tag="tournament.cancelled"):
    pass


AnyTournamentEvent = (
    TournamentOpened
    | PlayerEntered
    | PlayerWithdrew
    | PlayerRemoved
    | TournamentStarted
    | RoundPaired
    | TournamentFinished
    | TournamentCancelled
)


def evolve(state: Tournament | None, event: TournamentEvent) -> Tournament:
    if state is None and isinstance(event, TournamentOpened) and event.originator_version == 1:
        return Tournament(event.tournament, event.organiser, event.terms, event.at)
    if state is None or event.originator_version != state.version + 1:
        raise LookupError(f"Tournament {event.tournament} lacks the event before {event.originator_version}.")
    state = replace(state, version=event.originator_version)
    match event:
        case PlayerEntered(player=player):
            return replace(state, entrants=(*state.entrants, Entrant(player)))
        case PlayerWithdrew(player=player) if state.status == "waiting":
            return _without(state, player)
        case PlayerWithdrew(player=player):
            gone = Entrant(player, len(state.rounds))
            return replace(state, entrants=tuple(gone if one.player == player else one for one in state.entrants))
        case PlayerRemoved(player=player):
            return replace(_without(state, player), removed=(*state.removed, player))
        case TournamentStarted(draw=draw, rounds=rounds, key=key):
            return replace(state, status="playing", entrants=tuple(map(Entrant, draw)), planned_rounds=rounds, key=key)
        case RoundPaired(round=paired):
            return replace(state, rounds=(*state.rounds, paired))
        case TournamentFinished():
            return replace(state, status="finished")
        case TournamentCancelled():
            return replace(state, status="cancelled")
        case _:
            raise ValueError("A tournament is opened once.")


def _without(state: Tournament, player: str) -> Tournament:
    return replace(state, entrants=tuple(entrant for entrant in state.entrants if entrant.player != player))
