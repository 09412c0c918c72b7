"""A match: a contest in the arena between one challenger and its rivals, with one measure of how the challenger did.

A match is sent to other processes, so its functions must be top-level ones, or `functools.partial`s of them.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from statistics import fmean
from typing import Any

from domain.games import GAMES, game_added
from domain.table.aggregate import Table
from service.arena.contest import Contest, Played, Seating, play_until
from service.arena.intervals import Estimate, of_mean, of_share
from service.arena.players import BuiltIn, Player
from service.arena.processes import in_processes
from service.arena.standings import Speed, Tally, share_of_win

RANDOM, BASIC, STRONG = BuiltIn("random"), BuiltIn("basic"), BuiltIn("strong")

# About what a strong bot takes for a decision, for rivals that are given equal time.
EQUAL_TIME_SECONDS = 0.15


@dataclass(frozen=True)
class Measure:
    name: str
    of: Callable[[Table, int], float | None]
    """What a seat has earned at a table, or `None` while play must go on."""
    is_share: bool = False


def _wins(table: Table, seat: int) -> float | None:
    return None if table.result is None else share_of_win(table.result, seat)


WINS = Measure("wins, with a tie shared", _wins, is_share=True)


@dataclass(frozen=True)
class Match:
    game: str
    seats: int
    players: tuple[Player, ...]
    """The challenger and then its rivals. The last takes every seat that is left over."""
    measure: Measure
    deals: int
    """How many are played unless the command says otherwise."""
    opening: Callable[[Sequence[Any], int], Sequence[Any]] | None = None
    """May change the facts that start the deal of a given number. Deals are counted from 0."""

    def contest(self, seed: int) -> Contest:
        options = GAMES[self.game].read_options({}, self.seats)
        return Contest(self.game, options, self.players, self.seats, self.deals, seed)


@dataclass(frozen=True)
class Outcome:
    earned: list[float]
    """The challenger's mean over the seats of each deal."""
    estimate: Estimate
    speeds: list[Speed | None]
    """One for each player."""


def play_game(match: Match, seed: int, seating: Seating) -> tuple[Played, float]:
    """Plays one game until it can be measured, and gives what the challenger earned."""
    game, opening, seat = GAMES[match.game], match.opening, seating.rotation
    changed = [replace(game, start=lambda *terms: opening(game.start(*terms), seating.deal - 1))] if opening else []
    with game_added(*changed):
        table, played = play_until(match.contest(seed), seating, lambda now: match.measure.of(now, seat) is not None)
    earned = match.measure.of(table.table, seat)
    assert earned is not None
    return played, earned


def play(match: Match, seed: int, jobs: int) -> Iterator[tuple[Played, float]]:
    return in_processes(partial(play_game, match, seed), match.contest(seed).seatings(), jobs)


def outcome(match: Match, seed: int, games: Iterable[tuple[Played, float]]) -> Outcome:
    tally, by_deal = Tally(match.contest(seed)), defaultdict(list)
    for played, earned in games:
        tally.add(played)
        by_deal[played.seating.deal].append(earned)
    means = [fmean(deal) for deal in by_deal.values()]
    estimate = of_share(means) if match.measure.is_share else of_mean(means)
    return Outcome(means, estimate, [tally.speed(player) for player in range(len(match.players))])
