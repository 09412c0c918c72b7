"""Turns playouts into the minutes or days that people would take over them."""

from collections.abc import Callable, Sequence
from math import ceil
from statistics import fmean

from msgspec import Struct

from domain.lengths.playouts import Playout
from domain.lengths.routines import Routine, starting_moment
from kifu import Generator

LOOKS_A_DAY = (1, 2, 4)
GROUPS_A_GAME = 8
"""Each playout is timed for this many groups of people, each with its own routines and seats."""
PERSON_SECONDS, BOT_SECONDS = 6, 1


class DaysTaken(Struct, frozen=True):
    """The days that a game takes when each person looks `looks` times a day. Nine games in ten end within `p90`."""

    looks: int
    mean: float
    p90: float


class Length(Struct, frozen=True):
    """How long a game takes, from `games` simulated ones, with no plans and no time off.

    `minutes` is the mean when everyone stays at the table. With fewer than two people nobody is waited for, so every
    figure in `days` is 0. When no simulated game ended, `minutes` is null and `days` is empty.
    """

    games: int
    minutes: float | None
    days: list[DaysTaken]


def length_of(playouts: Sequence[Playout], seats: int, people: int) -> Length:
    if not playouts:
        return Length(0, None, [])
    rng = Generator(0)
    seconds = fmean(_seconds(playout, rng.sample(range(seats), people)) for playout in playouts)
    days = [days_taken(looks, _days(playouts, seats, people, looks)) for looks in LOOKS_A_DAY]
    return Length(len(playouts), round(seconds / 60, 1), days)


def days_taken(looks: int, samples: Sequence[float]) -> DaysTaken:
    return DaysTaken(looks, round(fmean(samples), 1), round(sorted(samples)[ceil(0.9 * len(samples)) - 1], 1))


def _seconds(playout: Playout, people: Sequence[int]) -> float:
    return _elapsed(playout, 0, lambda seat, opened: opened + (PERSON_SECONDS if seat in people else BOT_SECONDS))


def _days(playouts: Sequence[Playout], seats: int, people: int, looks: int) -> list[float]:
    if people < 2:
        return [0.0]
    rng = Generator(looks)

    def one_group(playout: Playout) -> float:
        routines = {seat: Routine.drawn(looks, rng) for seat in rng.sample(range(seats), people)}
        start = starting_moment(rng)
        return _elapsed(playout, start, lambda seat, at: routines[seat].next_look(at) if seat in routines else at)

    return [one_group(playout) for playout in playouts for _ in range(GROUPS_A_GAME)]


def _elapsed(playout: Playout, start: float, answered_at: Callable[[int, float], float]) -> float:
    """Returns the time to the last move. A decision opens once every move before it has been made."""
    all_made_by = [start]
    for seat, after in playout:
        all_made_by.append(max(all_made_by[-1], answered_at(seat, all_made_by[after])))
    return all_made_by[-1] - start
