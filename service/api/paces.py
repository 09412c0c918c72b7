"""The terms that suit a game played live, and one played over days."""

from typing import Any

import msgspec
from msgspec import Struct

from domain.canonical import SECOND
from domain.table.clocks import DEFAULT_CLOCK
from kifu import AnyGame

LIVE_SECONDS_A_MOVE = 120


class PaceClock(Struct, frozen=True):
    per_move: int
    vacation: int


class Pace(Struct, frozen=True):
    """The `options` and the `clock` to open a table with. An option that is null depends on the number of seats."""

    options: dict[str, Any]
    clock: PaceClock


class Paces(Struct, frozen=True):
    """Suggested terms. `over_days` aims at a month or less when each person looks twice a day."""

    live: Pace
    over_days: Pace


def paces_of(game: AnyGame) -> Paces:
    defaults = game.options()
    return Paces(
        Pace(msgspec.to_builtins(defaults), PaceClock(LIVE_SECONDS_A_MOVE, 0)),
        Pace(
            msgspec.to_builtins(game.slow_options or defaults),
            PaceClock(DEFAULT_CLOCK.full // SECOND, DEFAULT_CLOCK.vacation),
        ),
    )
