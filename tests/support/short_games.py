"""Options that make a game short, for tests that play it to its end through the service."""

from domain.games import GAMES
from kifu.testing.kit import Kit


def short_options(game):
    return Kit.of(game).shortest_options


ONE_HAND = short_options(GAMES["hearts"])
