"""A request to open a table, and how it is resolved into the table's terms."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import get_args

from domain.games import GAMES
from domain.refusals import Malformed
from domain.table.clocks import DEFAULT_CLOCK, Clock
from domain.table.entries import Assignment, BotSeat, KeptSeat, Level, OpenSeat, Visibility
from domain.table.seating import Terms
from kifu import AnyGame
from kifu.forms import fold

_UNCLAIMED: dict[str, Assignment] = {
    "open": OpenSeat(),
    **{f"bot:{level}": BotSeat(level) for level in get_args(Level)},
}
SEAT_KINDS = f"me, @name, {', '.join(_UNCLAIMED)}"

FindInvited = Callable[[int, str], str | None]
"""Returns the id of the player who is invited to a seat under a name, or None if there is none."""


@dataclass(frozen=True)
class TableRequest:
    """What the creator of a table typed. Each seat is one of `SEAT_KINDS`."""

    game: str
    visibility: Visibility
    rated: bool
    seats: Sequence[str] | None = None
    options: Mapping[str, object] = field(default_factory=dict)
    clock: Clock = DEFAULT_CLOCK

    @property
    def seats_creator(self) -> bool:
        """Whether the creator sits down at once."""
        return self.seats is None or any(map(is_me, self.seats))

    def terms(self, creator: str, find_invited: FindInvited) -> Terms:
        game = GAMES[self.game]
        typed = _default_seats(game) if self.seats is None else self.seats
        seats = _seats(game, self.visibility, typed, creator, find_invited)
        return Terms(game, game.read_options(self.options, len(seats)), seats, self.clock, self.visibility, self.rated)


def is_me(typed: str) -> bool:
    return fold(typed.strip()) == "me"


def read_seat(
    typed: str, game: AnyGame, visibility: Visibility, creator: str, find: Callable[[str], str | None], at: str
) -> Assignment:
    """Reads one of `SEAT_KINDS`, or raises `Malformed` for the field `at`. `find` gives the id for a player's name."""
    seat = typed.strip()
    if is_me(seat):
        return KeptSeat(creator)
    if fold(seat).startswith("@"):
        if invited := find(seat[1:]):
            return KeptSeat(invited)
        raise Malformed({at: ["No player has that name."]})
    assignment = _UNCLAIMED.get(fold(seat))
    if assignment is None:
        raise Malformed({at: [f"Must be one of: {SEAT_KINDS}."]})
    if isinstance(assignment, OpenSeat) and visibility == "private":
        raise Malformed({at: ["A private table cannot have an open seat, because nobody else could see it."]})
    if isinstance(assignment, BotSeat) and assignment.level not in game.parts.bot_levels:
        offered = ", ".join(f"bot:{level}" for level in game.parts.bot_levels)
        raise Malformed({at: [f"{game.title} has no {assignment.level} bot. It offers: {offered}."]})
    return assignment


def _default_seats(game: AnyGame) -> list[str]:
    return ["me", *["bot:basic" if game.parts.basic_bot else "bot:random"] * (game.seat_counts[0] - 1)]


def _seats(
    game: AnyGame, visibility: Visibility, typed: Sequence[str], creator: str, find_invited: FindInvited
) -> tuple[Assignment, ...]:
    counts = game.seat_counts
    if len(typed) not in counts:
        span = f"{counts[0]}" if len(counts) == 1 else f"{counts[0]} to {counts[-1]}"
        raise Malformed({"seats": [f"{game.title} takes {span} seats, not {len(typed)}."]})
    assignments: list[Assignment] = []
    for number, seat in enumerate(typed):
        at = f"seats.{number}"
        assignment = read_seat(seat, game, visibility, creator, partial(find_invited, number), at)
        if isinstance(assignment, KeptSeat) and assignment in assignments:
            raise Malformed({at: ["A player holds one seat at a table."]})
        assignments.append(assignment)
    return tuple(assignments)
