"""Who can sit at a tournament table."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from domain.games.contract import Action
from workers.bots.games import BASIC, STRONG
from workers.bots.search import Budget
from workers.bots.sight import AnySight, Strategy

# CPU time, so that whatever else the machine is doing weakens nobody.
CLOCK = time.process_time
THINKING = 0.05


@dataclass(frozen=True)
class Player:
    name: str
    move: Callable[[AnySight, Random], tuple[Action, float]]
    """Gives an action, and the seconds of CPU that it took."""


def _timed(name: str, strategy: Strategy) -> Player:
    def move(sight: AnySight, dice: Random) -> tuple[Action, float]:
        started = CLOCK()
        return strategy(sight, dice), CLOCK() - started

    return Player(name, move)


def at_random() -> Player:
    return _timed("random", lambda sight, dice: dice.choice(sight.legal))


def basic() -> Player:
    return _timed("basic", lambda sight, dice: BASIC[sight.game](sight, dice))


def strong() -> Player:
    budget = Budget(seconds=THINKING, clock=CLOCK)
    return _timed("strong", lambda sight, dice: STRONG[sight.game](sight, dice, budget))
