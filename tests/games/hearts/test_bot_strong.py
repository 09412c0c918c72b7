"""The strong bot of Hearts: its sampler, its simulator and its choices."""

from collections import Counter
from functools import cache
from itertools import chain
from random import Random

import pytest
from msgspec.structs import replace

from kifu.testing import Position
from kifu.testing.play import at_random, played
from kifu_hearts import GAME as HEARTS
from kifu_hearts.actions import Play
from kifu_hearts.bots import basic, strong
from kifu_hearts.bots.bits import BIT, NAME, bits, names
from kifu_hearts.bots.determinization import Sampler
from kifu_hearts.bots.observation import hand_of, legal_of, public_state
from kifu_hearts.bots.policies import shoot_moon
from kifu_hearts.bots.simulator import rollout
from kifu_hearts.cards import DECK, in_order
from kifu_hearts.rules import PASS_OFFSET
from kifu_hearts.state import Played, Trick
from tests.games.hearts.positions import WHOLE_SUITS, after, at, cards, opening, passing


@cache
def positions():
    """Cards to be played, from games at random and from the rare hands that hold nothing but points."""
    starts = [Position.dealt(HEARTS, 4, seed, start_score=50) for seed in range(6)]
    starts += [opening("2C", WHOLE_SUITS[2]), opening("2C", WHOLE_SUITS[2].replace("2H", "QS"))]
    games = [[position for position, _, _ in played(start, at_random, seed)] for seed, start in enumerate(starts)]
    return [position for game in games for position in game[:300] if position.state.phase == "playing"]


def draws(position, number):
    sampler, rng = Sampler(position.observation(position.waiting[0])), Random(0)
    return [tuple(map(names, sampler.sample(rng))) for _ in range(number)]


def holders(position, card, number=600):
    return Counter(next(s for s in range(4) if card in deal[s]) for deal in draws(position, number))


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
    met = holders(position, "QS")
    assert met[3] > 6 * max(met[1], met[2])
    assert min(met[1], met[2]) > 0


def real_loss(position, card, shoot):
    (me,), hands_before = position.waiting, len(position.state.history)
    position = position.after(Play(card))
    while len(position.state.history) == hands_before:
        observation, taken = position.observation(position.waiting[0]), position.state.taken
        if shoot and observation.seat == me and taken[me] == sum(taken) and len(observation.legal) > 1:
            public = public_state(observation)
            action = Play(
                NAME[
                    shoot_moon(
                        legal_of(observation),
                        public.unplayed ^ hand_of(observation),
                        public.trick,
                        public.top,
                        public.shown_out,
                    )
                ]
            )
        else:
            action = basic.choose(observation, Random(0))
        position = position.after(action)
    return list(position.state.history[-1])


@pytest.mark.parametrize("may_shoot", [False, True])
def test_the_simulator_scores_a_hand_as_the_real_rules_do_when_the_same_habits_play_it(may_shoot):
    rng, moons = Random(1), 0
    for position in positions()[::4]:
        observation, taken = position.observation(position.waiting[0]), position.state.taken
        card, shoot = rng.choice(observation.legal).card, may_shoot and taken[observation.seat] == sum(taken)
        lost = rollout([bits(hand) for hand in position.state.hands], public_state(observation), BIT[card], shoot=shoot)
        assert lost == real_loss(position, card, shoot)
        moons += sum(lost) == 78
    assert moons > 0


def test_the_simulator_keeps_points_off_the_first_trick():
    position = opening("2C", "2D 3D 4D 5D 6D 7D 8D 9D TD JD QD KD QS", "AC 2S 3S 4S 5S 2H 3H 4H 5H")
    lost = rollout([bits(hand) for hand in position.state.hands], public_state(position.observation(0)), BIT["2C"])
    assert lost == real_loss(position, "2C", shoot=False)
    assert lost[2] < 13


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


@pytest.mark.parametrize(("scores", "card"), [((50, 50, 50, 50), "2H"), ((50, 90, 1, 1), "AH")])
def test_it_takes_points_itself_rather_than_end_a_game_that_it_would_lose(scores, card):
    position = ending("2H AH", "3H 3C", "4D 4C", "5D 5C", taken=(10, 13, 0, 0), scores=scores)
    assert choice(position) == Play(card)
