"""Decides when a table's game is over, and ranks its seats, including those that left."""

from domain.table.aggregate import Departure, Table
from kifu import Result, competition_ranks


def outcome(table: Table) -> Result | None:
    """Returns the result with which a playing table must now finish, or None if the game goes on."""
    departures = [seat.departure for seat in table.seats if seat.departure]
    if played_out := table.game.result(table.state):
        return Result(played_out.reason, _ranks(table, played_out.ranks), played_out.scores)
    stayed = [seat for seat in table.seats if not seat.departure]
    if departures and (len(stayed) <= 1 or not any(seat.player for seat in stayed)):
        last = max(departures, key=lambda departure: departure.n)
        return Result(last.how, _ranks(table, (1,) * len(table.seats)), None)
    return None


def _ranks(table: Table, in_game: tuple[int, ...]) -> tuple[int, ...]:
    """Ranks the seats that stayed by their ranks in the game, then those that left, and then walkovers."""
    return competition_ranks([_merit(seat.departure, rank) for seat, rank in zip(table.seats, in_game, strict=True)])


def _merit(departure: Departure | None, rank: int) -> tuple[int, int]:
    if departure is None:
        return 2, -rank
    return (0, 0) if departure.how == "walkover" else (1, departure.n)
