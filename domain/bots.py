"""A bot's move as a pure function, which the server runs to play and the audit runs again to check.

Its inputs are the seat's observation at the entry that opened the decision, and a generator from the deal key.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache

from msgspec import Struct

from domain.table.aggregate import Table
from domain.table.entries import Level
from domain.tracebacks import where
from kifu import Action, AnyGame, AnyObservation, Bot, Fact, Generator

RANDOM_VERSION = 1
"""The version of the random bot, which is the same in every game."""

Facts = Callable[[], Sequence[Fact]]
"""Reads every fact up to the entry that opened the decision."""


class Raised(Struct, frozen=True):
    """An ordinary exception from a bot, or an illegal action. `where` holds no secret."""

    where: str


class Unrepeatable(Exception):
    """A bot gave no answer for a reason that is the machine's, such as a lost process. The message holds no secret."""


RunBot = Callable[[Bot, AnyObservation, int], Action | Raised]
"""Does what `attempt` does, perhaps in another process."""


def attempt(bot: Bot, observation: AnyObservation, seed: int) -> Action | Raised:
    """Calls a bot once.

    Raises `Unrepeatable` if the bot lacks memory, stack, a module or a file, since another machine might have them.
    """
    try:
        return bot(observation, Generator(seed)).stored()
    except (MemoryError, RecursionError, ImportError, OSError) as error:
        raise Unrepeatable(where(error)) from None
    except Exception as error:
        return Raised(where(error))


def level_for(table: Table, seat: int) -> Level:
    """Returns the level of the bot that moves for a seat: its own, or that of the game's stand-in."""
    return table.seats[seat].level or ("random" if table.game.basic_bot is None else "basic")


def maker_of(game: AnyGame, level: Level) -> str | None:
    """Returns the name of the installed bot, as `GAME/strong/2`. It has none if unversioned or broken."""
    if level == "random":
        return f"{game.id}/random/{RANDOM_VERSION}"
    version, loaded = game.bot_versions.get(level), game.parts.basic_bot if level == "basic" else game.parts.strong_bot
    # The basic bot is part of the strong one, which falls back to it.
    whole = loaded and (game.basic_bot is None or game.parts.basic_bot)
    return f"{game.id}/{level}/{version}" if version and whole else None


def bot_action(
    table: Table,
    seat: int,
    level: Level,
    facts: Facts,
    run_strong: RunBot = attempt,
    on_fault: Callable[[Raised], None] = lambda fault: None,
) -> Action:
    """Returns the action with which a bot answers the seat's open decision. Can raise `Unrepeatable`.

    If the bot raises or gives an illegal action, the next weaker one answers: strong, then basic, then random.
    """
    decision, game, seed = table.decision_of(seat), table.game, table.bot_seed(seat)
    assert decision is not None
    state, feed = decision.origin.state, _Feed(facts)
    bots: list[tuple[Bot | None, RunBot]] = [(game.parts.strong_bot, run_strong)] if level == "strong" else []
    bots += [(game.parts.basic_bot, attempt)] if level != "random" else []
    for bot, run in bots:
        if bot is None:
            continue
        try:
            answer = run(bot, _with_tuple_feed(game.observe(table.opened.options, state, seat, feed.read)), seed)
        finally:
            if feed.failure:
                raise feed.failure
        if not isinstance(answer, Raised):
            try:
                game.decide(state, seat, answer, table.chance)
            except Exception as error:
                answer = Raised(where(error))
            else:
                return answer
        on_fault(answer)
    return Generator(seed).choice(game.choices(state, seat).legal)


class _Feed:
    """Reads the facts once. It keeps a failure of storage, which passes through the bot but is not the bot's fault."""

    def __init__(self, facts: Facts) -> None:
        self._facts = cache(facts)
        self.failure: Exception | None = None

    def read(self) -> Sequence[Fact]:
        try:
            return self._facts()
        except Exception as error:
            self.failure = error
            raise


def _with_tuple_feed(observation: AnyObservation) -> AnyObservation:
    """Gives the observation's feed as a tuple, because that is what a bot in another process gets."""
    return replace(observation, feed=lambda: tuple(observation.feed()))
