"""Plays the games that the checks examine, and checks the rules without which play cannot go on."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import Any

from kifu.errors import IllegalMove
from kifu.game import AnyGame
from kifu.generator import Generator
from kifu.observation import Bot
from kifu.testing.json_values import quoted
from kifu.testing.kit import Kit
from kifu.testing.luck import Draw, Recording, chance_of
from kifu.testing.play import Position, Story
from kifu.testing.rules import Violation
from kifu.values import Action, Fact

MOST_MOVES = 5000
# For each game in turn, the share of its moves that the basic bot makes. The rest are random.
_BOT_SHARES = (0.0, 0.6, 0.0, 1.0)


@dataclass(frozen=True, eq=False)
class Playout:
    """One whole game. Step 0 is the deal, and step N is the Nth move."""

    number: int
    story: Story[Any]
    draws: Sequence[Sequence[Draw]]
    """What each step took from chance."""

    @property
    def positions(self) -> Sequence[Position[Any]]:
        return self.story.positions()

    def facts_of(self, step: int) -> tuple[Fact, ...]:
        return self.positions[step].facts[len(self.positions[step - 1].facts) if step else 0 :]


@dataclass
class Sample:
    """Some games at one seat count with one set of options, and the place in them that is being checked."""

    game: AnyGame
    seats: int
    options: Mapping[str, object]
    seed: int
    playouts: list[Playout] = field(default_factory=list)
    number: int = 1
    step: int = 0
    progress: int = 0
    """Rises whenever the place is set, so that a call that never returns can be noticed."""

    @cached_property
    def kit(self) -> Kit:
        return Kit.of(self.game)

    @property
    def names(self) -> list[str]:
        return [f"Player {seat}" for seat in range(self.seats)]

    @property
    def where(self) -> str:
        step = f"after move {self.step}" if self.step else "at the deal (move 0)"
        return f"seed {self.seed}, {self.seats} seats, options {quoted(self.options)}, game {self.number}, {step}"

    def rng(self, purpose: object) -> Random:
        """A generator that depends only on the seed and `purpose`, so that each check repeats by itself."""
        return Random(f"{self.seed}:{self.seats}:{purpose}")

    def at(self, number: int, step: int) -> None:
        """Sets the place that a failure reports."""
        self.number, self.step = number, step
        self.progress += 1

    def steps(self, every: int = 1) -> Iterator[tuple[Playout, int, Position[Any]]]:
        """Every `every`th position of each game, and its last. Sets the place to each."""
        for playout in self.playouts:
            for step, position in enumerate(playout.positions):
                if step % every == 0 or step == len(playout.story.moves):
                    self.at(playout.number, step)
                    yield playout, step, position

    def decisions(self, at_most: int) -> Iterator[tuple[Position[Any], int]]:
        """Positions drawn at random, each with a seat that it waits for. Sets the place to each."""
        every = [(playout, step, seat) for playout, step, position in self.steps() for seat in position.waiting]
        for playout, step, seat in self.rng("decisions").sample(every, min(at_most, len(every))):
            self.at(playout.number, step)
            yield playout.positions[step], seat

    def play(self, games: int, moves: int) -> None:
        """Plays `games` games, and up to six times as many if it takes that to make `moves` moves."""
        while len(self.playouts) < games or (len(self.playouts) < 6 * games and self.moves < moves):
            self.playouts.append(self._playout(len(self.playouts) + 1))

    @property
    def moves(self) -> int:
        return sum(len(playout.story.moves) for playout in self.playouts)

    def _playout(self, number: int) -> Playout:
        self.at(number, 0)
        game, rng, honest = self.game, self.rng(number), chance_of(f"{self.seed}:{number}")
        options, chance = game.read_options(dict(self.options), self.seats), Recording(honest)
        position: Position[Any] = Position.started(game, self.seats, options, chance)
        moves: list[tuple[int, Action]] = []
        draws = [chance.draws]
        while waiting := self._waiting(position):
            if len(moves) == MOST_MOVES:
                raise Violation("ends", "The game was still going. If it is only long, give its kit shorter `OPTIONS`.")
            seat, before, chance.draws = rng.choice(waiting), repr(position.state), []
            action = self._choose(position, seat, rng, _BOT_SHARES[(number - 1) % len(_BOT_SHARES)])
            chance.draws = []
            following = position.told(accepted(position, seat, action))
            if repr(position.state) != before:
                raise Violation(
                    "immutable", f"The state was changed in place while seat {seat} played {quoted(action)}."
                )
            position = following
            moves.append((seat, action))
            draws.append(chance.draws)
            self.at(number, len(moves))
        story: Story[Any] = Story(game, self.seats, options, honest, tuple(moves))
        if story.last().facts != position.facts:
            raise Violation("repeatable", "Played again, the game gave other facts. Take all luck from `chance`.")
        return Playout(number, story, draws)

    def _waiting(self, position: Position[Any]) -> tuple[int, ...]:
        waiting = position.waiting
        if not isinstance(waiting, tuple) or len(set(waiting) & set(range(self.seats))) != len(waiting):
            raise Violation("waiting", f"`waiting` gave {waiting!r}.")
        if bool(waiting) != (position.result is None):
            raise Violation("waiting", f"`waiting` gave {waiting!r}, and `result` gave {position.result!r}.")
        for seat in waiting:
            if next(iter(self.game.legal(position.state, seat)), None) is None:
                raise Violation("has-move", f"Seat {seat} is waited for, and `legal` gives it nothing.")
        return waiting

    def _choose(self, position: Position[Any], seat: int, rng: Random, bot_share: float) -> Action:
        if (bot := self.game.parts.basic_bot) and rng.random() < bot_share:
            return bot_move("basic", bot, position, seat, rng.getrandbits(32))
        return rng.choice(position.legal(seat))


def accepted(position: Position[Any], seat: int, action: Action) -> list[Fact]:
    """The facts of an action that `legal` lists."""
    if type(action) not in position.game.action_kinds.values():
        raise Violation("legal-form", f"`legal` gives seat {seat} {action!r}, which is not one of `actions`.")
    try:
        facts = position.decide(action, seat)
    except IllegalMove as refusal:
        detail = f"Seat {seat} may play {quoted(action)}, but it is refused with `{refusal.code}`: {refusal.detail}"
        raise Violation("legal-accepted", detail) from None
    if not facts:
        raise Violation("legal-accepted", f"Seat {seat}'s {quoted(action)} gives no fact.")
    return facts


def bot_move(level: str, bot: Bot, position: Position[Any], seat: int, seed: int) -> Action:
    """The bot's action, once it is known to be legal."""
    observation = position.observation(seat)
    action = bot(observation, Generator(seed))
    if action in observation.legal:
        return action
    if type(action) in position.game.action_kinds.values() and action == action.stored():
        try:
            position.decide(action, seat)
        except IllegalMove:
            pass
        else:
            return action
    raise Violation("bot-legal", f"The {level} bot in seat {seat} gave {quoted(action)}.")
