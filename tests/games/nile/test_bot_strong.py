from dataclasses import replace
from functools import partial
from random import Random

import pytest

from kifu.testing import Position
from kifu.testing.play import at_random, played
from kifu.viewer import ALL
from kifu_nile import GAME as NILE
from kifu_nile.bots import basic
from kifu_nile.bots.evaluation import evaluate
from kifu_nile.bots.rollout_policy import Valuation, take_turn
from kifu_nile.bots.simulator import Simulator
from kifu_nile.bots.strong import choose
from kifu_nile.facts import DeckStacked
from tests.games.nile.positions import nile
from tests.games.strategies import mixed, wins

every_table = pytest.mark.parametrize("seats", NILE.seat_counts)


class TopFirst(list):
    """A deck that gives its top card wherever the simulator reaches, as the real one does."""

    def pop(self, place):
        return super().pop(0)


erratic = mixed(basic.choose, at_random)


def simulator_of(position, shuffle=list):
    seen = position.seen_by(ALL)
    return Simulator.of(seen, seen.secrets, shuffle)


def comparable(sim):
    held = [sorted(cards) for cards in sim.speculations]
    return replace(sim, shuffle=None, discards=sorted(sim.discards), speculations=held)


@every_table
@pytest.mark.parametrize("reshuffles", [0, 2, 6])
def test_the_simulator_keeps_step_with_the_rules_through_whole_games(seats, reshuffles):
    def as_the_table_shuffled(discards):
        deck = next(decks)
        assert sorted(discards) == sorted(deck)
        return TopFirst(deck)

    for seed in range(4):
        steps = list(played(Position.dealt(NILE, seats, seed, reshuffles=reshuffles), erratic, seed))
        decks = iter([fact.cards for fact in steps[-1][0].facts if isinstance(fact, DeckStacked)][1:])
        sim = simulator_of(steps[0][0], as_the_table_shuffled)
        sim.deck = TopFirst(sim.deck)
        for position, _, action in steps:
            assert comparable(sim) == comparable(simulator_of(position))
            if action:
                sim.act(action)
        ranks = position.result.ranks
        assert [evaluate(sim, seat) == 1 for seat in range(seats)] == [r == 1 == ranks.count(1) for r in ranks]


def test_playing_on_in_a_copy_leaves_the_original_as_it_was():
    position = Position.dealt(NILE, 3)
    copy = (sim := simulator_of(position)).copy()
    while copy.deck:
        take_turn(copy)
    assert sim == simulator_of(position)


@every_table
def test_all_that_the_rollout_policy_considers_is_allowed(seats):
    for position, _, action in played(Position.dealt(NILE, seats, reshuffles=2), erratic):
        if action:
            valuation, legal = Valuation(simulator_of(position)), position.legal()
            endings = {getattr(action, "cards", ()) for action in legal}
            for _, ending in valuation.endings():
                assert tuple(sorted(ending)) in {tuple(sorted(cards)) for cards in endings}
                assert valuation.trade(ending) in (None, *legal)


def test_the_evaluation_is_better_with_a_stored_card_of_a_scarce_crop_than_of_a_plentiful_one():
    def chance(storage):
        return evaluate(simulator_of(nile(storage=storage, seats=2)), 0)

    assert chance("papyrus wheat lettuce castor flax") > chance("2 papyrus wheat lettuce castor") > chance("")


@every_table
def test_its_choice_is_legal_in_positions_that_others_played_into_however_little_is_listed(seats):
    for position, seat, action in played(Position.dealt(NILE, seats, reshuffles=2), erratic):
        if action:
            observation = position.observation(seat)
            assert choose(replace(observation, legal=observation.legal[:1]), Random(0), trials=20) in observation.legal


@every_table
def test_it_stands_in_for_a_seat_that_has_only_ever_passed(seats):
    for position, seat, action in played(Position.dealt(NILE, seats), lambda observation, rng: observation.legal[0]):
        if action:
            assert position.decide(choose(position.observation(seat), Random(0), trials=10))


def test_it_beats_the_basic_bot_from_either_seat():
    assert wins(NILE, partial(choose, trials=60), basic.choose, games=30) >= 18
