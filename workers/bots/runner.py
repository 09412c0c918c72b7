"""Getting a move out of a bot: always a legal one, and after a time that tells nothing of what it holds."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from random import Random

import structlog

from domain.games.contract import Action, Fact
from domain.table import Table
from workers.bots.search import Thinker
from workers.bots.sight import AnySight, Strategy, sight_of
from workers.bots.thinkers import ThinkerFailed, Thinkers, where

# Random and basic bots need about 2 ms at worst, and all take this long.
QUICK_PACE = 0.01

log = structlog.get_logger()

Facts = Callable[[], Sequence[Fact]]


@dataclass(frozen=True)
class Bots:
    basic: Mapping[str, Strategy]
    strong: Mapping[str, Thinker]
    think_seconds: float
    count_fault: Callable[[str, str], None]
    """Given the game, and `raised` or `overran`."""
    sleep: Callable[[float], None] = time.sleep
    thinkers: Thinkers = field(default_factory=Thinkers)
    dice: Random = field(default_factory=Random)

    def stand_in(self, table: Table, seat: int, facts: Facts) -> Action:
        """The basic bot's move, at once."""
        return self._basic(table, _sight(table, seat, facts))

    def move(self, table: Table, seat: int, facts: Facts) -> Action:
        """The move of the seat's own bot, or of the basic bot for a player who left, when its time is up."""
        level = table.seats[seat].level
        if level == "strong":
            return self._strong(table, seat, facts)
        until = time.monotonic() + QUICK_PACE
        sight = _sight(table, seat, facts)
        return self._at(until, self.dice.choice(sight.legal) if level == "random" else self._basic(table, sight))

    def _strong(self, table: Table, seat: int, facts: Facts) -> Action:
        with self.thinkers.borrowed() as process:
            until = time.monotonic() + self.think_seconds
            sight = _sight(table, seat, facts).portable()
            fallback = self._basic(table, sight)
            thought = self._checked(
                table, seat, lambda: process.think(self.strong[table.game.id], sight, until - time.monotonic())
            )
            return self._at(until, thought or fallback)

    def _basic(self, table: Table, sight: AnySight) -> Action:
        started = time.thread_time()
        action = self._checked(table, sight.seat, lambda: self.basic[table.game.id](sight, self.dice))
        if time.thread_time() - started > 5 * QUICK_PACE:
            self._fault(table, sight.seat, "overran")
        return action or self.dice.choice(sight.legal)

    def _checked(self, table: Table, seat: int, choose: Callable[[], Action]) -> Action | None:
        try:
            action = choose().stored()
            table.game.decide(table.state, seat, action, table.chance)
        except TimeoutError:
            self._fault(table, seat, "overran")
        except Exception as error:
            self._fault(table, seat, "raised", str(error) if isinstance(error, ThinkerFailed) else where(error))
        else:
            return action
        return None

    def _fault(self, table: Table, seat: int, kind: str, cause: str | None = None) -> None:
        log.warning(f"bot_{kind}", table=table.id, n=table.n, seat=seat, cause=cause)
        self.count_fault(table.game.id, kind)

    def _at(self, moment: float, action: Action) -> Action:
        self.sleep(max(0.0, moment - time.monotonic()))
        return action


def _sight(table: Table, seat: int, facts: Facts) -> AnySight:
    return sight_of(table.game, table.opened.options, table.state, seat, cache(facts))
