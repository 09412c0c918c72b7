"""The matches of Hearts, each deal a single hand."""

from collections.abc import Sequence
from statistics import fmean

from benchmarks.tournament.hearts_ismcts import WITH_EQUAL_TIME, WITH_SIMULATIONS
from benchmarks.tournament.match import BASIC, RANDOM, STRONG, Match, Measure
from domain.table.aggregate import Table
from kifu_hearts.cards import TWO_OF_CLUBS
from kifu_hearts.facts import Dealt, Direction, HandBegan, HeartsFact, TricksBegan
from kifu_hearts.rules import DIRECTIONS
from kifu_hearts.state import SEATS, Hearts


def _points_saved(table: Table, seat: int) -> float | None:
    state: Hearts = table.state
    if not state.history:
        return None
    lost = state.history[0]
    return fmean(lost[:seat] + lost[seat + 1 :]) - lost[seat]


def _redirected(facts: Sequence[HeartsFact], direction: Direction) -> list[HeartsFact]:
    dealt = [fact for fact in facts if isinstance(fact, Dealt)]
    lead = [TricksBegan(hand.seat) for hand in dealt if direction == "none" and TWO_OF_CLUBS in hand.cards]
    return [HandBegan(DIRECTIONS.index(direction) + 1, direction), *dealt, *lead]


def each_direction(facts: Sequence[HeartsFact], deal: int) -> list[HeartsFact]:
    return _redirected(facts, DIRECTIONS[deal % len(DIRECTIONS)])


def no_passing(facts: Sequence[HeartsFact], deal: int) -> list[HeartsFact]:
    return _redirected(facts, "none")


SAVED = Measure("points a hand fewer than the rivals' mean", _points_saved)

MATCHES = {
    "hearts-basic": Match("hearts", SEATS, (BASIC, RANDOM), SAVED, 500, each_direction),
    "hearts-strong": Match("hearts", SEATS, (STRONG, BASIC), SAVED, 160, each_direction),
    "hearts-ismcts": Match("hearts", SEATS, (STRONG, WITH_SIMULATIONS), SAVED, 80, no_passing),
    "hearts-ismcts-equal-time": Match("hearts", SEATS, (STRONG, WITH_EQUAL_TIME), SAVED, 80, no_passing),
}
