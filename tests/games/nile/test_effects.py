import pytest

from kifu_nile.cards import in_order
from tests.games.nile.positions import (
    PASS,
    cards,
    fields_of,
    hand_of,
    market,
    nile,
    offering,
    plant,
    speculate,
    storages_of,
    told,
)


@pytest.mark.parametrize(
    ("hand", "action"), [("", PASS), ("2 flax", plant("2 flax")), ("wheat+flax", speculate("wheat+flax"))]
)
def test_a_turn_ends_with_two_cards_and_the_next_begins_with_a_flood(hand, action):
    game = nile(hand, deck="flax wheat lettuce castor").after(action)
    assert (hand_of(game), game.waiting, game.state.flood) == (("wheat", "flax"), (1,), ("lettuce",))
    assert game.state.discards[0] == "lettuce"


def test_the_turn_goes_from_the_last_seat_to_the_first():
    assert nile(turn=2).after(PASS).waiting == (0,)


def test_every_flooded_field_gives_its_owner_one_card_and_an_empty_field_is_gone():
    game = nile(fields=["3 wheat", "2 lettuce", "flax"], deck="2 castor wheat+flax castor").after(PASS)
    assert storages_of(game) == [{"wheat": 1}, {}, {"flax": 1}]
    assert fields_of(game) == [{"wheat": 2}, {"lettuce": 2}, {}]


@pytest.mark.parametrize(
    ("laid", "flood", "drawn"),
    [
        ("wheat+flax", "lettuce", 0),
        ("wheat+flax", "flax", 3),
        ("wheat+flax", "papyrus+wheat", 3),
        ("papyrus+wheat wheat+flax", "flax", 3),
        ("papyrus+wheat wheat+flax", "wheat", 6),
        ("papyrus+wheat wheat+flax", "papyrus+flax", 6),
    ],
)
def test_each_speculation_card_that_shows_a_flooded_crop_pays_three_and_all_are_discarded(laid, flood, drawn):
    game = nile(laid, deck=f"2 castor {flood} 7 castor").after(speculate(laid))
    assert [len(hand) for hand in game.state.hands] == [2 + drawn, 0, 0]
    assert (sorted(game.state.discards), game.state.speculations) == (sorted(cards(f"{flood} {laid}")), ((), (), ()))


def test_the_last_seats_speculation_is_settled_in_the_first_seats_turn():
    game = nile(deck="2 castor flax 4 wheat", turn=2, hands=((), (), ("wheat+flax",))).after(speculate("wheat+flax"))
    assert hand_of(game, 2) == cards("3 wheat 2 castor")


def test_a_failed_speculation_is_not_saved_by_an_offering():
    game = nile(deck="3 castor 9 flax", hands=(("wheat+flax",), cards("2 wheat"), ())).after(speculate("wheat+flax"))
    assert hand_of(game.after(offering("2 wheat"))) == cards("2 castor")


def test_the_locust_eats_the_largest_field_and_is_replaced_in_a_hand():
    game = nile("2 castor", fields=["2 wheat", "3 flax"], deck="locust papyrus castor").after(market("2 castor"))
    assert (fields_of(game), hand_of(game)) == ([{"wheat": 2}, {}, {}], ("papyrus",))
    assert in_order(game.state.discards) == cards("2 castor 3 flax locust")


def test_the_locust_eats_every_field_that_ties_for_largest():
    game = nile(fields=["2 wheat 2 lettuce", "papyrus", "2 flax"], deck="castor locust 3 castor").after(PASS)
    assert (fields_of(game), hand_of(game)) == ([{}, {"papyrus": 1}, {}], cards("2 castor"))


def test_the_locust_is_shown_even_when_there_is_no_field():
    game = nile(deck="locust 4 castor").after(PASS)
    assert told(game) == ["passed", "locust_struck", "drew", "cards_drawn", "turn_began", "flooded"]


def test_the_locust_can_eat_a_field_just_planted():
    assert fields_of(nile("2 flax", deck="locust 4 castor").after(plant("2 flax"))) == [{}, {}, {}]


def test_a_locust_drawn_as_the_flood_strikes_before_the_flood_that_replaces_it():
    game = nile(fields=["3 wheat", "2 flax"], deck="2 castor locust wheat+flax castor").after(PASS)
    assert (game.state.flood, storages_of(game)) == (("wheat", "flax"), [{}, {"flax": 1}, {}])


def test_a_locust_among_a_speculations_cards_strikes_before_the_harvest():
    game = nile("wheat+flax", fields=["", "2 flax"], deck="2 castor flax locust 4 castor")
    game = game.after(speculate("wheat+flax"))
    assert (storages_of(game), hand_of(game)) == ([{}, {}, {}], cards("5 castor"))


def test_a_reshuffle_in_the_middle_of_a_draw_gives_the_rest_from_the_new_deck():
    game = nile(deck="onion", discards="wheat+flax flax papyrus lettuce wheat", reshuffles=2, seats=6).after(PASS)
    deck = game.chance.shuffle("deck:1", cards("papyrus wheat lettuce flax wheat+flax"))
    assert (hand_of(game), game.state.discards, game.state.deck) == (in_order(["onion", deck[0]]), deck[1:2], deck[2:])
    assert game.seen_by(None).reshuffles_left == 1
    assert told(game)[:7] == ["passed", "drew", "cards_drawn", "reshuffled", "deck_stacked", "drew", "cards_drawn"]


def test_each_reshuffle_has_the_next_label_and_takes_in_the_payment():
    game = nile("wheat 3 flax", deck="papyrus", reshuffles=2).after(market("2 flax")).after(offering("papyrus wheat"))
    game = game.after(PASS)
    assert [fact.cards for fact in game.facts if fact.to == ()] == [
        game.chance.shuffle("deck:1", cards("2 flax")),
        game.chance.shuffle("deck:2", cards("papyrus wheat flax")),
    ]


def test_the_flood_card_joins_a_reshuffle_and_its_crops_stay_flooded():
    game = nile(fields=["2 wheat"], deck="2 castor wheat", reshuffles=1).after(PASS)
    assert (game.state.deck, game.state.discards, game.state.flood) == (("wheat",), (), ("wheat",))
    assert (game.waiting, storages_of(game)[0]) == ((1,), {"wheat": 1})


def test_speculation_cards_miss_the_reshuffle_that_their_flood_causes():
    game = nile("wheat+flax", deck="3 castor", reshuffles=1).after(speculate("wheat+flax"))
    assert (game.state.deck, game.state.discards) == (("castor",), ("wheat+flax",))


def test_speculation_cards_join_a_reshuffle_that_their_pay_causes():
    game = nile("wheat+flax", deck="2 castor flax 3 castor", reshuffles=1).after(speculate("wheat+flax"))
    assert in_order(game.state.deck) == ("flax", "wheat+flax")


def test_a_locust_that_empties_the_deck_joins_the_reshuffle_with_what_it_ate():
    game = nile("2 castor", fields=["3 flax"], deck="locust", reshuffles=1).after(market("2 castor"))
    assert in_order(next(fact.cards for fact in game.facts if fact.to == ())) == cards("2 castor 3 flax locust")
    assert len(hand_of(game)) == 1


def test_a_locust_that_is_the_only_discard_comes_back_until_the_reshuffles_run_out():
    game = nile(deck="locust", reshuffles=2).after(PASS)
    assert (told(game).count("locust_struck"), game.waiting) == (3, ())


def test_a_deck_with_no_discards_to_renew_it_is_spent_despite_a_reshuffle_left():
    game = nile(deck="2 castor", reshuffles=1).after(PASS)
    assert (game.waiting, game.state.reshuffles_left) == ((), 1)


@pytest.mark.parametrize("left", [1, 2])
def test_a_deck_spent_by_a_turns_draw_ends_the_game_in_that_turn(left):
    game = nile(fields=["2 castor"], deck=f"{left} castor", discards="flax").after(PASS)
    assert (game.waiting, game.seen_by(None).turn, len(hand_of(game))) == ((), 0, left)
    assert storages_of(game) == [{}, {}, {}]


def test_a_deck_spent_at_the_market_ends_the_game_at_once():
    game = nile("4 flax", deck="wheat").after(market("2 flax"))
    assert (game.waiting, hand_of(game)) == ((), cards("wheat 2 flax"))


def test_an_offerings_flood_that_spends_the_deck_is_harvested():
    game = nile("2 flax", fields=["wheat"], deck="wheat").after(offering("2 flax"))
    assert (game.result.ranks, game.state.turn) == ((1, 2, 2), 0)


@pytest.mark.parametrize("left", [0, 2])
def test_the_last_flood_settles_speculation_with_what_cards_there_are_and_is_harvested(left):
    game = nile("wheat+flax", fields=["", "", "2 flax"], deck=f"2 castor flax {left} wheat")
    game = game.after(speculate("wheat+flax"))
    assert (hand_of(game), game.state.discards) == (cards(f"{left} wheat 2 castor"), ("flax", "wheat+flax"))
    assert (storages_of(game), game.state.turn, game.waiting) == ([{}, {}, {"flax": 1}], 1, ())


def test_a_locust_that_spends_the_deck_in_place_of_a_flood_settles_and_harvests_nothing():
    game = nile("castor+flax", fields=["castor", "2 wheat"], deck="2 flax locust").after(speculate("castor+flax"))
    assert told(game)[-3:] == ["turn_began", "locust_struck", "game_ended"]
    assert (fields_of(game), game.state.speculations[0]) == ([{"castor": 1}, {}, {}], ("castor+flax",))
    assert (game.state.flood, game.state.turn) == (("castor",), 1)


def test_an_offering_that_turns_the_locust_as_the_last_card_does_not_harvest_the_old_flood():
    game = nile("2 flax", fields=["castor 2 wheat"], deck="locust").after(offering("2 flax"))
    assert (storages_of(game), game.waiting) == ([{}, {}, {}], ())


def test_a_locust_drawn_for_a_hand_as_the_last_card_strikes_and_is_not_replaced():
    game = nile(fields=["2 wheat"], deck="flax locust").after(PASS)
    assert (hand_of(game), fields_of(game), game.waiting) == (("flax",), [{}, {}, {}], ())


def ended(*counts):
    crops = ["papyrus", "wheat", "lettuce", "castor", "flax"]
    storages = tuple(cards(" ".join(f"{n} {crop}" for n, crop in zip(row, crops, strict=True))) for row in counts)
    return nile("5 flax", fields=["5 flax"], deck="wheat", seats=len(counts), storages=storages).after(PASS).result


def test_scores_are_storage_counts_from_low_to_high_with_zero_for_a_missing_crop():
    result = ended([3, 9, 2, 5, 0], [1, 1, 2, 1, 1])
    assert (result.reason, result.scores, result.ranks) == ("played_out", ((0, 2, 3, 5, 9), (1, 1, 1, 1, 2)), (2, 1))


@pytest.mark.parametrize("place", range(5))
def test_the_first_count_that_differs_decides(place):
    lower, higher = [1] * (place + 1) + [9] * (4 - place), [1] * place + [2] * (5 - place)
    assert ended(lower, higher).ranks == (2, 1)


def test_equal_lists_share_a_rank_whatever_their_crops():
    assert ended([1, 2, 3, 1, 1], [2, 2, 2, 2, 2], [1, 1, 1, 3, 2], [0, 4, 4, 4, 4]).ranks == (2, 1, 2, 4)
