from collections import Counter
from dataclasses import replace
from functools import cache
from random import Random

import pytest
from msgspec import structs

from kifu.testing import Position
from kifu.testing.play import at_random, played
from kifu_nile import GAME as NILE
from kifu_nile.bots import basic
from kifu_nile.bots.card_counting import CardCount
from kifu_nile.bots.determinization import Sampler
from kifu_nile.cards import in_order
from kifu_nile.facts import Harvested, Reshuffled, Traded
from kifu_nile.kit import assert_conserved
from tests.games.strategies import mixed

every_table = pytest.mark.parametrize("seats", NILE.seat_counts)


erratic = mixed(basic.choose, basic.choose, at_random)


@cache
def decisions(seats):
    games = (played(Position.dealt(NILE, seats, seed, reshuffles=3), erratic, seed) for seed in range(3))
    return [(position, seat) for game in games for position, seat, action in game if action][::3]


def determinizations(position, seat, count=3):
    sampler, rng = Sampler(position.observation(seat)), Random(0)
    for _ in range(count):
        secrets = sampler.sample(rng)
        hands = tuple(map(in_order, secrets.hands))
        storages = tuple(in_order(Counter(storage).elements()) for storage in secrets.storages)
        state = structs.replace(
            position.state, hands=hands, storages=storages, deck=secrets.deck, discards=secrets.discards
        )
        yield replace(position, state=state)


def since_the_reshuffle(facts):
    return facts[max((place for place, fact in enumerate(facts) if isinstance(fact, Reshuffled)), default=0) :]


def can_have_stored(storage, seat, facts):
    """Whether there was always a card to pay with, other than the last ones harvested of each crop that is kept."""
    to_come = Counter(fact.crop for fact in facts if isinstance(fact, Harvested) and fact.seat == seat)
    spare, fits = 0, Counter(storage) <= to_come
    for fact in facts:
        if isinstance(fact, Harvested) and fact.seat == seat:
            spare += to_come[fact.crop] > storage.count(fact.crop)
            to_come[fact.crop] -= 1
        elif isinstance(fact, Traded) and fact.seat == seat:
            spare -= fact.from_storage
            fits &= spare >= 0
    return fits


@every_table
def test_a_sample_has_every_card_once_and_looks_the_same_from_the_seat(seats):
    for position, seat in decisions(seats):
        for sample in determinizations(position, seat):
            assert_conserved(sample)
            assert sample.seen_by(seat) == position.seen_by(seat)


@every_table
def test_a_sampled_storage_is_what_was_harvested_less_payments_that_could_be_made_at_the_time(seats):
    for position, seat in decisions(seats):
        for sample in determinizations(position, seat, 2):
            for owner, storage in enumerate(sample.state.storages):
                assert can_have_stored(storage, owner, position.facts)


@every_table
def test_the_seat_remembers_every_discard_but_those_that_rivals_paid(seats):
    for position, seat in decisions(seats):
        known = Counter(CardCount(seat, seats, position.observation(seat).feed()).discards)
        trades = [
            fact for fact in since_the_reshuffle(position.facts) if isinstance(fact, Traded) and fact.seat != seat
        ]
        for sample in (position, *determinizations(position, seat)):
            assert known <= Counter(sample.state.discards)
            assert len(sample.state.discards) - known.total() == 2 * len(trades)


@every_table
def test_cards_seen_to_be_reshuffled_are_in_the_deck_unless_rivals_have_drawn_as_many_since(seats):
    for position, seat in decisions(seats):
        counted = CardCount(seat, seats, position.observation(seat).feed())
        drawn = sum(rival.drawn for rival in counted.rivals.values())
        for sample in (position, *determinizations(position, seat)):
            assert (counted.shuffled_in() - Counter(sample.state.deck)).total() <= drawn


@every_table
def test_the_locust_is_sampled_where_it_is(seats):
    for position, seat in decisions(seats):
        for sample in determinizations(position, seat):
            assert ("locust" in sample.state.deck) == ("locust" in position.state.deck)
            assert ("locust" in sample.state.discards) == ("locust" in position.state.discards)


def test_against_a_rival_who_never_trades_a_new_deck_is_known_card_for_card():
    def thrifty(observation, rng):
        return rng.choice(
            [action for action in observation.legal if observation.seat == 0 or not hasattr(action, "storage")]
        )

    fresh = 0
    for seed in range(10):
        for position, _, action in played(Position.dealt(NILE, 2, seed), thrifty, seed):
            if (
                action
                and not CardCount(0, 2, position.observation(0).feed()).rivals[1].drawn
                and position.state.reshuffles_made
            ):
                fresh += 1
                assert all(
                    Counter(sample.state.deck) == Counter(position.state.deck)
                    for sample in determinizations(position, 0)
                )
    assert fresh


def test_samples_differ_in_all_that_is_hidden():
    position, seat = decisions(2)[-1]
    states = [sample.state for sample in determinizations(position, seat, 30)]
    for hidden in ("deck", "hands", "storages"):
        assert len({getattr(sample, hidden) for sample in states}) > 1
