"""Puts a notice into words for a person."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from domain.canonical import SECOND, millis
from domain.games import GAMES
from domain.table.aggregate import Table
from kifu.sentences import counted, listed
from projections.views.table import ERASED_NAME, seat_names
from workers.notices.notices import DeclinedSeat, Ending, Invitation, Notice, Ruled, Turn

_VERDICTS = {
    "dismissed": "A dispute about your game of {} was dismissed.",
    "stands": "An operator has ruled that the result of your game of {} stands.",
    "void": "An operator has ruled your game of {} void.",
    "replaced": "An operator has replaced the result of your game of {}.",
}
_HEADLINES = {
    "table.invitation": "An invitation to {}",
    "table.declined": "A seat to fill in {}",
    "table.started": "Your game of {} has started",
    "table.turn": "Your turn in {}",
    "table.deadline_near": "Time is running out in {}",
    "table.ended": "Your game of {} is over",
    "table.ruled": "A ruling on your game of {}",
    "table.walkover": "You missed your game of {}",
    "test": "A test from Kifu",
}
_UNITS = (("day", 86400), ("hour", 3600), ("minute", 60))


@dataclass(frozen=True)
class Wording:
    site: str
    """The web client's address, with no slash at its end."""
    names: Callable[[Collection[str]], Mapping[str, str]]

    def link(self, notice: Notice) -> str:
        return f"{self.site}/#/account" if notice.event == "test" else f"{self.site}/#/tables/{notice.about.table}"

    def name_of(self, player: str) -> str:
        return self.names([player]).get(player, ERASED_NAME)

    def headline(self, notice: Notice) -> str:
        """Returns a few words for a subject or a title. They hold no player's name."""
        if isinstance(notice.about, Invitation) and notice.about.rematch:
            return f"A rematch of {_title(notice)}"
        return _HEADLINES[notice.event].format(_title(notice))

    def sentences(self, notice: Notice, now: int, escape: Callable[[str], str] = str) -> str:
        """Returns the notice as one line. Each name passes through `escape`."""
        about, table, title = notice.about, notice.table, escape(_title(notice))
        if isinstance(about, Ruled):
            return _VERDICTS[about.verdict].format(title)
        if table is None:
            return "This is a test. Notices of your games will reach you here."
        if notice.event == "table.walkover":
            return f"You did not sit down in time for a tournament game of {title}, so you rank last in it."
        names = [escape(name) for name in seat_names(table, self.names(table.members))]
        others = [name for number, name in enumerate(names) if number != about.seat and table.seats[number].taken]
        game = f"{title} with {listed(others)}" if others else title
        match about:
            case Invitation(sit_by=str(sit_by)) | Turn(decision=None, deadline=sit_by):
                return f"Take your seat for a tournament game of {title}, or lose it. {_time_left(millis(sit_by), now)}"
            case Invitation(rematch=True):
                return f"{escape(self.name_of(about.creator))} offers you a rematch of {title}."
            case DeclinedSeat():
                who = escape(self.name_of(about.declined_by))
                return f"{who} will not play at your table of {title}. Fill the seat, or cancel the table."
            case Invitation():
                return f"{escape(self.name_of(about.creator))} invites you to a game of {title}."
            case Turn():
                opening = "Your turn" if notice.event == "table.turn" else "Time is running out"
                return f"{opening} in {game}. {_time_left(millis(about.deadline), now)}"
            case Ending(status="cancelled"):
                return f"The table for {game} was cancelled before it started."
            case Ending():
                return f"Your game of {game} is over. {_winners(table, about.seat, names)}"
            case _:
                return f"Your game of {game} has started."


def _title(notice: Notice) -> str:
    return GAMES[notice.about.game].title if notice.about.game in GAMES else notice.about.game


def _winners(table: Table, own_seat: int | None, names: Sequence[str]) -> str:
    if table.abandoned or table.result is None:
        return "Nobody won, because everyone left."
    first = [seat for seat, rank in enumerate(table.result.ranks) if rank == 1]
    winners = ["You"] * (own_seat in first) + [names[seat] for seat in first if seat != own_seat]
    if len(first) == len(names) > 1:
        return "Nobody won: it was a draw."
    return f"{listed(winners)} {'won' if len(first) == 1 else 'share first place'}."


def _time_left(deadline: int, now: int) -> str:
    """Rounds down, so that nobody is promised time that they lack."""
    seconds = max(0, deadline - now) // SECOND
    unit, size = next(((unit, size) for unit, size in _UNITS if seconds >= 4 * size), ("second", 1))
    until = datetime.fromtimestamp(deadline // SECOND, UTC)
    return f"You have {counted(seconds // size, unit)}, until {until:%a} {until.day} {until:%b %H:%M} UTC."
