"""The strong Hearts bot against its version 2, and against rivals that try for the moon."""

from pathlib import Path

from benchmarks.tournament.earlier_bots import EarlierBot
from benchmarks.tournament.hearts import SAVED, each_direction
from benchmarks.tournament.match import BASIC, STRONG, Match, Measure
from domain.table.aggregate import Table
from kifu_hearts.state import SEATS, Hearts
from service.arena.contest import Contest, Seating
from service.arena.players import BotFile

VERSION_2 = EarlierBot("version 2", "hearts", "f0ea8fd")
SHOOTER = BotFile("moon shooter", Path(__file__).with_name("hearts_moon_shooter.py"), seconds=0)


class _ContestInOrder(Contest):
    def seated(self, seating: Seating) -> list[int]:
        return [(seat - seating.rotation) % self.seats for seat in range(self.seats)]


class MatchInOrder(Match):
    """A match with one player for each seat. They always sit in that order, so that a measure knows who is where."""

    def contest(self, seed: int) -> Contest:
        return _ContestInOrder(**vars(super().contest(seed)))


def _lost_from(table: Table, seat: int) -> tuple[int, ...]:
    """The points lost in the first hand, by each seat from `seat` on. It is empty until that hand is over."""
    state: Hearts = table.state
    return state.history[0][seat:] + state.history[0][:seat] if state.history else ()


def _pair_against_pair(table: Table, seat: int) -> float | None:
    return (lost[2] + lost[3] - lost[0] - lost[1]) / 2 if (lost := _lost_from(table, seat)) else None


def _against_seat_across(table: Table, seat: int) -> float | None:
    return lost[2] - lost[0] if (lost := _lost_from(table, seat)) else None


BY_PAIRS = Measure("points a hand fewer for each of the first two than for each of the others", _pair_against_pair)
ACROSS = Measure("points a hand fewer than the player across the table", _against_seat_across)

MATCHES = {
    "hearts-version-2": MatchInOrder(
        "hearts", SEATS, (STRONG, STRONG, VERSION_2, VERSION_2), BY_PAIRS, 48, each_direction
    ),
    "hearts-version-2-with-shooters": MatchInOrder(
        "hearts", SEATS, (STRONG, SHOOTER, VERSION_2, SHOOTER), ACROSS, 72, each_direction
    ),
    "hearts-shooter": Match("hearts", SEATS, (SHOOTER, BASIC), SAVED, 500, each_direction),
}
