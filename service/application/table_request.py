"""A request to open a table, and how it is resolved into the table's terms."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import get_args

from domain.games import GAMES
from domain.refusals import Malformed
from domain.table.clocks import DEFAULT_CLOCK, Clock
from domain.table.entries import BotSeat, KeptSeat, Level, OpenSeat, SeatPlan, Visibility
from domain.table.seating import Terms
from kifu import AnyGame
from kifu.forms import fold

_UNCLAIMED: dict[str, SeatPlan] = {"open": OpenSeat(), **{f"bot:{level}": BotSeat(level) for level in get_args(Level)}}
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
        return self.seats is None or "me" in map(fold, self.seats)

    def terms(self, creator: str, find_invited: FindInvited) -> Terms:
        game = GAMES[self.game]
        seats = _seats(game, _default_seats(game) if self.seats is None else self.seats, creator, find_invited)
        return Terms(game, game.read_options(self.options, len(seats)), seats, self.clock, self.visibility, self.rated)


def _default_seats(game: AnyGame) -> list[str]:
    return ["me", *["bot:basic" if game.parts.basic_bot else "bot:random"] * (game.seat_counts[0] - 1)]


def _seats(game: AnyGame, typed: Sequence[str], creator: str, find_invited: FindInvited) -> tuple[SeatPlan, ...]:
    counts = game.seat_counts
    if len(typed) not in counts:
        span = f"{counts[0]}" if len(counts) == 1 else f"{counts[0]} to {counts[-1]}"
        raise Malformed({"seats": [f"{game.title} takes {span} seats, not {len(typed)}."]})
    plans: list[SeatPlan] = []
    for number, seat in enumerate(typed):
        plan = _plan(number, seat.strip(), creator, find_invited)
        if isinstance(plan, KeptSeat) and plan in plans:
            raise _bad_seat(number, "A player holds one seat at a table.")
        if isinstance(plan, BotSeat) and plan.level not in game.parts.bot_levels:
            offered = ", ".join(f"bot:{level}" for level in game.parts.bot_levels)
            raise _bad_seat(number, f"{game.title} has no {plan.level} bot. It offers: {offered}.")
        plans.append(plan)
    return tuple(plans)


def _plan(number: int, seat: str, creator: str, find_invited: FindInvited) -> SeatPlan:
    if fold(seat) == "me":
        return KeptSeat(creator)
    if fold(seat) in _UNCLAIMED:
        return _UNCLAIMED[fold(seat)]
    if not fold(seat).startswith("@"):
        raise _bad_seat(number, f"Must be one of: {SEAT_KINDS}.")
    if invited := find_invited(number, seat[1:]):
        return KeptSeat(invited)
    raise _bad_seat(number, "No player has that name.")


def _bad_seat(number: int, why: str) -> Malformed:
    return Malformed({f"seats.{number}": [why]})
