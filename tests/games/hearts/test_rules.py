"""The rule book of Hearts, a sentence at a time."""

from itertools import permutations

import pytest
from msgspec.structs import replace

from kifu import Chance, Result
from kifu.testing import Position
from kifu_hearts import GAME as HEARTS
from kifu_hearts.cards import DECK
from kifu_hearts.facts import Dealt
from tests.games.hearts.positions import (
    WHOLE_SUITS,
    after,
    at,
    cards,
    give,
    holding,
    last_trick,
    opening,
    passing,
    play,
    playable,
)

GIFTS = ["2C 3C 4C", "2D 3D 4D", "2H 3H 4H", "2S 3S 4S"]


def all_passed(position, order=range(4)):
    for seat in order:
        position = position.after(give(GIFTS[seat]), seat)
    return position


def test_the_first_deal_is_the_published_shuffle_in_blocks_of_thirteen():
    chance = Chance.from_seeds(bytes(range(32)), ["", "seven", "ナイル", ""])
    options = HEARTS.read_options({}, 4)
    assert HEARTS.after(HEARTS.initial(4, options), HEARTS.start(4, options, chance)).hands == (
        cards("KH 7D 8D JH AS 6H AC 4D 7S 6S KD QC 4S"),
        cards("3C 9S TD 7H 3D JC 2H 5S 4H 2S 2C 3S 3H"),
        cards("KC 9D QH 8C 8H JD JS 5C 4C TC 6C 6D QS"),
        cards("7C 2D AH AD 8S QD 9H KS TH TS 9C 5D 5H"),
    )


def test_a_later_hand_is_dealt_from_the_shuffle_of_its_number():
    game = last_trick("2C 3C 4C 5C", taken=(13, 13, 0, 0), number=6)
    assert game.state.hand_number == 7
    assert set(game.state.hands[2]) == set(game.chance.shuffle("hand:7", DECK)[26:39])


def test_the_passing_goes_left_across_right_and_nowhere_and_then_again():
    later = [last_trick("2C 3C 4C 5C", (13, 13, 0, 0), number=number) for number in range(1, 8)]
    directions = [game.state.direction for game in [Position.dealt(HEARTS, 4), *later]]
    assert directions == ["left", "across", "right", "none"] * 2


@pytest.mark.parametrize(("number", "along"), [(1, 1), (2, 2), (3, 3)])
def test_passed_cards_reach_the_seat_in_the_direction_of_the_hand(number, along):
    game = all_passed(passing(*WHOLE_SUITS, number=number)).state
    for giver, gift in enumerate(GIFTS):
        taker = (giver + along) % 4
        assert game.received[taker] == cards(gift)
        assert game.hands[taker] == cards(f"{WHOLE_SUITS[taker].removeprefix(GIFTS[taker])} {gift}")


def test_the_fourth_hand_starts_at_once_with_the_holder_of_the_two_of_clubs():
    game = last_trick("2C 3C 4C 5C", (13, 13, 0, 0), number=3)
    (leader,) = game.waiting
    assert game.state.phase == "playing"
    assert "2C" in game.state.hands[leader]


def test_all_four_seats_pass_at_the_same_time_in_any_order():
    game = passing(*WHOLE_SUITS)
    assert game.waiting == (0, 1, 2, 3)
    assert game.after(give(GIFTS[2]), 2).waiting == (0, 1, 3)
    assert len({all_passed(game, order).state for order in permutations(range(4))}) == 1


def test_any_three_cards_may_be_passed():
    assert len(passing().legal(0)) == 286


def test_passed_cards_leave_at_once_and_arrive_only_when_all_four_have_passed():
    game = all_passed(passing(*WHOLE_SUITS), order=[0, 1, 2])
    assert [len(hand) for hand in game.state.hands] == [10, 10, 10, 13]
    assert game.refusal(give("2H 3H 4H"), 3) == "card_not_held"
    assert [len(hand) for hand in all_passed(game, order=[3]).state.hands] == [13] * 4


@pytest.mark.parametrize("gift", ["2C 3C 2D", "2C 2C 3C", "2C 2c 2C", "TC 10C 3C"])
def test_a_pass_needs_three_different_cards_from_the_hand(gift):
    assert passing(*WHOLE_SUITS).refusal(give(gift), 0) == "card_not_held"


def test_an_action_of_the_other_phase_is_refused_before_its_cards_are_looked_at():
    assert passing(*WHOLE_SUITS).refusal(play("AS"), 0) == "wrong_phase"
    assert opening(*WHOLE_SUITS).refusal(give("AS AS AS")) == "wrong_phase"


def test_whoever_holds_the_two_of_clubs_after_the_passing_leads_it():
    game = all_passed(passing(*WHOLE_SUITS))
    assert (game.waiting, playable(game)) == ((1,), "2C")
    assert game.refusal(play("3C")) == "must_lead_two_of_clubs"


def test_a_heart_as_the_opening_lead_is_refused_for_not_being_the_two_of_clubs():
    assert opening("2C AH").refusal(play("AH")) == "must_lead_two_of_clubs"


def test_a_card_that_is_not_held_is_refused_before_any_other_rule():
    assert opening(*WHOLE_SUITS).refusal(play("AH")) == "card_not_held"
    assert holding("3D 4S", trick="2D").refusal(play("AH")) == "card_not_held"


def test_play_goes_to_the_next_seat_up_and_wraps_round():
    game = opening("4C", "5C", "2C", "3C")
    assert [after(game, plays).waiting for plays in ("", "2C", "2C 3C", "2C 3C 4C")] == [(2,), (3,), (0,), (1,)]


def test_a_seat_follows_suit_if_it_can():
    game = holding("3C 3D KD AH", trick="9D 5C")
    assert playable(game) == "3D KD"
    assert game.refusal(play("3C")) == "must_follow_suit"


def test_a_seat_that_cannot_follow_plays_any_card():
    assert playable(holding("3C AH QS", trick="9D")) == "3C AH QS"


@pytest.mark.parametrize(("plays", "winner"), [("2C 9C TC 3C", 2), ("2C AC KC QC", 1), ("2C JC 9C QC", 3)])
def test_the_highest_card_of_the_suit_led_takes_the_trick_and_leads_the_next(plays, winner):
    game = after(opening(*plays.split()), plays)
    assert (game.state.tricks[0].winner, game.waiting) == (winner, (winner,))


def test_a_card_of_another_suit_never_takes_the_trick():
    assert after(opening(*WHOLE_SUITS), "2C AD AH AS").waiting == (0,)


@pytest.mark.parametrize("card", ["2H", "QS"])
def test_no_heart_and_no_queen_of_spades_goes_on_the_first_trick(card):
    game = holding("3D 2H QS KS", trick="2C", first_trick=True)
    assert playable(game) == "3D KS"
    assert game.refusal(play(card)) == "no_points_on_first_trick"


def test_failing_to_follow_comes_before_points_on_the_first_trick():
    assert holding("3C QS", trick="2C", first_trick=True).refusal(play("QS")) == "must_follow_suit"


@pytest.mark.parametrize("hand", [WHOLE_SUITS[2], WHOLE_SUITS[2].replace("AH", "QS")])
def test_a_seat_with_nothing_but_points_may_play_any_of_them_to_the_first_trick(hand):
    assert playable(after(opening("2C", hand), "2C")) == hand


def test_a_heart_forced_onto_the_first_trick_breaks_hearts():
    game = after(opening("2C", WHOLE_SUITS[2], "AC", "3C"), "2C 5H AC 3C")
    assert (game.state.hearts_broken, game.state.taken) == (True, (0, 0, 1, 0))


def test_no_heart_is_led_until_one_has_been_played():
    assert playable(holding("3D KH QS")) == "3D QS"
    assert holding("3D KH").refusal(play("KH")) == "hearts_not_broken"
    assert playable(holding("3D KH", broken=True)) == "3D KH"


@pytest.mark.parametrize(("discard", "leads"), [("2H", "KH 9S"), ("QS", "9S")])
def test_a_discarded_heart_breaks_hearts_and_the_queen_of_spades_does_not(discard, leads):
    game = holding("AD KH 9S").told([Dealt(1, (discard,)), Dealt(2, ("2D",)), Dealt(3, ("3D",))])
    assert playable(after(game, f"AD {discard} 2D 3D")) == leads


def test_a_seat_with_only_hearts_may_lead_one_and_that_breaks_them():
    assert playable(holding("2H KH")) == "2H KH"
    assert after(holding("2H KH"), "KH").state.hearts_broken


def test_a_seat_with_only_hearts_and_the_queen_of_spades_must_lead_the_queen():
    assert playable(holding("2H KH QS")) == "QS"
    assert holding("2H KH QS").refusal(play("2H")) == "hearts_not_broken"


def test_a_new_hand_starts_with_hearts_unbroken_and_nothing_taken():
    game = last_trick("2H 3H 4H 5H", taken=(9, 13, 0, 0)).state
    assert (game.hearts_broken, game.taken, game.tricks, game.trick) == (False, (0, 0, 0, 0), (), ())


def test_each_heart_costs_one_and_the_queen_of_spades_thirteen():
    game = last_trick("2S QS AH 2H", taken=(4, 0, 7, 0)).state
    assert (game.scores, game.history) == ((96, 85, 93, 100), ((4, 15, 7, 0),))


@pytest.mark.parametrize(("plays", "before"), [("2S AS QS 2H", 12), ("AC 2C 3C 4C", 26)])
def test_a_seat_that_took_all_fourteen_loses_nothing_and_the_others_26(plays, before):
    game = last_trick(plays, taken=(0, before, 0, 0)).state
    assert (game.scores, game.history) == ((74, 100, 74, 74), ((26, 0, 26, 26),))


@pytest.mark.parametrize(("plays", "before", "lost"), [("AC 2C 3C 2H", 25, 1), ("AC 2C 3C QS", 13, 13)])
def test_thirteen_of_the_fourteen_are_no_moon(plays, before, lost):
    assert last_trick(plays, taken=(0, before, 0, 0)).state.history == ((lost, before, 0, 0),)


def test_the_game_goes_on_while_every_score_is_above_zero():
    assert last_trick("2C 3C 4C 5C", taken=(13, 13, 0, 0), scores=(14, 14, 1, 1)).result is None


@pytest.mark.parametrize(("score", "left"), [(13, 0), (5, -8)])
def test_the_game_ends_when_a_score_reaches_zero_or_less_and_the_highest_wins(score, left):
    game = last_trick("2C 3C 4C 5C", taken=(13, 10, 3, 0), scores=(score, 50, 60, 20))
    assert (game.waiting, game.result) == ((), Result("played_out", (4, 2, 1, 3), (left, 40, 57, 20)))


def test_the_game_does_not_end_in_the_middle_of_a_hand():
    game = at(replace(opening("2C", WHOLE_SUITS[2], "AC", "3C").state, scores=(1, 1, 1, 1)))
    assert after(game, "2C 5H AC 3C").waiting == (2,)


@pytest.mark.parametrize(("scores", "ranks"), [((13, 50, 37, 20), (4, 1, 1, 3)), ((13, 13, 9, 9), (3, 3, 1, 1))])
def test_equal_scores_share_a_rank(scores, ranks):
    assert last_trick("2C 3C 4C 5C", taken=(13, 13, 0, 0), scores=scores).result.ranks == ranks


def test_a_moon_can_end_the_game_for_the_others():
    result = last_trick("AC 2C 3C 4C", taken=(26, 0, 0, 0), scores=(1, 26, 26, 30)).result
    assert (result.scores, result.ranks) == ((1, 0, 0, 4), (2, 3, 3, 1))
