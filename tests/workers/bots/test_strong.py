"""Tests that apply to every game's strong bot."""

import pickle
from random import Random

import pytest

from domain.games import GAMES
from tests.support.kits import kit_of
from tests.support.stories import decisions, stories, twins
from workers.bots.process_pool import picklable

FEW = 40
TWINS_AT_A_DECISION = 8

every_strong_table = pytest.mark.parametrize(
    ("game", "seats"),
    [
        pytest.param(game, seats, id=f"{game.id}-{seats}")
        for game in GAMES.values()
        if game.strong_bot
        for seats in game.seat_counts
    ],
)


def twin_decisions(game, seats):
    """Finds (seat, position, twin position) where that seat is to decide. Few twins of the leak test end so."""
    ends = [(seat, story.end(), twin.end()) for seat, story, twin in twins(game, seats)]
    found, rng = [(seat, one, other) for seat, one, other in ends if seat in one.waiting], Random(5)
    wanted = len(found) + TWINS_AT_A_DECISION
    for _ in range(400):
        whole = rng.choice(stories(game, seats))
        length = rng.randrange(len(whole.moves))
        story, (seat, _) = whole.cut(length), whole.moves[length]
        twin = kit_of(game).twin(story, seat, rng)
        if twin and (other := twin.end()) and other.facts != (one := story.end()).facts and len(one.legal(seat)) > 1:
            found.append((seat, one, other))
        if len(found) == wanted:
            return found
    raise AssertionError("the kit finds too few twins")


def sent(observation):
    return pickle.loads(pickle.dumps(picklable(observation)))


@every_strong_table
def test_what_a_seat_cannot_know_does_not_change_its_move(game, seats):
    for seat, one, other in twin_decisions(game, seats):
        action = game.parts.strong_bot(one.observation(seat), Random(0), FEW)
        assert game.parts.strong_bot(other.observation(seat), Random(0), FEW) == action
        assert one.decide(action, seat)
        assert other.decide(action, seat)


@every_strong_table
def test_it_makes_the_same_move_in_stored_form_once_it_and_its_observation_have_been_pickled(game, seats):
    bot = pickle.loads(pickle.dumps(game.parts.strong_bot))
    for position, seat in decisions(game, seats, 12):
        action = bot(sent(position.observation(seat)), Random(1), FEW)
        assert action == action.stored() == game.parts.strong_bot(position.observation(seat), Random(1), FEW)
        assert position.decide(action, seat)


@every_strong_table
@pytest.mark.parametrize("trials", [0, 2, 10])
def test_it_has_a_legal_move_however_few_its_trials(game, seats, trials):
    for position, seat in decisions(game, seats, 12):
        assert position.decide(game.parts.strong_bot(position.observation(seat), Random(2), trials), seat)
