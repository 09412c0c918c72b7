"""Playing a game with no table around it."""

import hashlib
from dataclasses import dataclass, replace
from random import Random

import pytest

from domain.refusals import IllegalMove
from kifu import Chance, Viewer


def chance_of(seed):
    return Chance(hashlib.sha256(str(seed).encode()).digest())


@dataclass(frozen=True)
class Position:
    """A game's whole state, and every fact that led to it. Actions are given as values, or as a client types them."""

    game: object
    options: object
    state: object
    chance: Chance
    facts: tuple = ()

    @classmethod
    def dealt(cls, game, seats, seed=0, **options):
        settled, chance = game.read_options(options, seats), chance_of(seed)
        return cls(game, settled, game.initial(seats, settled), chance).told(game.start(seats, settled, chance))

    @property
    def waiting(self):
        return self.game.waiting(self.state)

    @property
    def result(self):
        return self.game.result(self.state)

    def told(self, facts):
        return replace(self, state=self.game.after(self.state, facts), facts=(*self.facts, *facts))

    def decide(self, action, seat=None):
        seat = self.waiting[0] if seat is None else seat
        assert seat in self.waiting
        action = self.game.read_action(action) if isinstance(action, dict) else action
        return self.game.decide(self.state, seat, action, self.chance)

    def after(self, action, seat=None):
        return self.told(self.decide(action, seat))

    def refusal(self, action, seat=None):
        with pytest.raises(IllegalMove) as refused:
            self.decide(action, seat)
        return refused.value.code

    def legal(self, seat=None):
        return self.game.choices(self.state, self.waiting[0] if seat is None else seat).legal

    def seen_by(self, seat):
        return self.game.see(self.state, seat if isinstance(seat, Viewer) else Viewer(seat))

    def sight(self, seat):
        return self.game.observe(self.options, self.state, seat, lambda: self.facts)


def at_random(sight, rng):
    return rng.choice(sight.legal)


def played(position, strategy=at_random, seed=0):
    """Every position from this one to the game's end, each with the seat and the action that leave it."""
    rng = Random(seed)
    while position.waiting:
        seat = rng.choice(position.waiting)
        action = strategy(position.sight(seat), rng)
        yield position, seat, action
        position = position.after(action, seat)
    yield position, None, None
