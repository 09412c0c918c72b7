"""A match: one challenger takes each seat of every deal in turn, and its rival fills the others."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from statistics import fmean
from typing import Any

from benchmarks.tournament.players import Player
from kifu import AnyGame, Chance, Fact, Generator


@dataclass(frozen=True)
class Measure:
    name: str
    of: Callable[[AnyGame, Any, int], float | None]
    """What a seat has earned in a state, or `None` while play must go on."""
    is_share: bool = False


def _by_result(name: str, draw: float) -> Measure:
    def earned(game: AnyGame, state: object, seat: int) -> float | None:
        if (result := game.result(state)) is None:
            return None
        return 0.0 if result.ranks[seat] > 1 else 1.0 if result.ranks.count(1) == 1 else draw

    return Measure(name, earned, is_share=True)


WINS = _by_result("wins", draw=0.0)
SCORE = _by_result("score, a draw counting half", draw=0.5)


@dataclass(frozen=True)
class Match:
    game: AnyGame
    seats: int
    challenger: Callable[[], Player]
    rival: Callable[[], Player]
    measure: Measure
    deals: int
    """How many are played unless the command says otherwise."""
    opening: Callable[[Sequence[Any], int], Sequence[Any]] = lambda facts, deal: facts
    """May change the facts that start the deal of a given number."""


@dataclass
class Tally:
    earned: list[float] = field(default_factory=list)
    """The challenger's mean over the seats of each deal. Deals are independent; the games of one deal are not."""
    seconds: dict[str, list[float]] = field(default_factory=dict)
    """For each player, the CPU time of every decision that offered a choice."""


def play(match: Match, seed: int, deals: int) -> Iterator[Tally]:
    """The tally so far, after each deal."""
    challenger, rival, tally = match.challenger(), match.rival(), Tally()
    for deal in range(deals):
        earned = []
        for seat in range(match.seats):
            players = [challenger if other == seat else rival for other in range(match.seats)]
            earned.append(_play_game(match, seed, deal, players, seat, tally))
        tally.earned.append(fmean(earned))
        yield tally


def _play_game(match: Match, seed: int, deal: int, players: Sequence[Player], scored: int, tally: Tally) -> float:
    game, options = match.game, match.game.read_options({}, match.seats)
    chance = Chance(hashlib.sha256(f"{seed}:{deal}".encode()).digest())
    rng = [Generator(f"{seed}:{deal}:{scored}:{seat}") for seat in range(match.seats)]
    facts: list[Fact] = list(match.opening(game.start(match.seats, options, chance), deal))
    state = game.after(game.initial(match.seats, options), facts)
    while (earned := match.measure.of(game, state, scored)) is None:
        seat = game.waiting(state)[0]
        observation = game.observe(options, state, seat, facts.copy)
        action, seconds = players[seat].move(observation, rng[seat])
        if len(observation.legal) > 1:
            tally.seconds.setdefault(players[seat].name, []).append(seconds)
        new_facts = game.decide(state, seat, action, chance)
        state = game.after(state, new_facts)
        facts.extend(new_facts)
    return earned
