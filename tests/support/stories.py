"""Whole games as data, so that a test can change a secret in one and play it again."""

from functools import cache
from random import Random

from kifu.testing import kit_twins
from kifu.testing.sample import Sample
from tests.support.kits import kit_of


@cache
def _sample(game, seats):
    sample = Sample(game, seats, kit_of(game).OPTIONS, seed=0)
    sample.play(games=4, moves=0)
    return sample


@cache
def stories(game, seats):
    """Four games, played at random, by the basic bot, and by a mix of the two."""
    return [playout.story for playout in _sample(game, seats).playouts]


def decisions(game, seats, at_most):
    """(position, seat) pairs drawn from `stories`, where the position waits for the seat."""
    every = [(at, seat) for story in stories(game, seats) for at in story.positions() for seat in at.waiting]
    return Random(0).sample(every, min(at_most, len(every)))


@cache
def twins(game, seats):
    """(viewer's seat, story, twin) triples, for a spectator and for the first and the last seat."""
    return list(kit_twins.twins(_sample(game, seats)))


def observed(story, seat, probes):
    """All that the viewer can fetch, step by step. A seat that is waited for also tries each probe at the end."""
    told = 0
    for position in story.positions():
        yield kit_twins.fetchable(position, seat, told, "ABCDEF"[: story.seats])
        told = len(position.facts)
    if seat in position.waiting:
        yield kit_twins.responses(position, seat, [story.game.read_action(probe) for probe in probes])
