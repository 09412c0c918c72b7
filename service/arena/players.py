"""The kinds of player: a game's built-in bot, a bot file, and a function of an observation."""

import json
import random
import reprlib
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NoReturn, Protocol

from domain.bots import Raised, bot_action
from domain.table.aggregate import Decision
from domain.table.entries import Level
from kifu import Action, Bot, Generator, Malformed, bot_file
from kifu.errors import Refusal
from service.arena.table import ArenaTable

Mover = Callable[[ArenaTable, Decision], Action]
"""Answers one seat's decisions in one game."""

_SHORT = reprlib.Repr()
_SHORT.maxdict = _SHORT.maxlist = _SHORT.maxtuple = 20
_SHORT.maxstring = _SHORT.maxother = 80


class Player(Protocol):
    """Describes a player. It is sent to other processes, so it must be picklable."""

    @property
    def name(self) -> str: ...

    @property
    def level(self) -> Level | None:
        """The level of a built-in bot, whose moves the audit can check. Any other player sits as an account."""

    def sit(self, seed: str) -> Mover:
        """Prepares to play one seat of one game. `seed` differs for each, and tells nothing of the deal."""


class Refused(Exception):
    """A player gave something that a server would refuse."""

    def __init__(self, given: object, refusal: Refusal) -> None:
        super().__init__(f"It gave {_SHORT.repr(given)}, which is refused as {refusal.code}: {refusal.detail}")


class OutOfTime(BaseException):
    """Raised inside a bot file that takes too long. It is no `Exception`, so that the file does not catch it."""


@dataclass(frozen=True)
class BuiltIn:
    level: Level

    @property
    def name(self) -> str:
        return self.level

    def sit(self, seed: str) -> Mover:
        return self._move

    def _move(self, table: ArenaTable, decision: Decision) -> Action:
        return bot_action(table.table, decision.seat, self.level, partial(table.facts, decision), on_fault=self._fail)

    def _fail(self, fault: Raised) -> NoReturn:
        """A server would let a weaker bot move, but that would be measured as this one's play."""
        raise RuntimeError(f"The {self.level} bot raised or gave an illegal action: {fault.where}")


@dataclass(frozen=True)
class Strategy:
    """A top-level function that is written like a built-in bot, as `choose(observation, rng)`."""

    name: str
    choose: Bot
    level: None = None

    def sit(self, seed: str) -> Mover:
        rng = Generator(seed)
        return lambda table, decision: self.choose(table.observation(decision), rng).stored()


@dataclass(frozen=True)
class BotFile:
    name: str
    path: Path
    seconds: int
    """The time allowed for one decision, or 0 for no limit."""
    level: None = None

    def sit(self, seed: str) -> Mover:
        """Runs the file afresh, so that what it remembers of one seat or game cannot help it in another."""
        _seed_libraries(seed)
        bot = bot_file.load(self.path)

        def move(table: ArenaTable, decision: Decision) -> Action:
            view = table.view(decision.seat)
            _seed_libraries(f"{seed}:{decision.id}")
            with _time_limit(self.seconds):
                given = bot(view, partial(table.feed, decision.seat))
            try:
                action: Action = table.table.game.read_action(_as_sent(given))
            except Malformed as refusal:
                raise Refused(given, refusal) from None
            return action

        return move


def _as_sent(action: object) -> object:
    """Returns the action as a server would receive it."""
    try:
        return json.loads(json.dumps(action, allow_nan=False))
    except (TypeError, ValueError) as error:
        raise Malformed({"action": [f"Cannot be sent as JSON: {error}."]}) from None


def _seed_libraries(seed: str) -> None:
    random.seed(seed)
    if numpy := sys.modules.get("numpy"):
        numpy.random.seed(random.getrandbits(32))


@contextmanager
def _time_limit(seconds: int) -> Iterator[None]:
    def expire(*_: object) -> NoReturn:
        raise OutOfTime(f"No action after {seconds} s. --timeout sets this limit.")

    before = signal.signal(signal.SIGALRM, expire)
    signal.alarm(seconds)
    try:
        yield
    finally:
        signal.alarm(0)
        signal.signal(signal.SIGALRM, before)
