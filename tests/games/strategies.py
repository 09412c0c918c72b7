"""Ways to play whole games, which the tests of every game's bots share."""

from kifu.testing import Position
from kifu.testing.play import played


def mixed(*bots):
    """A strategy that gives each decision to one of the bots at random, so that unusual positions come up."""
    return lambda observation, rng: rng.choice(bots)(observation, rng)


def result_of(game, bots, seed):
    """The result of a seeded game with one bot in each seat."""

    def strategy(observation, rng):
        return bots[observation.seat](observation, rng)

    *_, (end, _, _) = played(Position.dealt(game, len(bots), seed), strategy, seed)
    return end.result


def wins(game, bot, rival, games):
    """How many seeded games of two seats `bot` wins outright, taking each seat in turn."""
    seatings = [(bot, rival), (rival, bot)]
    return sum(result_of(game, seatings[seed % 2], seed).ranks[1 - seed % 2] == 2 for seed in range(games))
