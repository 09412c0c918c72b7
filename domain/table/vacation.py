"""Time off: a seat's clock stops, for as many days as its table allows."""

from domain.canonical import stamp
from domain.table.draft import Draft
from domain.table.entries import Vacation


def set_vacation(draft: Draft, player: str, until: int) -> None:
    """Stops the player's clock until that moment, or for the time that they have left. A past moment restarts it."""
    table, number = draft.table, draft.table.seat_of(player)
    if number is None or not table.plays(number):
        return
    until = min(max(draft.now, until), table.latest_return(number, draft.now))
    if until != table.seats[number].clock_runs_from(draft.now):
        draft.add(Vacation, number, stamp(until))
