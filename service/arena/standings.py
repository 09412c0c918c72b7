"""Sums up a contest's games for each player."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate
from statistics import fmean

from msgspec import Struct

from kifu import Result
from service.arena.contest import Contest, Played, Seating, Timings
from service.arena.intervals import Estimate, of_mean, of_share


class Speed(Struct, frozen=True):
    """Milliseconds of CPU, over the decisions that offered a choice."""

    mean: float
    p99: float
    worst: float


class Standing(Struct, frozen=True):
    """A player's results, each a mean for one of its seats. `score` is None unless every score is one number."""

    name: str
    seats: int
    wins: Estimate
    rank: Estimate
    score: Estimate | None
    ms: Speed | None


def share_of_win(result: Result, seat: int) -> float:
    """Seats that tie for first place share the win equally."""
    return (result.ranks[seat] == 1) / result.ranks.count(1)


class Tally:
    """Collects games. A figure is averaged within each deal first: deals are independent, and their games are not."""

    def __init__(self, contest: Contest) -> None:
        self._contest = contest
        self._results: list[dict[int, list[tuple[Result, int]]]] = [defaultdict(list) for _ in contest.players]
        self._timings: list[Timings] = [Counter() for _ in contest.players]

    def add(self, played: Played) -> None:
        for seat, player in enumerate(played.seated):
            self._timings[player].update(played.timings[seat])
            if played.result:
                self._results[player][played.seating.deal].append((played.result, seat))

    def standings(self) -> list[Standing]:
        return [self._standing(player) for player in range(len(self._contest.players))]

    def speed(self, player: int) -> Speed | None:
        if not (timings := sorted(self._timings[player].items())):
            return None
        times, counts = zip(*timings, strict=True)
        enough = 0.99 * sum(counts)
        p99 = next(ms for ms, so_far in zip(times, accumulate(counts), strict=True) if so_far >= enough)
        return Speed(fmean(times, counts), p99, times[-1])

    def _standing(self, player: int) -> Standing:
        deals = self._results[player].values()
        scored = all(result.scores and isinstance(result.scores[seat], int) for deal in deals for result, seat in deal)
        return Standing(
            name=self._contest.players[player].name,
            seats=self._contest.seated(Seating(1, 0)).count(player),
            wins=of_share(_by_deal(deals, share_of_win)),
            rank=of_mean(_by_deal(deals, lambda result, seat: result.ranks[seat]), 1.0, float(self._contest.seats)),
            score=of_mean(_by_deal(deals, _score)) if scored else None,
            ms=self.speed(player),
        )


def _by_deal(deals: Iterable[Sequence[tuple[Result, int]]], figure: Callable[[Result, int], float]) -> list[float]:
    return [fmean(figure(result, seat) for result, seat in deal) for deal in deals]


def _score(result: Result, seat: int) -> float:
    score = result.scores and result.scores[seat]
    assert isinstance(score, int)
    return score
