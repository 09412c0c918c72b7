"""When a table's game is over, and how its seats rank once those who left are counted."""

from domain.table.aggregate import Table
from kifu import Result, competition_ranks


def outcome(table: Table) -> Result | None:
    """The result that a playing table must finish with now, if it must."""
    departures = [seat.departure for seat in table.seats if seat.departure]
    if played_out := table.game.result(table.state):
        return Result(played_out.reason, _ranks(table, played_out.ranks), played_out.scores)
    stayed = [seat for seat in table.seats if not seat.departure]
    if departures and (len(stayed) <= 1 or not any(seat.player for seat in stayed)):
        last = max(departures, key=lambda departure: departure.n)
        return Result(last.how, _ranks(table, (1,) * len(table.seats)), None)
    return None


def _ranks(table: Table, in_game: tuple[int, ...]) -> tuple[int, ...]:
    """Those who stayed come first, in their order in the game; then those who left, the last to leave first."""
    ranked = zip(table.seats, in_game, strict=True)
    return competition_ranks([(0, seat.departure.n) if seat.departure else (1, -rank) for seat, rank in ranked])
