"""The rules of thumb of Hearts."""

import dataclasses
from random import Random

import pytest
from msgspec.structs import replace

from kifu.testing import Position
from kifu.testing.play import played
from kifu_hearts import GAME as HEARTS
from kifu_hearts.bots import basic
from kifu_hearts.cards import DECK
from kifu_hearts.state import Played, Trick
from tests.games.hearts.positions import at, cards, holding, passing


def gift(hand):
    return basic.choose(passing(hand).observation(0), Random(0)).cards


def card(hand, trick="", *, gone="", taken=(0, 0, 0, 0), **how):
    """Seat 0's card, once the cards of `gone` have been played."""
    state = holding(hand, trick, **how).state
    earlier = tuple(Trick(0, (Played(1, name),)) for name in gone.split())
    return basic.choose(at(replace(state, tricks=earlier + state.tricks, taken=taken)).observation(0), Random(0)).card


def test_it_passes_high_spades_that_have_few_guards():
    assert gift("2C 5C 8C 9C 3D 6D 9D 2H 4H 7H QS KS AS") == cards("QS KS AS")


def test_it_keeps_a_well_guarded_queen_and_passes_bare_high_cards():
    assert gift("2C 4C 5C AD KH AH 2S 3S 5S 7S 9S JS QS") == cards("AD KH AH")


def test_it_keeps_a_high_card_that_has_low_ones_under_it_and_never_gives_up_its_low_spades():
    assert gift("2C 3C 4C 5C 7C AC 9D TD JD 2H 3H TS JS") == cards("9D TD JD")


def test_it_ducks_with_the_highest_card_that_loses():
    assert card("3D 9D KD", "TD 2H") == "9D"


def test_it_uses_the_first_trick_to_be_rid_of_a_high_club():
    assert card("3C AC 4D", "2C 9C", first_trick=True) == "AC"


def test_it_wins_with_its_highest_card_when_it_is_last_and_must_win():
    assert card("9D KD", "2D 3H 4D") == "KD"


def test_it_leaves_others_room_to_overtake_when_the_queen_is_in_the_trick():
    assert card("5D KD", "2D QS") == "5D"


def test_it_sheds_the_queen_at_the_first_chance():
    assert card("AC AH QS AS", "5D") == "QS"
    assert card("2S JS QS", "3S KS") == "QS"


def test_it_does_not_win_a_trick_with_its_own_queen():
    assert card("JS QS", "2S 3S 4S") == "JS"


def test_it_stays_under_the_queen_while_she_may_still_fall():
    assert card("9S AS", "2S") == "9S"
    assert card("9S AS", "2S 3S 4S") == "AS"


def test_it_discards_a_spade_that_could_catch_the_queen_and_otherwise_a_high_heart():
    assert card("3C AH 2S KS", "5D") == "KS"
    assert card("3C AH 2S KS", "5D", gone="QS") == "AH"


def test_it_leads_spades_to_drive_out_the_queen_unless_it_holds_her():
    assert card("3C 4D 5S 9S") == "9S"
    assert card("3C 2S 3S QS") == "3C"


def test_it_does_not_lead_a_suit_that_only_it_has_left():
    assert card("2D 9C", gone=" ".join(DECK[14:26])) == "9C"


@pytest.mark.parametrize(("taken", "choice"), [((0, 0, 0, 18), "AH"), ((0, 0, 0, 7), "AH"), ((0, 1, 0, 17), "3H")])
def test_it_takes_hearts_to_stop_a_moon_and_only_then(taken, choice):
    assert card("3H AH", "KH", taken=taken) == choice


def test_it_keeps_its_stopper_from_the_shooter_and_gives_a_heart_to_anyone_else():
    assert card("3C AH", "AD", taken=(0, 0, 0, 18), gone="QS") == "3C"
    assert card("AC 2H", "5D AD", taken=(0, 0, 18, 0), gone="QS") == "2H"


def test_it_leads_a_winning_heart_to_stop_a_moon():
    assert card("2C AH", taken=(0, 0, 18, 0), gone="QS", broken=True) == "AH"


def test_it_plays_whole_games_from_the_view_alone():
    def without_feed(observation, rng):
        action = basic.choose(dataclasses.replace(observation, feed=None), rng)
        assert action in observation.legal
        return action

    for seed in range(5):
        *_, (end, _, _) = played(Position.dealt(HEARTS, 4, seed), without_feed)
        assert end.result
