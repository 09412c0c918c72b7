"""Gets a move from a bot: always a legal one, and after a time that tells nothing of what the bot holds."""

import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from statistics import median_high
from typing import cast

import structlog

from domain.bots import Facts, Raised, RunBot, Unrepeatable, attempt, bot_action, level_for, maker_of
from domain.store.application import Tables
from domain.table.aggregate import Table
from domain.table.entries import Level
from domain.table.play import BotMove
from kifu import Action, AnyObservation, Bot
from workers.bots.process_pool import BotFailed, PoolStopped, ProcessPool

# Random and basic bots need about 2 ms at worst, and all take this long.
QUICK_PACE = 0.01
_RECENT_SEARCHES = 9

log = structlog.get_logger()


@dataclass(frozen=True)
class BotRunner:
    pace_seconds: float
    """A strong bot's move comes no sooner than this."""
    count_fault: Callable[[str, str], None]
    """Given the game, and `raised` or `overran`."""
    sleep: Callable[[float], None] = time.sleep
    pool: ProcessPool = field(default_factory=ProcessPool)
    _search_seconds: dict[str, deque[float]] = field(default_factory=dict, init=False)

    def play(self, tables: Tables, table_id: str, seat: int, decision: int) -> None:
        """Stores a bot's move for a decision, unless that is closed or the process is stopping."""
        table = tables.get(table_id)
        if (open_ := table.decision_of(seat)) and open_.id == decision and open_.deadline is None:
            with suppress(PoolStopped):
                move = self.move(table, seat, lambda: tables.table_repository.facts(table_id, until=decision))
                tables.move_for_bot(table_id, seat, decision, move.action, move.maker)

    def stand_in(self, table: Table, seat: int, facts: Facts) -> BotMove:
        """The basic bot's move at once, or a random one if the game has no basic bot."""
        return self._quick(table, seat, level_for(table, seat), facts)

    def move(self, table: Table, seat: int, facts: Facts) -> BotMove:
        """The move of the seat's own bot, or of the basic bot for a player who left. Can raise `PoolStopped`."""
        level = level_for(table, seat)
        if level == "strong" and table.game.parts.strong_bot:
            return self._strong(table, seat, facts)
        return self._at(time.monotonic() + QUICK_PACE, self._quick(table, seat, level, facts))

    def run_again(self, bot: Bot, observation: AnyObservation, seed: int) -> Action | Raised:
        """Runs a strong bot for an explanation, in the pool, so that it holds up no move. It is a `RunBot`."""
        try:
            return self._in_pool(bot, observation, seed)
        except PoolStopped:
            raise Unrepeatable("The server is stopping.") from None

    def _strong(self, table: Table, seat: int, facts: Facts) -> BotMove:
        if delay := self.pool.start_delay():
            self.sleep(delay)
        started, game = time.monotonic(), table.game
        move = self._made(table, seat, "strong", facts, self._in_pool)
        recent = self._search_seconds.setdefault(game.id, deque(maxlen=_RECENT_SEARCHES))
        if move and len(game.choices(table.state, seat).legal) > 1:
            recent.append(time.monotonic() - started)
        # Where searches outlast the pace, a quick move would show that the bot had no choice. The median is a real
        # search, though a bot whose choices are all equivalent answers at once.
        seconds = max(self.pace_seconds, median_high(tuple(recent) or [0.0]))
        return self._at(started + seconds, move or BotMove(self._quick(table, seat, "basic", facts).action))

    def _quick(self, table: Table, seat: int, level: Level, facts: Facts) -> BotMove:
        # This imports the bot if it is new, which is not to be timed.
        timed = table.game.parts.basic_bot is not None
        started = time.thread_time()
        move = self._made(table, seat, level, facts, attempt)
        if timed and time.thread_time() - started > 5 * QUICK_PACE:
            self._fault(table, seat, "overran")
        return move or BotMove(bot_action(table, seat, "random", facts))

    def _made(self, table: Table, seat: int, level: Level, facts: Facts, run_strong: RunBot) -> BotMove | None:
        """Returns the bot's move with its maker, or None if the machine kept the bot from answering."""
        try:
            action = bot_action(
                table, seat, level, facts, run_strong, lambda fault: self._fault(table, seat, "raised", fault.where)
            )
        except Unrepeatable as error:
            self._fault(table, seat, "overran" if isinstance(error.__cause__, TimeoutError) else "raised", str(error))
            return None
        return BotMove(action, maker_of(table.game, level))

    def _in_pool(self, bot: Bot, observation: AnyObservation, seed: int) -> Action | Raised:
        # The bot's own exceptions come back as values, so whatever the pool raises is the machine's failure.
        try:
            return self.pool.run(cast("Bot", partial(_attempt_with_seed, bot, seed)), observation, seed)
        except BotFailed as error:
            raise Unrepeatable(str(error)) from None
        except TimeoutError as error:
            raise Unrepeatable("Its process was stuck.") from error

    def _fault(self, table: Table, seat: int, kind: str, cause: str | None = None) -> None:
        log.warning(f"bot_{kind}", table=table.id, n=table.n, seat=seat, cause=cause)
        self.count_fault(table.game.id, kind)

    def _at(self, moment: float, move: BotMove) -> BotMove:
        self.sleep(max(0.0, moment - time.monotonic()))
        return move


def _attempt_with_seed(bot: Bot, seed: int, observation: AnyObservation, _: object) -> Action | Raised:
    return attempt(bot, observation, seed)
