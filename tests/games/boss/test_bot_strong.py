from collections import Counter
from dataclasses import replace
from functools import partial
from random import Random

import pytest
from msgspec import structs

from kifu.testing import Position
from kifu.testing.play import at_random, played
from kifu.viewer import ALL
from kifu_boss import GAME as BOSS
from kifu_boss.actions import Play, Send
from kifu_boss.bots import basic
from kifu_boss.bots.determinization import Sampler
from kifu_boss.bots.evaluation import chances_of_rounds_to_come
from kifu_boss.bots.rollout import Rollout
from kifu_boss.bots.simulator import NOBODY, Determinization, Round
from kifu_boss.bots.strong import choose
from kifu_boss.cards import CHICAGO, CITY, DECK
from kifu_boss.kit import assert_conserved
from tests.games.boss.positions import HOLD, at_lap, at_round, boss, send, turns, with_gang
from tests.games.strategies import mixed, wins

every_table = pytest.mark.parametrize("seats", BOSS.seat_counts)
WORTH = {card: basic.worth_of(card, 2) for card in DECK}


erratic = mixed(basic.choose, basic.choose, at_random)


def steps(seats, games=3):
    whole = (played(Position.dealt(BOSS, seats, seed), erratic, seed) for seed in range(games))
    return [(position, seat, action) for game in whole for position, seat, action in game if action]


def samples(position, seat, count):
    sampler, rng = Sampler(position.observation(seat)), Random(0)
    return [sampler.sample(rng) for _ in range(count)]


def truth(position):
    return Determinization(position.state.hands, position.state.rewards)


def rollout_of(position):
    seen = position.seen_by(ALL)
    return Rollout.of(Round.without_hidden_cards(seen).with_hidden_cards(truth(position)), WORTH, 2)


def choice(game):
    return choose(game.observation(game.waiting[0]), Random(0), trials=200)


@every_table
def test_a_sample_has_every_card_once_and_looks_the_same_from_the_seat(seats):
    for position, seat, _ in steps(seats)[::3]:
        for secrets in samples(position, seat, 3):
            determinization = replace(position, state=structs.replace(position.state, **secrets._asdict()))
            assert_conserved(determinization)
            assert determinization.seen_by(seat) == position.seen_by(seat)
            assert [CITY[card] for card in secrets.rewards] == [CITY[card] for card in position.state.rewards]


def test_the_truth_is_among_the_samples_however_a_rival_bluffs():
    game = turns(boss(rewards="detroit:gun", first=1), send("detroit", 6))
    assert truth(game) in samples(game, 0, 5000)


def test_the_listed_determinizations_are_distinct_and_weighted_as_they_are_sampled():
    game = turns(boss(first=1), send("detroit", 1))
    sampler, sampled = Sampler(game.observation(0)), Counter(samples(game, 0, 10_000))
    weights = {determinization: weight for weight, determinization in sampler.weighted()}
    assert len(weights) == sampler.count > 1
    assert sampled.keys() <= weights.keys()
    for determinization, weight in weights.items():
        assert sampled[determinization] / 10_000 == pytest.approx(weight / sum(weights.values()), abs=0.015)


def test_the_rounds_to_come_are_counted_over_every_order_of_the_police_cards():
    # Of the ten sets that the top three can be, two end the game: both golds or both silvers, with the two-colour card.
    # Four cards fail to end it only when the two-colour card is last.
    assert chances_of_rounds_to_come(boss().seen_by(0)) == pytest.approx({2: 0.2, 3: 0.6, 4: 0.2})


def test_a_city_is_thought_richer_when_a_rival_who_holds_its_cards_goes_there():
    def guns(sending):
        game = turns(boss(first=1), sending)
        return Counter(secrets.rewards[2] for secrets in samples(game, 0, 500))["detroit:gun"]

    assert 0 < 3 * guns(send("detroit", 1)) < guns(HOLD)


@every_table
def test_the_simulator_keeps_step_with_the_rules_and_finds_the_same_winners(seats):
    rollout = None
    for position, seat, action in steps(seats):
        rollout = rollout or rollout_of(position)
        round, fresh = rollout.round, rollout_of(position)
        assert (round, rollout.unplayed, rollout.held) == (fresh.round, fresh.unplayed, fresh.held)
        assert rollout.money_in_hands == fresh.money_in_hands
        assert rollout.unplayed_worth == pytest.approx(fresh.unplayed_worth)
        assert rollout.held_worth == [pytest.approx(worths) for worths in fresh.held_worth]
        assert round.turns[-1] == seat
        if isinstance(action, Send):
            round.send(round.names.index(action.city), action.experts, action.occasionals)
        elif isinstance(action, Play):
            rollout.play(action.card)
        if not round.turns:
            outcomes = {outcome.city: outcome for outcome in position.after(action).state.history[-1]}
            assert [outcomes[name].winner for name in round.names] == [
                None if s == NOBODY else s for s in round.leaders
            ]
            assert outcomes[CHICAGO].reward == round.chicago_amount()
            rollout = None


@every_table
def test_a_rollout_only_does_what_is_allowed(seats):
    for position, _, _ in steps(seats):
        rollout = rollout_of(position)
        if position.state.phase == "playing":
            assert Play(rollout.policy_card()) in position.legal()
        elif sending := rollout.policy_send():
            assert Send(rollout.round.names[sending[0]], *sending[1:]) in position.legal()


def test_finishing_a_copy_leaves_the_original_as_it_was():
    (rollout := rollout_of(boss(3))).copy().finish()
    assert rollout == rollout_of(boss(3))


@every_table
def test_its_choice_is_legal_in_positions_that_others_played_into(seats):
    for position, seat, _ in steps(seats, games=1):
        assert choose(position.observation(seat), Random(0), trials=10) in position.legal(seat)


def test_with_the_last_word_it_takes_a_rich_city_and_keeps_its_occasionals():
    game = with_gang(boss(rewards="boston:4"), 1, occasionals=1)
    sent = choice(turns(at_lap(game, 5), send("boston", 2)))
    assert (sent.city, sent.occasionals) == ("boston", 0)


def test_in_the_last_lap_of_the_game_it_sends_enough_that_nobody_can_outnumber_it():
    game = at_round(boss(later={3: "boston:4 detroit:gun"}, police="gold gold both silver silver"), 3)
    sent = choice(at_lap(with_gang(game, 1, occasionals=1), 5))
    assert (sent.city, sent.experts + sent.occasionals >= 7) == ("boston", True)


def test_it_beats_the_basic_bot_from_either_seat():
    assert wins(BOSS, partial(choose, trials=40), basic.choose, games=10) >= 8
