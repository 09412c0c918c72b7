from dataclasses import replace
from random import Random

import pytest

from kifu.testing import Position
from kifu.testing.play import at_random, played
from kifu_nile import GAME as NILE
from kifu_nile.actions import Market, Offering, Pass, Plant, Speculate
from kifu_nile.bots.basic import choose
from tests.games.nile.positions import cards, hoard, nile
from tests.games.strategies import wins


def choice(hand="", storage="", **table):
    return choose(nile(hand, storage, **{"deck": "60 castor", "reshuffles": 1, **table}).observation(0), Random(0))


def test_it_plants_the_crops_that_its_storage_lacks():
    assert choice("papyrus wheat flax", "2 papyrus 2 lettuce 2 castor") == Plant(cards("wheat flax"))


def test_it_outnumbers_a_field_of_a_crop_that_it_needs():
    assert choice("3 flax", fields=["", "2 flax"]) == Plant(cards("3 flax"))


def test_it_keeps_cards_of_a_scarce_crop_that_it_cannot_plant_yet():
    assert choice("2 flax", "papyrus wheat lettuce castor", fields=["", "2 flax"]) == Pass()


def test_it_speculates_when_it_has_nothing_to_plant():
    assert choice("papyrus+wheat lettuce+flax") == Speculate(cards("papyrus+wheat lettuce+flax"))


def test_it_takes_cards_of_a_crop_that_it_has_plenty_of_to_market():
    assert choice("2 castor", "6 castor") == Market(cards("2 castor"))


def test_near_the_end_it_offers_its_surplus_for_a_chance_at_the_crop_that_it_lacks():
    storage = "papyrus 7 wheat lettuce castor"
    assert choice("", storage, fields=["2 flax"], deck="3 castor", reshuffles=0) == Offering((), cards("2 wheat"))


def test_it_does_not_pay_with_stored_cards_that_its_score_rests_on():
    assert choice("", "papyrus wheat lettuce castor", fields=["2 flax"], deck="3 castor", reshuffles=0) == Pass()


def test_it_stands_in_for_a_hoarder_whose_listing_is_cut_short():
    game = hoard()
    assert game.decide(choose(game.observation(0), Random(0)))


@pytest.mark.parametrize("seats", NILE.seat_counts)
def test_its_choice_is_legal_in_positions_that_others_played_into_however_little_is_listed(seats):
    for position, seat, action in played(Position.dealt(NILE, seats, reshuffles=1)):
        if action:
            observation = position.observation(seat)
            assert choose(observation, Random(0)) in observation.legal
            assert choose(replace(observation, legal=observation.legal[:1]), Random(0)) in observation.legal


def test_it_beats_random_play_from_either_seat():
    assert wins(NILE, choose, at_random, games=40) >= 38
