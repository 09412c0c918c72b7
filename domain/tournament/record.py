"""A finished tournament's download, apart from its tables' records. `docs/record-format.md` defines it."""

from collections.abc import Sequence

from msgspec import Struct

from domain.canonical import jcs
from domain.rulings import SignedRuling, ruling_in_force
from domain.table.aggregate import Table
from domain.tournament.aggregate import Entrant, Pairing, TournamentTerms
from domain.tournament.standings import Outcome, Placing, outcome_of

TOURNAMENT_FORMAT = "kifu-tournament/1"


class StatedTable(Struct, frozen=True, forbid_unknown_fields=True):
    """`hash` is that of the table's last entry, and `ruling` that of its last ruling. A damaged table has neither."""

    id: str
    players: tuple[str, ...]
    walkovers: tuple[str, ...] = ()
    hash: str | None = None
    ruling: str | None = None


class StatedRound(Struct, frozen=True, forbid_unknown_fields=True):
    tables: tuple[StatedTable, ...]
    byes: tuple[str, ...]


class Statement(Struct, frozen=True, forbid_unknown_fields=True):
    """What the server signs about a tournament, as it stood at the time `at`."""

    tournament: str
    at: str
    organiser: str
    terms: TournamentTerms
    players: tuple[Entrant, ...]
    rounds: tuple[StatedRound, ...]
    standings: tuple[Placing, ...]
    key: str


def statement_bytes(statement: object) -> bytes:
    return b"kifu-tournament/1:" + jcs(statement)


def stated_table(pairing: Pairing, table: Table, rulings: Sequence[SignedRuling]) -> tuple[StatedTable, Outcome]:
    """Returns what is signed about a finished table, and how it counts."""
    assert table.result is not None
    departures = [seat.departure.how if seat.departure else None for seat in table.seats]
    outcome = outcome_of(table.result, departures, ruling_in_force(rulings))
    walkovers = tuple(pairing.players[seat] for seat in sorted(outcome.walkovers))
    last_ruling = rulings[-1].hash if rulings else None
    return StatedTable(pairing.table, pairing.players, walkovers, table.hash, last_ruling), outcome
