"""Playing a game with no table around it."""

from kifu import testing
from kifu.testing.luck import chance_of
from kifu.testing.play import at_random, played

__all__ = ["Position", "at_random", "chance_of", "played"]


class Position(testing.Position):
    sight = testing.Position.observation
