"""The strong bot of Outlaws."""

from random import Random

import pytest

from kifu.testing import Position, Story
from kifu_outlaws import GAME as OUTLAWS
from kifu_outlaws import kit
from kifu_outlaws.actions import Arrest, Call, Feint, Intercede, Look, Restock, Rob, Shoot, Submit
from kifu_outlaws.bots.strong import choose
from kifu_outlaws.reach import escorted
from tests.games.outlaws.played_games import moves_and_looks, stories, turns
from tests.games.outlaws.positions import knowing, table


def choice(game, samples=30, seed=0):
    return choose(game.observation(game.waiting[0]), Random(seed), trials=10 * samples)


def turn(game):
    """The position after both actions of the bot's turn."""
    game = game.after(choice(game))
    return game if game.result else game.after(choice(game))


def idle(game):
    return game.after(Feint((0, 1))).after(Feint((0, 1)))


@pytest.mark.parametrize("seat", [0, 1])
def test_it_lines_up_with_the_governor_guarded_and_the_hitman_in_the_saloon(seat):
    game = Position.dealt(OUTLAWS, 2)
    layouts = [choose(game.observation(seat), Random(seed), trials=10) for seed in range(20)]
    assert len({layout.street.index("governor") for layout in layouts}) > 3
    for layout in layouts:
        side = game.after(layout, seat).state.sides[seat]
        assert escorted(side.street, seat)
        assert "hitman" in side.saloon


@pytest.mark.parametrize(("theirs", "defence"), [("..RB....", Intercede()), ("...B....", Submit())])
def test_it_intercedes_when_it_can(theirs, defence):
    assert choice(table("...S....", theirs).after(Arrest(3, "bandit"))) == defence


@pytest.mark.parametrize("samples", [0, 2])
def test_it_can_stand_in_at_any_point_of_somebody_elses_game(samples):
    for game in turns()[::7]:
        assert choice(game, samples) in game.legal()


def test_it_makes_the_same_move_in_games_that_differ_only_in_secrets():
    rng, compared = Random(0), 0
    for story in stories():
        for length in (6, 15, 30):
            game = story.cut(length).end()
            twin = game.waiting and kit.twin(story.cut(length), game.waiting[0], rng)
            if twin and (other := twin.end()) and other.state != game.state:
                assert choice(other, 4) == choice(game, 4)
                compared += 1
    assert compared > 10


def test_it_has_a_move_at_the_end_of_the_longest_game():
    game = Story.played(OUTLAWS, 2, 0, moves_and_looks, max_turns=1000).cut(-1).end()
    assert game.state.turn_number == 1000
    assert choose(game.observation(game.state.turn), Random(0), trials=50) in game.legal()


def test_with_a_lead_it_wins_an_election_that_it_has_seen():
    game = idle(table("G.......", me={"ballots": 1}, actions_left=1).after(Look(4)))
    assert turn(game).result.reason == "election"


def test_it_digs_a_buried_election_out_in_front_of_its_governor():
    game = idle(table("....KG..", me={"ballots": 1}).after(Look(4)).after(Restock(4)))
    assert choice(game) == Restock(5)
    assert turn(game).state.winner == 0


def test_behind_and_unarmed_it_buries_an_election_that_lies_open():
    unarmed = {"bullets": 0, "handcuffs": 0}
    game = table("GS.K....", me=unarmed, them={"ballots": 3}, turn=1, actions_left=1).after(Call(4, "ballot"))
    assert turn(game).state.stock[0].kind == "election"


def test_it_shoots_a_governor_whom_it_has_found_unless_he_is_guarded():
    assert turn(knowing(table("...H....", "...G..S."), 3, 6)).result.reason == "assassination"
    assert choice(knowing(table("...H....", "...GS..."), 3, 4)) != Shoot()


def test_it_robs_the_guard_of_his_handcuff_and_then_shoots():
    game = knowing(table("G..HB...", "...GS..."), 3, 4)
    assert choice(game) == Rob("sheriff")
    assert turn(game).state.winner == 0


def test_it_fetches_the_sheriff_from_the_saloon_to_arrest_a_hitman():
    assert turn(knowing(table("GHIKDPBR", "...H...."), 3)).result.reason == "arrest"
