"""Turns, the ways to end, and the stalemate."""

import pytest

from kifu import Result
from kifu.testing.luck import chance_of
from kifu.viewer import SPECTATOR
from kifu_outlaws.facts import Revealed
from tests.games.outlaws.positions import act, characters, table

IDLE = act("feint", columns=[0, 1])
SPENT = {"ballots": 3, "bullets": 0, "handcuffs": 0}
LEFTOVERS = "- - - bogus bogus election bogus bogus"


def progress(game):
    seen = game.seen_by(SPECTATOR)
    return seen.phase, seen.turn, seen.turn_number, seen.actions_left


def fresh_tokens(restart):
    return chance_of(0).shuffle(f"restart:{restart}", ["bogus"] * 2 + ["bullet"] * 3 + ["handcuff"] * 3)


def tied(mine="...H....", theirs="...I....", *, me=None, them=None, line=LEFTOVERS, stock="", **rest):
    return table(mine, theirs, me=SPENT | (me or {}), them=SPENT | (them or {}), line=line, stock=stock, **rest)


def test_a_turn_is_two_actions_which_may_be_the_same():
    assert progress(table().after(IDLE)) == ("acting", 0, 1, 1)
    assert progress(table().after(IDLE).after(IDLE)) == ("acting", 1, 2, 2)


def test_a_defence_is_no_action_of_either_turn():
    game = table("...S....", "...B....", actions_left=1).after(act("arrest", column=3, suspect="bandit"))
    assert progress(game) == ("defending", 0, 1, 1)
    assert progress(game.after(act("submit"))) == ("acting", 1, 2, 2)


def test_taking_the_election_wins_and_the_line_still_slides():
    game = table("....G...", me={"ballots": 2}, them={"ballots": 1}).after(act("call", column=4, token="election"))
    assert (game.result, progress(game)) == (Result("election", (1, 2), (2, 1)), ("over", 0, 1, 2))
    assert game.seen_by(1).tokens == ("ballot", "ballot", "bogus", "bullet", "handcuff", "ballot", "bogus", "ballot")
    assert game.seen_by(1).stock_size == 4


def test_calling_the_election_in_the_wrong_column_wins_nothing():
    assert table("G.......", me={"ballots": 1}).after(act("call", column=0, token="election")).result is None


def test_the_winner_ranks_first_whatever_the_ballots():
    game = table("...H....", "...G....", them={"ballots": 4}).after(act("shoot"))
    assert game.result == Result("assassination", (1, 2), (0, 4))


def test_the_game_is_drawn_once_the_last_turn_has_been_played_out():
    game = table(max_turns=2, me={"ballots": 2}).after(IDLE).after(IDLE).after(IDLE)
    assert game.result is None
    assert (game.after(IDLE).result, progress(game.after(IDLE))) == (Result("draw", (1, 1), (2, 0)), ("over", 1, 2, 1))


def test_the_very_last_action_can_still_win_or_be_defended():
    last = {"max_turns": 2, "turn_number": 2, "actions_left": 1}
    assert table("...H....", "...G....", **last).after(act("shoot")).result.reason == "assassination"
    game = table("...S....", "...B....", **last).after(act("arrest", column=3, suspect="bandit"))
    assert (game.result, game.after(act("submit")).result.reason) == (None, "draw")


def test_at_the_end_everyone_sees_the_streets_and_the_columns_but_not_the_stock():
    game = table("...H....", "...G....").after(act("shoot"))
    seen, streets = game.seen_by(SPECTATOR), tuple(side.street for side in game.state.sides)
    assert tuple(tuple(characters(seat.street)) for seat in seen.seats) == streets
    assert (seen.tokens, seen.secrets) == (game.state.kinds(), None)
    assert game.facts[-1] == Revealed(streets, seen.tokens)


@pytest.mark.parametrize("restarts", [0, 1])
def test_a_stalemate_lays_new_tokens_unseen_and_everything_else_goes_on(restarts):
    before = tied(me={"bullets": 1}, them={"bandit_jailed": True}, stock="bogus", restarts=restarts, actions_left=1)
    game = before.after(act("look", column=5)).after(IDLE).after(IDLE).after(act("shoot"))
    assert game.state.kinds() == fresh_tokens(restarts + 1)
    assert (game.seen_by(0).tokens, game.seen_by(0).stock_size) == (("hidden",) * 8, 0)
    assert (progress(game), game.state.sides[1]) == (("acting", 0, 3, 1), before.state.sides[1])
    assert game.state.restarts == restarts + 1


def test_the_sixth_ballot_can_bring_the_stalemate():
    game = tied(me={"ballots": 2}, line="- - bogus ballot bogus election bogus bogus")
    assert game.after(act("call", column=3, token="ballot")).state.kinds() == fresh_tokens(1)


@pytest.mark.parametrize(
    "still",
    [
        {"me": {"ballots": 4}, "them": {"ballots": 2}},
        {"me": {"ballots": 2}, "them": {"ballots": 2}},
        {"me": {"bullets": 1}},
        {"them": {"handcuffs": 1}},
        {"line": "- - bullet bogus bogus election bogus bogus"},
        {"stock": "bogus handcuff"},
    ],
)
def test_there_is_no_stalemate_without_three_ballots_each_or_while_a_weapon_is_left(still):
    assert tied(**still).after(IDLE).state.line == tied(**still).state.line


def test_the_stalemate_waits_for_the_defence():
    game = tied("...S....", "..RB....", me={"handcuffs": 1}).after(act("arrest", column=3, suspect="bandit"))
    assert game.state.restarts == game.after(act("submit")).state.restarts == 0
    assert game.after(act("intercede")).state.restarts == 1


def test_a_win_comes_before_the_stalemate_and_the_stalemate_before_the_draw():
    assert tied(theirs="...G....", me={"bullets": 1}).after(act("shoot")).state.restarts == 0
    game = tied(me={"bullets": 1}, max_turns=2, turn_number=2, actions_left=1).after(act("shoot"))
    assert game.result.reason == "draw"
    assert game.seen_by(SPECTATOR).tokens == game.facts[-1].tokens == fresh_tokens(1)
