"""The basic bot of Outlaws, and what it remembers."""

from collections import Counter
from random import Random

import pytest

from kifu.testing import Position
from kifu.testing.play import at_random
from kifu_outlaws import GAME as OUTLAWS
from kifu_outlaws.actions import Arrest, Call, Feint, Intercede, Look, Saloon, Shoot, Submit, Swap
from kifu_outlaws.bots.basic import choose
from kifu_outlaws.bots.beliefs import beliefs
from kifu_outlaws.reach import covered, escorted
from tests.games.outlaws.played_games import stories
from tests.games.outlaws.positions import act, knowing, table
from tests.games.strategies import result_of, wins


def choice(game, seed=0):
    return choose(game.observation(game.waiting[0]), Random(seed))


def remembered(game, seat=1, **limits):
    observation = game.observation(1 - seat)
    return beliefs(observation.feed(), seat, observation.state.seats[seat], **limits)


@pytest.mark.parametrize("seat", [0, 1])
def test_it_lines_up_with_the_governor_guarded_and_the_hitman_covered(seat):
    streets = {choose(Position.dealt(OUTLAWS, 2).observation(seat), Random(seed)).street for seed in range(10)}
    assert len(streets) > 5
    assert all(escorted(street, seat) and covered(street, seat, "hitman") for street in streets)


def test_with_a_lead_it_walks_the_governor_to_the_election_and_calls_it():
    game = table("G.......", me={"ballots": 1}, actions_left=1).after(Look(4)).after(Feint((0, 1))).after(Feint((0, 1)))
    assert choice(game) == Swap((0, 4))
    assert choice(game.after(Swap((0, 4)))) == Call(4, "election")


def test_it_takes_a_ballot_that_it_has_seen():
    assert choice(table().after(Look(5))) == Call(5, "ballot")


def test_it_shoots_a_governor_whom_it_has_found_unless_he_is_guarded():
    assert choice(knowing(table("...H....", "...G..S."), 3, 6)) == Shoot()
    assert choice(knowing(table("...H....", "...GS..."), 3, 4)) != Shoot()


def test_it_fetches_the_sheriff_from_the_saloon_to_arrest_a_hitman():
    game = knowing(table("GHIKDPBR", "...H...."), 3)
    assert isinstance(choice(game), Saloon)
    assert choice(game.after(choice(game))) == Arrest(3, "hitman")


def test_it_hides_a_governor_who_was_shown_by_swap_or_by_feint():
    game = knowing(table("...G....", actions_left=1), 3, seat=0)
    choices = [choice(game, seed) for seed in range(10)]
    assert {type(action) for action in choices} == {Swap, Feint}
    assert all(3 in action.columns for action in choices)


@pytest.mark.parametrize(("theirs", "defence"), [("..RB....", Intercede()), ("...B....", Submit())])
def test_it_intercedes_when_it_can(theirs, defence):
    assert choice(table("...S....", theirs).after(Arrest(3, "bandit"))) == defence


def test_it_can_stand_in_at_any_point_of_somebody_elses_game():
    for story in stories()[:8]:
        for position in list(story.positions())[2:-1]:
            assert choice(position) in position.legal()


def test_it_beats_random_play_from_either_seat():
    assert wins(OUTLAWS, choose, at_random, games=20) >= 17


def test_two_of_them_mostly_finish():
    assert Counter(result_of(OUTLAWS, (choose, choose), seed).reason for seed in range(10))["draw"] <= 2


def test_a_possible_swap_splits_the_odds_until_one_of_the_two_is_shown():
    game = knowing(table(theirs="G..H....", turn=1), 0, 3).after(Swap((0, 3)))
    assert remembered(game)["governor"] == pytest.approx([0.5, 0, 0, 0.5, 0, 0, 0, 0])
    assert remembered(game.after(Look(0)))["governor"][3] == 1


def test_beliefs_follow_a_lure_and_a_visit_to_the_saloon():
    game = knowing(table("...D....", "GIKHSDPB", actions_left=1), 3, 4, 5).after(act("lure", column=4))
    assert remembered(game)["hitman"][4] == 1
    odds = remembered(game.after(act("saloon", columns=[4, 5], street=["mayor", "hitman"])))
    assert odds["hitman"][4:6] == odds["mayor"][4:6] == pytest.approx([0.5, 0.5])
    assert "dancer" not in odds


@pytest.mark.parametrize("max_clues", [3, 1000])
def test_beliefs_never_rule_out_the_truth(max_clues):
    for story in stories()[:8]:
        for position in list(story.positions())[2::3]:
            for seat, side in enumerate(position.state.sides):
                odds = remembered(position, seat, max_clues=max_clues)
                assert all(odds[character][column] > 0 for column, character in enumerate(side.street))
