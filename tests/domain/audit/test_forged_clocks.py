"""Forgeries of who moved and when, by an operator who rebuilds the chain and the seal."""

import pytest

from domain.canonical import DAY, SECOND, stamp
from domain.games import GAMES
from domain.table.entries import Extended, Finished, Forfeited, Moved
from domain.table.outcome import outcome
from tests.domain.audit.forger import changed, ending_with, faults, first, later, store_unchecked
from tests.domain.audit.games import BANK, STRICT, SeededTables, eventful_record, play, quiet_record, started
from tests.support.kits import every_game

HEARTS = GAMES["hearts"]
ALONE = ["ann", "bot", "bot", "bot"]


def force_move(driver, seat, by):
    table, action = driver.table, driver.choose(driver.table, seat)
    facts = tuple(table.game.decide(table.state, seat, action, table.chance))
    return store_unchecked(driver, Moved, seat, table.decision_of(seat).id, action, by, facts)


def force_forfeit(driver, *seats):
    n = store_unchecked(driver, Forfeited, seats)
    if result := outcome(driver.table):
        store_unchecked(driver, Finished, result)
    return n


def wait_for_the_deadline(driver, seat, less=0):
    driver.app.clock.moment = driver.table.decision_of(seat).deadline - less


def at_the_end(driver):
    return faults(play(driver).record())


@every_game
def test_a_timeout_a_millisecond_early_is_caught(game):
    driver = play(started(game), 6)
    wait_for_the_deadline(driver, driver.turn, less=1)
    n = force_move(driver, driver.turn, "timeout")
    assert at_the_end(driver) == {"clocks": n}


def test_a_timeout_that_ignores_time_given_back_is_caught():
    driver = started(HEARTS, seats=ALONE)
    driver.app.down_for(600)
    driver.tables.extend(driver.id)
    n = force_move(driver, 0, "timeout")
    assert at_the_end(driver) == {"clocks": n}


@pytest.mark.parametrize(("seconds", "caught"), [(79.999, True), (80, False)])
def test_a_timeout_is_checked_against_what_is_left_in_the_bank(seconds, caught):
    driver = started(HEARTS, BANK, seats=ALONE)
    driver.app.clock.advance(30)
    driver.move(0)
    driver.play_until(lambda table: table.decision_of(0))
    driver.app.clock.advance(seconds)
    n = force_move(driver, 0, "timeout")
    assert (at_the_end(driver) == {"clocks": n}) == caught


@every_game
@pytest.mark.parametrize("by", ["stand_in", "bot", "timeout"])
def test_a_bot_moving_for_a_present_player_is_caught(game, by):
    assert faults(changed(quiet_record(game), 15, by=by)) == {"clocks": 15}


@pytest.mark.parametrize("by", ["player", "stand_in", "timeout"])
def test_only_a_bot_moves_for_a_bots_seat(by):
    driver = started(HEARTS, seats=ALONE)
    driver.app.clock.advance(600)
    n = force_move(driver, 1, by)
    assert at_the_end(driver) == {"clocks": n}


@pytest.mark.parametrize("by", ["player", "bot", "timeout"])
def test_only_a_stand_in_moves_for_a_player_who_has_left(by):
    driver = started(HEARTS)
    driver.resign(1)
    n = force_move(driver, 1, by)
    assert at_the_end(driver) == {"clocks": n}


def test_a_stand_in_that_goes_on_after_another_seat_has_moved_is_caught():
    driver = started(HEARTS, seats=ALONE)
    driver.time_out(0)
    driver.play_until(lambda table: table.decision_of(0))
    n = force_move(driver, 0, "stand_in")
    assert at_the_end(driver) == {"clocks": n}


@pytest.mark.parametrize(("by", "seconds"), [("timeout", 60), ("player", 0), ("stand_in", 1)])
def test_a_stand_in_that_does_not_go_on_at_once_is_caught(by, seconds):
    driver = started(GAMES["boss"])
    seat = driver.turn
    wait_for_the_deadline(driver, seat)
    force_move(driver, seat, "timeout")
    driver.app.clock.advance(seconds)
    n = force_move(driver, seat, by)
    assert at_the_end(driver) == {"clocks": n}


@every_game
def test_a_forfeit_at_the_first_timeout_where_three_are_allowed_is_caught(game):
    driver = play(started(game), 6)
    wait_for_the_deadline(driver, driver.turn)
    n = force_forfeit(driver, driver.turn)
    assert at_the_end(driver) == {"clocks": n}


@every_game
def test_a_forfeit_before_the_deadline_is_caught(game):
    driver = play(started(game, STRICT), 6)
    wait_for_the_deadline(driver, driver.turn, less=1)
    n = force_forfeit(driver, driver.turn)
    assert at_the_end(driver) == {"clocks": n}


@pytest.mark.parametrize("seats", [(1, 2), (0, 1, 2, 3), (3, 2, 1), (), (7,)])
def test_a_forfeit_that_spares_a_seat_or_takes_another_along_is_caught(seats):
    driver = play(started(HEARTS, STRICT), 1)
    wait_for_the_deadline(driver, 1)
    n = force_forfeit(driver, *seats)
    assert at_the_end(driver) == {"clocks": n}


def test_a_timeout_where_a_forfeit_was_due_is_caught():
    driver = started(HEARTS, STRICT, seats=ALONE)
    wait_for_the_deadline(driver, 0)
    n = force_move(driver, 0, "timeout")
    assert at_the_end(driver) == {"clocks": n}


def test_timing_out_one_seat_and_sparing_another_with_the_same_deadline_is_caught():
    driver = started(HEARTS)
    wait_for_the_deadline(driver, 0)
    n = force_move(driver, 0, "timeout")
    assert at_the_end(driver) == {"clocks": n + 1}


def test_timing_out_a_later_deadline_before_an_earlier_one_is_caught():
    driver = started(HEARTS, BANK)
    driver.play_until(lambda table: len(table.state.tricks) == 12 and table.decision_of(3))
    driver.app.clock.advance(50)
    driver.play_until(lambda table: table.state.phase == "passing")
    assert driver.table.decision_of(3).deadline < driver.table.decision_of(0).deadline
    wait_for_the_deadline(driver, 0)
    n = force_move(driver, 0, "timeout")
    assert at_the_end(driver) == {"clocks": n}


@pytest.mark.parametrize(
    "forge",
    [
        lambda entry: {"from": entry["to"], "to": entry["from"]},
        lambda entry: {"to": later(entry["at"], 0.001)},
        lambda entry: {"to": "9999-12-31T23:59:59.999Z"},
        lambda entry: {"from": "yesterday"},
    ],
    ids=["backwards", "ahead of its entry", "for ever", "no time"],
)
def test_an_outage_that_cannot_have_happened_is_caught(forge):
    record = eventful_record(HEARTS)
    extended = first(record, type="extended")
    assert faults(changed(record, extended["n"], **forge(extended))) == {"clocks": extended["n"]}


def test_an_outage_given_back_twice_is_caught():
    driver = started(HEARTS)
    went_down = driver.app.clock()
    driver.app.down_for(600)
    driver.tables.extend(driver.id)
    n = store_unchecked(driver, Extended, stamp(went_down), stamp(driver.app.clock()))
    assert at_the_end(driver) == {"clocks": n}


@pytest.mark.parametrize(
    "clock",
    [{"per_move": 0}, {"per_move": 30 * 86400 + 1}, {}, {"per_move": 5, "bank": 5}, {"bank": 5, "increment": -1}],
)
def test_a_clock_that_no_table_can_have_is_caught(clock):
    assert faults(changed(quiet_record(HEARTS), 1, clock=clock | {"on_timeout": "stand_in"})) == {"clocks": 1}


def test_an_expiry_before_fourteen_days_is_caught():
    app = SeededTables()
    driver = app.open(["open"] * 4)
    app.tables.cancel(driver.id, "host")
    record = driver.record()
    expiry = {"type": "cancelled", "reason": "expired", "at": later(record["entries"][0]["at"], 14 * DAY / SECOND - 1)}
    assert faults(ending_with(record, 1, expiry)) == {"clocks": 2}
