from random import Random

import pytest

from domain.refusals import Conflict
from domain.table import play
from domain.table.clocks import Clock
from domain.table.draft import Draft
from domain.table.entries import Finished, Moved
from kifu import Result
from tests.support.in_memory import InMemoryTables
from tests.support.kits import every_table, kit_of

PEOPLE = ["ann", "bo", "cy", "di", "ed", "flo"]


def test_a_bot_plays_on_for_a_seat_that_resigned_which_ranks_below_all_who_stayed():
    driver = InMemoryTables().start(PEOPLE[:4], start_score=1)
    driver.resign(3)
    driver.resign(0)
    result = driver.play_out()
    stayed = [1 + (result.scores[other] > result.scores[seat]) for seat, other in [(1, 2), (2, 1)]]
    assert (result.reason, result.ranks) == ("played_out", (3, *stayed, 4))
    assert {e.by for e in driver.entries if isinstance(e, Moved) and e.seat in (0, 3)} == {"stand_in"}


def test_the_game_ends_when_one_seat_is_left():
    driver = InMemoryTables().start(PEOPLE[:4])
    for seat in (2, 0, 3):
        driver.resign(seat)
    assert driver.table.result == Result("resigned", (3, 1, 4, 2), None)


def test_the_game_ends_when_only_bots_are_left():
    assert InMemoryTables().start(["bot", "ann", "bot", "bot"]).resign(1).result == Result(
        "resigned", (1, 4, 1, 1), None
    )


def test_a_table_opened_with_only_bots_plays_out():
    assert InMemoryTables().start(["bot"] * 4, start_score=1).play_out().reason == "played_out"


def test_resigning_again_stores_nothing_even_after_the_end():
    driver = InMemoryTables().start(["bot", "ann", "bot", "bot"])
    assert driver.resign(1) == driver.resign(1)


def test_a_seat_that_resigned_cannot_move():
    driver = InMemoryTables().start(PEOPLE[:4])
    table = driver.resign(0)
    with pytest.raises(Conflict, match="You resigned"):
        driver.tables.move(table.id, "ann", table.decisions[0].id, {"type": "pass", "cards": table.state.hands[0][:3]})


@every_table
@pytest.mark.parametrize("on_timeout", ["stand_in", "forfeit"])
def test_every_table_ends_with_no_help_from_anyone(game, seats, on_timeout):
    driver = InMemoryTables().start(PEOPLE[:seats], game.id, Clock(on_timeout, per_move=5), **kit_of(game).OPTIONS)
    while not driver.table.over:
        (driver.time_out if driver.table.decisions[0].deadline else driver.move)()
    assert isinstance(driver.entries[-1], Finished)


@every_table
def test_a_timeout_or_a_resignation_at_any_decision_lets_the_table_go_on_or_end(game, seats):
    driver, rng = (
        InMemoryTables().start(PEOPLE[:seats], game.id, Clock("stand_in", per_move=5), **kit_of(game).OPTIONS),
        Random(0),
    )
    while not (table := driver.table).over:
        decision = rng.choice(table.decisions)
        timed_out, resigned = Draft(table, decision.deadline), Draft(table, table.at)
        play.time_out(timed_out, decision.seat, decision.id, decision.deadline, stand_in(driver, timed_out))
        play.resign(resigned, decision.seat)
        assert decision not in timed_out.table.decisions
        for after in (timed_out.table, resigned.table):
            assert (after.status == "finished") == (after.result is not None) == (not after.decisions)
        assert resigned.table.over == (seats == 2)
        assert resigned.table.over or resigned.table.decision_of(decision.seat).deadline is None
        driver.move(decision.seat)


def stand_in(driver, draft):
    return lambda seat: driver.stand_in(draft.table, seat, None)
