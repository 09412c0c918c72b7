"""Points, tie-breaks and standings. The server and the audit both work them out here."""

from collections import Counter
from collections.abc import Mapping, Sequence

from msgspec import Struct

from domain.rulings import Ruled
from domain.tournament.aggregate import Tournament
from kifu import Result, competition_ranks

FOR_BEATING, FOR_A_TIE = 2, 1


class Outcome(Struct, frozen=True):
    """How a table counts. A void one has no `ranks`. Seats that `left` score nothing for a tie."""

    ranks: tuple[int, ...] = ()
    left: frozenset[int] = frozenset()
    walkovers: frozenset[int] = frozenset()
    damaged: bool = False

    def taken_from(self, seat: int, other: int) -> int:
        """Returns the points that one seat scores against another."""
        if not self.ranks or seat == other or self.ranks[seat] > self.ranks[other]:
            return 0
        if self.ranks[seat] < self.ranks[other]:
            return FOR_BEATING
        return 0 if seat in self.left else FOR_A_TIE

    def points(self, seat: int, seats: int) -> int:
        return bye_points(seats) if self.damaged else sum(self.taken_from(seat, other) for other in range(seats))

    def is_win(self, seat: int) -> bool:
        return bool(self.ranks) and self.ranks[seat] == 1 < max(self.ranks) and seat not in self.left


DAMAGED = Outcome(damaged=True)
"""A table that cannot be read is no fault of its players, so each scores as for a bye."""


class Placing(Struct, frozen=True, forbid_unknown_fields=True):
    """A player's line in the standings. `tie_break`, and then `wins`, decide between equal `points`."""

    player: str
    rank: int
    points: int
    tie_break: int
    wins: int


def bye_points(seats: int) -> int:
    """A bye scores as a draw does, which is also the average of a table, so that it neither helps nor harms."""
    return FOR_A_TIE * (seats - 1)


def outcome_of(played: Result, departures: Sequence[str | None], in_force: Ruled | None) -> Outcome:
    """Returns how a finished table counts. `departures` says how each seat left, if it did."""
    walkovers = frozenset(seat for seat, how in enumerate(departures) if how == "walkover")
    if in_force is None or in_force.verdict == "stands":
        return Outcome(played.ranks, frozenset(seat for seat, how in enumerate(departures) if how), walkovers)
    return Outcome(in_force.result.ranks if in_force.result else (), walkovers=walkovers)


def standings(tournament: Tournament, outcomes: Mapping[str, Outcome]) -> list[Placing]:
    """Ranks the players, best first, by the tables that have an outcome. Equal players keep the order of the draw."""
    bye = bye_points(tournament.terms.seats)
    # The points that each player has taken from each other. Those of a bye count as taken from oneself.
    taken: dict[str, Counter[str]] = {player: Counter() for player in tournament.players}
    wins: Counter[str] = Counter()
    for paired in tournament.rounds:
        for player in paired.byes:
            taken[player][player] += bye
    for table, _, players in tournament.pairings():
        outcome = outcomes.get(table, Outcome())
        for seat, player in enumerate(players):
            wins[player] += outcome.is_win(seat)
            taken[player][player] += bye * outcome.damaged
            taken[player].update({rival: outcome.taken_from(seat, other) for other, rival in enumerate(players)})
    points = {player: scored.total() for player, scored in taken.items()}
    merits = [
        (points[player], sum(count * points[rival] for rival, count in scored.items()), wins[player])
        for player, scored in taken.items()
    ]
    ranked = zip(taken, competition_ranks(merits), merits, strict=True)
    return sorted((Placing(player, rank, *merit) for player, rank, merit in ranked), key=lambda row: row.rank)
