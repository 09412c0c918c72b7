"""The players of a tournament: each gives a move and the CPU time that it took."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from domain.games import GAMES
from kifu import Action, AnyObservation, Bot

# CPU time, so that whatever else the machine is doing is charged to nobody.
CLOCK = time.process_time
# About what a strong bot takes for a decision, for rivals that are given equal time.
EQUAL_TIME_SECONDS = 0.15


@dataclass(frozen=True)
class Player:
    name: str
    move: Callable[[AnyObservation, Random], tuple[Action, float]]
    """Gives an action, and the seconds of CPU that it took."""


def _timed(name: str, strategy: Bot) -> Player:
    def move(observation: AnyObservation, rng: Random) -> tuple[Action, float]:
        started = CLOCK()
        return strategy(observation, rng), CLOCK() - started

    return Player(name, move)


def at_random() -> Player:
    return _timed("random", lambda observation, rng: rng.choice(observation.legal))


def basic() -> Player:
    return _timed(
        "basic", lambda observation, rng: _required(GAMES[observation.game].parts.basic_bot)(observation, rng)
    )


def strong() -> Player:
    return _timed(
        "strong", lambda observation, rng: _required(GAMES[observation.game].parts.strong_bot)(observation, rng)
    )


def _required(bot: Bot | None) -> Bot:
    if bot is None:
        raise LookupError("The game has no bot of that level.")
    return bot
