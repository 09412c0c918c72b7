"""The strong bot of Hearts: the deals that it samples, and its choices."""

from collections import Counter
from functools import cache
from itertools import chain
from random import Random

import numpy as np
import pytest
from msgspec.structs import replace

from kifu.testing import Position
from kifu.testing.play import at_random, played
from kifu_hearts import GAME as HEARTS
from kifu_hearts.actions import Play
from kifu_hearts.bots import basic, strong
from kifu_hearts.bots.batch import SHOOTER
from kifu_hearts.bots.bits import bits, names
from kifu_hearts.bots.determinization import fitting_deals
from kifu_hearts.bots.inference import weighted_deals
from kifu_hearts.cards import DECK, in_order
from kifu_hearts.rules import PASS_OFFSET
from kifu_hearts.state import Played, Trick
from tests.games.hearts.positions import WHOLE_SUITS, after, at, cards, give, opening, passing


@cache
def positions():
    """Cards to be played, from games at random and from the rare hands that hold nothing but points."""
    starts = [Position.dealt(HEARTS, 4, seed, start_score=50) for seed in range(6)]
    starts += [opening("2C", WHOLE_SUITS[2]), opening("2C", WHOLE_SUITS[2].replace("2H", "QS"))]
    games = [[position for position, _, _ in played(start, at_random, seed)] for seed, start in enumerate(starts)]
    return [position for game in games for position in game[:300] if position.state.phase == "playing"]


def draws(position, number):
    deals = fitting_deals(position.observation(position.waiting[0]), number, Random(0))
    return [tuple(map(names, deal)) for deal in deals.tolist()]


def beliefs(position, text):
    """For each seat, how many of these cards it is thought to hold, and the chance that it is a shooter."""
    batch, weights = weighted_deals(position.observation(position.waiting[0]), 3000, Random(0))
    held = np.bitwise_count(batch.hands & bits(text.split()))
    return np.average(held, axis=0, weights=weights), np.average(batch.keenness == SHOOTER, axis=0, weights=weights)


def ending(*hands, taken, scores=(100,) * 4, shown=()):
    """Seat 0 is to lead from the last few cards. Only the trick `shown` has told anything."""
    held = tuple(map(cards, hands))
    placed = {*chain(*held), *(play.card for play in shown)}
    gone = [Trick(0, (Played(0, card),)) for card in DECK if card not in placed]
    state = replace(opening().state, scores=scores, hands=held, leader=0, taken=taken, hearts_broken=True)
    return at(replace(state, tricks=(*gone, Trick(0, shown))))


def choice(position, trials=300):
    return strong.choose(position.observation(position.waiting[0]), Random(0), trials=trials)


def test_every_sampled_deal_could_have_led_to_the_same_view_under_the_real_rules():
    for position in positions()[::5]:
        game, (seat,) = position.state, position.waiting
        plays = [*chain(*(trick.plays for trick in game.tricks)), *game.trick]
        for deal in draws(position, 3):
            hands = [in_order([*deal[s], *(play.card for play in plays if play.seat == s)]) for s in range(4)]
            again = after(opening(*map(" ".join, hands)), " ".join(play.card for play in plays)).state
            assert sorted(chain(*hands)) == sorted(DECK)
            assert (again.tricks, again.trick, again.hands[seat]) == (game.tricks, game.trick, game.hands[seat])
            assert set(game.passed[seat]) <= set(hands[(seat + PASS_OFFSET[game.direction]) % 4])


def test_every_deal_that_fits_is_as_likely_as_any_other():
    no_clubs = (Played(0, "AC"), Played(3, "AD"))
    position = ending("2C 3C", "4C 2D", "5C 3D", "4D 5D", taken=(13, 13, 0, 0), shown=no_clubs)
    met = Counter(draws(position, 36_000))
    assert len(met) == 36
    assert sum((times - 1000) ** 2 / 1000 for times in met.values()) < 66.6, "chi-squared, 35 degrees, p = 0.001"


def test_a_seat_that_let_a_chance_to_shed_the_queen_go_is_seldom_dealt_her():
    position = after(opening("2C AC 3D AS", "3C 2S", "4C 3S", "5C KS"), "2C 3C 4C 5C KS AS 2S 3S")
    held, _ = beliefs(position, "QS")
    assert held[3] > 3 * max(held[1], held[2])
    assert min(held[1], held[2]) > 0


def given_by_seat_3(text):
    """Seat 0 is to lead to the first trick, having been passed these cards."""
    position = passing("2C 5C 9C KC 4D 8D QD 6H 9H JH 3S 7S 9S", "", "", text).after(give("KC QD JH"))
    for passed in (*(" ".join(position.state.hands[seat][:3]) for seat in (1, 2)), text):
        position = position.after(give(passed))
    return position


def test_a_seat_that_passed_low_cards_is_thought_to_hold_high_ones_and_to_want_the_moon():
    aces_and_kings = "AC KD AD KH AH KS AS"
    held, shooters = beliefs(given_by_seat_3("2H 3H 3D"), aces_and_kings)
    usually_held, usual_shooters = beliefs(given_by_seat_3("QH TH JD"), aces_and_kings)
    assert held[3] > usually_held[3] + 0.15
    assert shooters[3] > usual_shooters[3] + 0.03


def test_it_shoots_the_moon_with_a_hand_that_cannot_be_stopped():
    position = opening("QC KC AC AD 9H TH JH QH KH AH QS KS AS", "2C")
    while not position.state.history:
        (seat,) = position.waiting
        position = position.after(
            choice(position) if seat == 0 else basic.choose(position.observation(seat), Random(0))
        )
    assert position.state.history == ((0, 26, 26, 26),)


def test_it_passes_three_bare_high_spades():
    assert choice(passing("2C 5C 8C 9C 3D 6D 9D 2H 4H 7H QS KS AS")).cards == cards("QS KS AS")


def long_suits(plays):
    """Seat 1 runs its clubs, and takes every point of the first ten tricks. Then come `plays`."""
    position = opening(
        "2C 2H AH 2S 3S 4S 5S 6S 7S 8S 9S TS AS",
        WHOLE_SUITS[0].replace("2C", "JS"),
        WHOLE_SUITS[1].replace("2D", "4H"),
    )
    tricks = zip(
        cards("4C 5C 6C 7C 8C 9C TC JC QC"),
        cards("4D 5D 6D 7D 8D 9D TD JD 4H"),
        cards("6H 7H 8H 9H TH JH QH KH QS"),
        cards("2S 3S 4S 5S 6S 7S 8S 9S TS"),
        strict=True,
    )
    return after(position, " ".join(["2C 3C 3D KS", *chain(*tricks), plays]))


def test_it_keeps_the_one_card_that_can_stop_a_moon():
    assert choice(long_suits("KC QD 2D")).card != "AS"


@pytest.mark.parametrize(("scores", "card"), [((50, 50, 50, 50), "2H"), ((50, 90, 1, 1), "AH")])
def test_it_takes_points_itself_rather_than_end_a_game_that_it_would_lose(scores, card):
    position = long_suits("JS QD 5H AS")
    assert choice(at(replace(position.state, scores=scores))) == Play(card)
