"""Whole games of Outlaws, played once for all the tests that read them."""

from collections import defaultdict
from functools import cache

from kifu.testing import Story
from kifu_outlaws import GAME as OUTLAWS
from kifu_outlaws.actions import Feint, Look, Movement, Swap
from kifu_outlaws.bots import basic


def any_kind(observation, rng):
    """A strategy that picks each kind of action equally often."""
    by_kind = defaultdict(list)
    for action in observation.legal:
        by_kind[type(action)].append(action)
    return rng.choice(rng.choice(list(by_kind.values())))


def moves_and_looks(observation, rng):
    """A strategy that only moves its characters and looks at tokens, which makes its street the hardest to sample."""
    kind = rng.choice((Swap | Feint, Movement, Look))
    return rng.choice([action for action in observation.legal if isinstance(action, kind)] or observation.legal)


@cache
def stories():
    return [Story.played(OUTLAWS, 2, seed, any_kind, max_turns=60) for seed in range(16)]


@cache
def turns():
    """Positions in which a seat is to act, from games by `any_kind`, by the basic bot and by `moves_and_looks`."""
    sensible = [Story.played(OUTLAWS, 2, seed, basic.choose, max_turns=60) for seed in range(12)]
    only_moves = [Story.played(OUTLAWS, 2, seed, moves_and_looks, max_turns=24) for seed in range(4)]
    everything = (*stories(), *sensible, *only_moves)
    return [game for story in everything for game in story.positions() if game.state.phase == "acting"]
