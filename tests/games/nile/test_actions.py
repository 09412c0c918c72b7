from itertools import combinations, islice

import pytest

from domain.refusals import IllegalMove, Malformed
from kifu_nile import GAME as NILE
from kifu_nile.actions import Market, Offering, Pass, Plant, Speculate
from tests.games.nile.positions import (
    PASS,
    cards,
    fields_of,
    hand_of,
    hoard,
    market,
    nile,
    offering,
    plant,
    speculate,
    storages_of,
)


@pytest.mark.parametrize(
    ("payment", "hand", "storage"),
    [
        (("wheat wheat+flax", ""), "papyrus", {"flax": 2}),
        (("", "2 flax"), "papyrus wheat wheat+flax", {}),
        (("wheat", "flax"), "papyrus wheat+flax", {"flax": 1}),
    ],
)
def test_the_market_gives_a_card_for_two_from_hand_storage_or_both(payment, hand, storage):
    game = nile("wheat wheat+flax", "2 flax", deck="papyrus castor").after(market(*payment))
    seen = game.seen_by(0)
    assert (seen.hand, seen.storage, seen.discard_size) == (cards(hand), storage, 2)


def test_an_offering_turns_a_new_flood_and_everyone_harvests_it():
    game = nile("2 castor", fields=["2 wheat", "2 flax"], deck="wheat+flax castor").after(offering("2 castor"))
    assert game.state.flood == ("wheat", "flax")
    assert storages_of(game) == [{"wheat": 1}, {"flax": 1}, {}]


def test_an_offering_frees_the_crop_that_was_flooded_and_bars_the_new_one():
    game = nile("4 castor 2 wheat", deck="wheat 9 flax").after(offering("2 castor"))
    assert game.refusal(plant("2 wheat")) == "crop_flooded"
    assert fields_of(game.after(plant("2 castor")))[0] == {"castor": 2}


def test_a_seat_trades_as_often_as_it_likes_and_keeps_the_turn():
    game = nile("5 wheat").after(market("2 wheat")).after(offering("2 wheat")).after(market("wheat castor"))
    assert (game.waiting, hand_of(game)) == ((0,), ("castor",))


def test_a_seat_with_no_cards_is_still_asked_and_can_only_pass():
    assert nile().after(PASS).legal(1) == (Pass(),)


@pytest.mark.parametrize(
    ("planted", "fields"),
    [
        ("2 papyrus", [{"papyrus": 2, "wheat": 1, "lettuce": 1}, {"flax": 2}, {}]),
        ("papyrus wheat", [{"papyrus": 1, "wheat": 2, "lettuce": 1}, {"flax": 2}, {}]),
        ("wheat", [{"wheat": 2, "lettuce": 1}, {"flax": 2}, {}]),
        ("2 wheat", [{"wheat": 3, "lettuce": 1}, {"flax": 2}, {}]),
        ("2 wheat lettuce", [{"wheat": 3, "lettuce": 2}, {"flax": 2}, {}]),
        ("3 flax", [{"wheat": 1, "lettuce": 1, "flax": 3}, {}, {}]),
    ],
)
def test_planted_cards_join_a_field_or_start_one(planted, fields):
    game = nile(planted, fields=["wheat lettuce", "2 flax"]).after(plant(planted))
    assert (fields_of(game), hand_of(game)) == (fields, cards("2 castor"))


def test_two_different_crops_start_two_fields():
    assert fields_of(nile("wheat flax").after(plant("wheat flax")))[0] == {"wheat": 1, "flax": 1}


def test_an_outnumbered_field_is_discarded():
    game = nile("3 flax", fields=["", "2 flax"]).after(plant("3 flax"))
    assert (game.state.discards, storages_of(game)) == (cards("2 flax castor"), [{}, {}, {}])


def test_a_speculation_card_may_show_a_flooded_crop():
    game = nile("castor+flax", flood="castor", deck="2 wheat").after(speculate("castor+flax"))
    assert game.seen_by(None).seats[0].speculation == ("castor+flax",)


SOME_OF_EVERYTHING = "2 papyrus 2 wheat lettuce 2 castor 2 flax papyrus+wheat wheat+flax castor+flax"


@pytest.mark.parametrize(
    ("action", "code"),
    [
        (market(), "must_pay_two"),
        (market("wheat"), "must_pay_two"),
        (offering("2 wheat", "flax"), "must_pay_two"),
        (market("3 onion"), "must_pay_two"),
        (market("2 lettuce"), "card_not_held"),
        (market("", "2 flax"), "card_not_held"),
        (offering("flax", "wheat"), "card_not_held"),
        (offering("flax", "wheat+flax"), "card_not_held"),
        (market("locust wheat"), "card_not_held"),
        (plant("3 flax"), "card_not_held"),
        (plant("2 grape"), "card_not_held"),
        (plant("papyrus+flax"), "card_not_held"),
        (speculate("2 wheat+flax"), "card_not_held"),
        (speculate("onion"), "card_not_held"),
        (plant("castor wheat+flax"), "wrong_card_kind"),
        (speculate("castor"), "wrong_card_kind"),
        (speculate("wheat papyrus+wheat wheat+flax"), "wrong_card_kind"),
        (plant("castor"), "crop_flooded"),
        (plant("2 castor"), "crop_flooded"),
        (plant("castor flax"), "crop_flooded"),
        (speculate("papyrus+wheat wheat+flax castor+flax"), "too_many_speculations"),
        (plant("2 flax"), "field_not_outnumbered"),
        (plant("papyrus flax"), "crop_taken"),
        (plant("wheat flax"), "crop_taken"),
        (plant("papyrus"), "invalid_planting"),
        (plant("flax"), "invalid_planting"),
        (plant("2 papyrus wheat"), "invalid_planting"),
        (plant("wheat 2 flax"), "invalid_planting"),
        (plant("papyrus wheat lettuce"), "invalid_planting"),
    ],
)
def test_a_refusal_has_the_first_code_that_applies(action, code):
    game = nile(SOME_OF_EVERYTHING, "flax", fields=["wheat castor", "2 flax"], flood="castor")
    assert game.refusal(action) == code


def test_both_crops_of_a_double_flood_are_barred():
    game = nile("2 wheat 2 flax", flood="wheat flax")
    assert game.refusal(plant("2 wheat")) == game.refusal(plant("2 flax")) == "crop_flooded"


@pytest.mark.parametrize(
    "action", [plant(""), speculate(""), plant("rice"), market("wheat+wheat flax"), {"type": "plant"}, {"type": "sow"}]
)
def test_an_empty_laying_or_an_unknown_name_is_malformed(action):
    with pytest.raises(Malformed):
        NILE.read_action(action)


def test_actions_are_stored_in_lower_case_and_standard_order_with_defaults_filled_in():
    assert NILE.read_action({"type": "Market", "hand": ["FLAX+Wheat", "flax"]}) == Market(("flax", "wheat+flax"), ())
    assert NILE.read_action({"type": "offering", "storage": ["flax", "wheat"]}) == Offering((), ("wheat", "flax"))
    assert NILE.read_action(plant("castor papyrus castor")) == Plant(cards("papyrus 2 castor"))
    assert NILE.read_action(speculate("castor+wheat flax+papyrus")) == Speculate(("papyrus+flax", "wheat+castor"))


def accepted(game, action):
    try:
        return bool(game.decide(action))
    except IllegalMove:
        return False


def subsets(held):
    return {some for count in range(len(held) + 1) for some in combinations(held, count)}


@pytest.mark.parametrize("fields", [(), ["papyrus wheat lettuce castor", "flax"], ["wheat", "2 flax", "papyrus"]])
def test_the_listed_actions_are_exactly_those_that_are_accepted(fields):
    game = nile(SOME_OF_EVERYTHING, "wheat 2 flax", fields=fields)
    hands, storages = subsets(game.state.hands[0]), subsets(game.state.storages[0])
    layings = [kind(some) for kind in (Plant, Speculate) for some in hands if some]
    trades = [kind(some, stored) for kind in (Market, Offering) for some in hands for stored in storages]
    assert set(game.legal()) == {action for action in [Pass(), *layings, *trades] if accepted(game, action)}


def test_a_hoarders_listing_stops_at_the_cap_and_still_has_every_kind_of_action():
    choices = NILE.choices(hoard().state, 0)
    assert (len(choices.legal), choices.exhaustive) == (1000, False)
    assert {type(action) for action in choices.legal} == {Pass, Plant, Speculate, Market, Offering}


def test_a_hoarders_unlisted_actions_are_accepted():
    game = hoard()
    unlisted = [*islice(NILE.legal(game.state, 0), 1000, 2000), Plant(game.state.hands[0][:84])]
    assert len(unlisted) == 1001
    assert all(accepted(game, action) for action in unlisted)
