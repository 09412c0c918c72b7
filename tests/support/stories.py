"""Whole games as data, so that a test can change a secret in one and play it again."""

from dataclasses import dataclass, replace
from itertools import islice

from domain.refusals import IllegalMove
from kifu import Chance
from tests.support.play import Position, at_random, played


class Rigged(Chance):
    """Another chance, but for the shuffles that are dictated. Each is a label and a function of the honest result."""

    def __init__(self, honest, rigs):
        super().__init__(honest.deal_key)
        self.honest, self.rigs = honest, rigs

    def shuffle(self, label, items):
        shuffled = self.honest.shuffle(label, items)
        return tuple(self.rigs[label](shuffled)) if label in self.rigs else shuffled


@dataclass(frozen=True)
class Story:
    game: object
    seats: int
    options: object
    chance: Chance
    moves: tuple
    """(seat, action) pairs."""

    @classmethod
    def played(cls, game, seats, seed, strategy=at_random, **options):
        start = Position.dealt(game, seats, seed, **options)
        moves = tuple((seat, action) for _, seat, action in played(start, strategy, seed) if action)
        return cls(game, seats, start.options, start.chance, moves)

    def cut(self, length):
        return replace(self, moves=self.moves[:length])

    def rigged(self, rigs):
        return replace(self, chance=Rigged(self.chance, rigs))

    def with_move(self, index, action):
        return replace(self, moves=(*self.moves[:index], (self.moves[index][0], action), *self.moves[index + 1 :]))

    def positions(self):
        """The position after the deal and after each move. It stops short at a move that is no longer legal."""
        position = Position(self.game, self.options, self.game.initial(self.seats, self.options), self.chance)
        position = position.told(self.game.start(self.seats, self.options, self.chance))
        yield position
        for seat, action in self.moves:
            if seat not in position.waiting:
                return
            try:
                position = position.after(action, seat)
            except IllegalMove:
                return
            yield position

    def end(self):
        """The last position, or None if some move is not legal."""
        return next(islice(self.positions(), len(self.moves), None), None)
