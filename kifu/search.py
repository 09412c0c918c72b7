"""The search behind every `bot:strong`: try each candidate in the same imagined worlds, and keep the best.

A game's `workers/bots/games/GAME/strong.py` exports `choose`, a `Thinker`, which supplies three things:

    def choose(sight: GameSight, dice: Random, budget: Budget) -> GameAction:
        meter = budget.start()  # first, so that reading the feed is on the clock too
        known = knowledge(sight)
        return best(candidates(sight), lambda: sample(known, dice), value, meter)

- **Candidates**, most promising first and with equivalent ones left out. The first is played when there is no time to
  compare, and wins ties, so make it the basic bot's action. Of a long list only the front may be tried.
- **A sampler**, which fills in every hidden thing at random, in keeping with all that the seat has seen.
- **A value** of a candidate in such a world, higher being better for the seat: a playout, or a few turns of one and
  then an estimate. It must leave the world as it was. If it needs luck, draw that in the sampler (the deck's order, a
  seed), so that all candidates meet the same luck. One call is never interrupted: keep it to about a millisecond.

Candidates may be anything, such as a plan for a whole turn whose first action is then played. A thinker runs in another
process than the table, so it keeps nothing between decisions. Given only `samples`, its answer must follow from the
sight and the dice alone: never let it depend on the order of a set of strings.
"""

import math
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import TypeVar

from domain.games.contract import Action
from workers.bots.sight import AnySight

Candidate = TypeVar("Candidate")
World = TypeVar("World")

# No more candidates are admitted than can be tried once in this share of the time: one sample each would be noise.
FIRST_SAMPLE_SHARE = 0.1


@dataclass(frozen=True, kw_only=True)
class Budget:
    """Thinking stops after `samples` worlds or after `seconds` on `clock`, whichever comes first."""

    samples: int | None = None
    seconds: float | None = None
    clock: Callable[[], float] = time.monotonic

    def __post_init__(self) -> None:
        if self.samples is None and self.seconds is None:
            raise ValueError("A budget needs a number of samples or of seconds.")

    def start(self) -> "Meter":
        return Meter(self, self.clock())


@dataclass(frozen=True)
class Meter:
    """A budget that is running."""

    budget: Budget
    started: float

    def time_spent(self) -> float:
        """The share of the time that has gone: 1 or more when it is up, and always 0 if there is no limit."""
        return 0.0 if self.budget.seconds is None else _share(self.budget.clock() - self.started, self.budget.seconds)

    def spent(self, samples: int) -> float:
        """The share of the whole budget that has gone, now that `samples` worlds have been tried."""
        return max(self.time_spent(), 0.0 if self.budget.samples is None else _share(samples, self.budget.samples))


Thinker = Callable[[AnySight, Random, Budget], Action]
"""Gives a legal action in stored form. The `Random` is the bot's own dice."""


def best(
    candidates: Sequence[Candidate],
    sample: Callable[[], World],
    value: Callable[[World, Candidate], float],
    meter: Meter,
    head_starts: Sequence[float] = (),
) -> Candidate:
    """The candidate with the highest total value, by sequential halving.

    The field shrinks geometrically as the budget goes, from all to two, so most samples go to the closest rivals.
    `head_starts` are added once to the totals of the first candidates: a rule of thumb then stands against a few noisy
    samples, and gives way to many.
    """
    if len(candidates) == 1 or meter.spent(0) >= 1:
        return candidates[0]
    totals = _first_values(candidates, sample(), value, meter)
    for place, head_start in enumerate(head_starts[: len(totals)]):
        totals[place] += head_start

    def standing(place: int) -> tuple[float, int]:
        return -totals[place], place

    field, samples = list(range(len(totals))), 1
    while (spent := meter.spent(samples)) < 1:
        if (room := max(2, math.ceil(len(totals) ** (1 - spent)))) < len(field):
            field = sorted(field, key=standing)[:room]
        world = sample()
        values = [value(world, candidates[place]) for place in field if meter.time_spent() < 1]
        if len(values) < len(field):
            break  # A world that only some were tried in would be unfair to the rest.
        for place, gained in zip(field, values, strict=True):
            totals[place] += gained
        samples += 1
    return candidates[min(field, key=standing, default=0)]


def _first_values(
    candidates: Sequence[Candidate], world: World, value: Callable[[World, Candidate], float], meter: Meter
) -> list[float]:
    values: list[float] = []
    closes = min(1, meter.time_spent() + FIRST_SAMPLE_SHARE)
    for candidate in candidates:
        if meter.time_spent() >= (closes if len(values) >= 2 else 1):
            break
        values.append(value(world, candidate))
    return values


def _share(used: float, limit: float) -> float:
    return used / limit if limit > 0 else 1.0
