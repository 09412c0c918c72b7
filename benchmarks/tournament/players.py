"""Who can sit at a tournament table."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from domain.games import GAMES
from kifu import Action, AnyObservation, Bot

# CPU time, so that whatever else the machine is doing is charged to nobody.
CLOCK = time.process_time
# About what a strong bot takes for a decision, for rivals that are given equal time.
THINKING = 0.15


@dataclass(frozen=True)
class Player:
    name: str
    move: Callable[[AnyObservation, Random], tuple[Action, float]]
    """Gives an action, and the seconds of CPU that it took."""


def _timed(name: str, strategy: Bot) -> Player:
    def move(sight: AnyObservation, rng: Random) -> tuple[Action, float]:
        started = CLOCK()
        return strategy(sight, rng), CLOCK() - started

    return Player(name, move)


def at_random() -> Player:
    return _timed("random", lambda sight, rng: rng.choice(sight.legal))


def basic() -> Player:
    return _timed("basic", lambda sight, rng: _required(GAMES[sight.game].parts.basic_bot)(sight, rng))


def strong() -> Player:
    return _timed("strong", lambda sight, rng: _required(GAMES[sight.game].parts.strong_bot)(sight, rng))


def _required(bot: Bot | None) -> Bot:
    if bot is None:
        raise LookupError("The game has no bot of that level.")
    return bot
