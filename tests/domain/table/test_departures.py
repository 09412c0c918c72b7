from random import Random

import pytest

from domain.refusals import Conflict
from domain.table import play
from domain.table.clocks import Clock
from domain.table.draft import Draft
from domain.table.entries import Finished, Moved
from kifu import Result
from tests.support.club import Club
from tests.support.kits import every_table, kit_of

PEOPLE = ["ann", "bo", "cy", "di", "ed", "flo"]


def test_a_bot_plays_on_for_a_seat_that_resigned_which_ranks_below_all_who_stayed():
    sitting = Club().start(PEOPLE[:4], start_score=1)
    sitting.resign(3)
    sitting.resign(0)
    result = sitting.play_out()
    stayed = [1 + (result.scores[other] > result.scores[seat]) for seat, other in [(1, 2), (2, 1)]]
    assert (result.reason, result.ranks) == ("played_out", (3, *stayed, 4))
    assert {e.by for e in sitting.entries if isinstance(e, Moved) and e.seat in (0, 3)} == {"stand_in"}


def test_the_game_ends_when_one_seat_is_left():
    sitting = Club().start(PEOPLE[:4])
    for seat in (2, 0, 3):
        sitting.resign(seat)
    assert sitting.table.result == Result("resigned", (3, 1, 4, 2), None)


def test_the_game_ends_when_only_bots_are_left():
    assert Club().start(["bot", "ann", "bot", "bot"]).resign(1).result == Result("resigned", (1, 4, 1, 1), None)


def test_a_table_opened_with_only_bots_plays_out():
    assert Club().start(["bot"] * 4, start_score=1).play_out().reason == "played_out"


def test_resigning_again_stores_nothing_even_after_the_end():
    sitting = Club().start(["bot", "ann", "bot", "bot"])
    assert sitting.resign(1) == sitting.resign(1)


def test_a_seat_that_resigned_cannot_move():
    sitting = Club().start(PEOPLE[:4])
    table = sitting.resign(0)
    with pytest.raises(Conflict, match="You resigned"):
        sitting.tables.move(table.id, "ann", table.decisions[0].id, {"type": "pass", "cards": table.state.hands[0][:3]})


@every_table
@pytest.mark.parametrize("on_timeout", ["stand_in", "forfeit"])
def test_every_table_ends_with_no_help_from_anyone(game, seats, on_timeout):
    sitting = Club().start(PEOPLE[:seats], game.id, Clock(on_timeout, per_move=5), **kit_of(game).OPTIONS)
    while not sitting.table.over:
        (sitting.time_out if sitting.table.decisions[0].deadline else sitting.move)()
    assert isinstance(sitting.entries[-1], Finished)


@every_table
def test_a_timeout_or_a_resignation_at_any_decision_lets_the_table_go_on_or_end(game, seats):
    sitting, dice = (
        Club().start(PEOPLE[:seats], game.id, Clock("stand_in", per_move=5), **kit_of(game).OPTIONS),
        Random(0),
    )
    while not (table := sitting.table).over:
        decision = dice.choice(table.decisions)
        timed_out, resigned = Draft(table, decision.deadline), Draft(table, table.at)
        play.time_out(timed_out, decision.seat, decision.id, decision.deadline, stand_in(sitting, timed_out))
        play.resign(resigned, decision.seat)
        assert decision not in timed_out.table.decisions
        for after in (timed_out.table, resigned.table):
            assert (after.status == "finished") == (after.result is not None) == (not after.decisions)
        assert resigned.table.over == (seats == 2)
        assert resigned.table.over or resigned.table.decision_of(decision.seat).deadline is None
        sitting.move(decision.seat)


def stand_in(sitting, draft):
    return lambda seat: sitting.choose(draft.table, seat)
