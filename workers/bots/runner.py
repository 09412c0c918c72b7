"""Gets a move from a bot: always a legal one, and after a time that tells nothing of what the bot holds."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache

import structlog

from domain.store.application import Tables
from domain.table.aggregate import Table
from kifu import Action, AnyObservation, Bot, Fact, Generator
from workers.bots.process_pool import BotFailed, PoolStopped, ProcessPool, where

# Random and basic bots need about 2 ms at worst, and all take this long.
QUICK_PACE = 0.01

log = structlog.get_logger()

Facts = Callable[[], Sequence[Fact]]


@dataclass(frozen=True)
class BotRunner:
    pace_seconds: float
    """A strong bot's move comes no sooner than this."""
    count_fault: Callable[[str, str], None]
    """Given the game, and `raised` or `overran`."""
    sleep: Callable[[float], None] = time.sleep
    pool: ProcessPool = field(default_factory=ProcessPool)
    _last_search_seconds: dict[str, float] = field(default_factory=dict, init=False)

    def play(self, tables: Tables, table_id: str, seat: int, decision: int) -> None:
        """Stores a bot's move for a decision, unless that is closed or the process is stopping."""
        table = tables.get(table_id)
        if (open_ := table.decision_of(seat)) and open_.id == decision and open_.deadline is None:
            with suppress(PoolStopped):
                tables.move_for_bot(table_id, seat, decision, self.move(table, seat, lambda: tables.facts(table)))

    def stand_in(self, table: Table, seat: int, facts: Facts) -> Action:
        """The basic bot's move at once, or a random one if the game has no basic bot."""
        return self._basic(table, _observe(table, seat, facts))

    def move(self, table: Table, seat: int, facts: Facts) -> Action:
        """The move of the seat's own bot, or of the basic bot for a player who left. Can raise `PoolStopped`."""
        level = table.seats[seat].level
        if level == "strong" and (bot := table.game.parts.strong_bot):
            return self._strong(table, bot, _observe(table, seat, facts))
        until = time.monotonic() + QUICK_PACE
        observation = _observe(table, seat, facts)
        action = self._random(table, observation) if level == "random" else self._basic(table, observation)
        return self._at(until, action)

    def _strong(self, table: Table, bot: Bot, observation: AnyObservation) -> Action:
        if delay := self.pool.start_delay():
            self.sleep(delay)
        started, seed = time.monotonic(), table.bot_seed(observation.seat)
        # Read here, so that a failure of the database is not counted as the bot's.
        observation.feed()
        action = self._checked(table, observation.seat, lambda: self.pool.run(bot, observation, seed))
        if action and len(observation.legal) > 1:
            self._last_search_seconds[table.game.id] = time.monotonic() - started
        # Where searches outlast the pace, a quick move would show that the bot had no choice.
        seconds = max(self.pace_seconds, self._last_search_seconds.get(table.game.id, 0.0))
        return self._at(started + seconds, action or self._basic(table, observation))

    def _basic(self, table: Table, observation: AnyObservation) -> Action:
        bot = table.game.parts.basic_bot
        if bot is None:
            return self._random(table, observation)
        started = time.thread_time()
        action = self._checked(
            table, observation.seat, lambda: bot(observation, Generator(table.bot_seed(observation.seat)))
        )
        if time.thread_time() - started > 5 * QUICK_PACE:
            self._fault(table, observation.seat, "overran")
        return action or self._random(table, observation)

    def _random(self, table: Table, observation: AnyObservation) -> Action:
        action: Action = Generator(table.bot_seed(observation.seat)).choice(observation.legal)
        return action

    def _checked(self, table: Table, seat: int, choose: Callable[[], Action]) -> Action | None:
        try:
            action = choose().stored()
            table.game.decide(table.state, seat, action, table.chance)
        except PoolStopped:
            raise
        except TimeoutError:
            self._fault(table, seat, "overran")
        except Exception as error:
            self._fault(table, seat, "raised", str(error) if isinstance(error, BotFailed) else where(error))
        else:
            return action
        return None

    def _fault(self, table: Table, seat: int, kind: str, cause: str | None = None) -> None:
        log.warning(f"bot_{kind}", table=table.id, n=table.n, seat=seat, cause=cause)
        self.count_fault(table.game.id, kind)

    def _at(self, moment: float, action: Action) -> Action:
        self.sleep(max(0.0, moment - time.monotonic()))
        return action


def _observe(table: Table, seat: int, facts: Facts) -> AnyObservation:
    return table.game.observe(table.opened.options, table.state, seat, cache(facts))
