import pytest

from domain.canonical import SECOND, millis, stamp
from domain.refusals import Conflict
from domain.table.clocks import Clock, Uptime
from domain.table.entries import Extended, Forfeited, Moved
from tests.support.in_memory import InMemoryTables

PEOPLE = ["ann", "bo", "cy", "di"]
MINUTE = Clock("stand_in", per_move=60)
STRICT = Clock("forfeit", per_move=60)
BANK = Clock("stand_in", bank=100, increment=10)


@pytest.fixture
def app():
    return InMemoryTables()


def seconds_left(driver, seat):
    return (driver.table.decision_of(seat).deadline - driver.app.clock()) / SECOND


def to_the_turn_of(driver, seat):
    driver.play_until(lambda table: table.decision_of(seat))


def test_a_bots_seat_has_no_deadline(app):
    table = app.start(["ann", "bot", "bot", "bot"], clock=MINUTE).table
    assert [decision.deadline for decision in table.decisions] == [table.at + 60 * SECOND, None, None, None]


def test_a_timeout_is_never_recorded_before_its_deadline(app):
    driver = app.start(["ann", "bot", "bot", "bot"], clock=MINUTE)
    app.clock.advance(59.999)
    assert driver.enforce(0).n == 3
    app.clock.advance(0.001)
    driver.enforce(0)
    assert (driver.entries[-1].by, driver.entries[-1].decision) == ("timeout", 3)


def test_a_late_move_counts_if_it_is_stored_before_the_timeout(app):
    driver = app.start(["ann", "bot", "bot", "bot"], clock=STRICT)
    app.clock.advance(600)
    driver.move(0)
    app.tables.time_out(driver.id, 0, 3, driver.stand_in)
    assert driver.entries[-1].by == "player"


def test_a_timer_set_for_one_decision_does_not_fire_on_the_next(app):
    driver = app.start(PEOPLE, clock=STRICT)
    first = driver.table.decision_of(0).id
    driver.move(0)
    to_the_turn_of(driver, 0)
    app.clock.advance(600)
    before = driver.table
    assert app.tables.time_out(driver.id, 0, first, driver.stand_in) == before


def test_a_move_after_the_stand_ins_is_refused_even_if_it_is_the_same(app):
    driver = app.start(["ann", "bot", "bot", "bot"], clock=MINUTE)
    driver.time_out(0)
    timeout = driver.entries[-1]
    with pytest.raises(Conflict) as refused:
        app.tables.move(driver.id, "ann", 3, {"type": "pass", "cards": list(timeout.action.cards)})
    assert (refused.value.code, refused.value.particulars) == ("decision_closed", {"n": timeout.n, "by": "timeout"})


def test_the_stand_in_goes_on_in_the_same_write_while_the_table_waits_for_that_seat_alone(app):
    driver = app.start(PEOPLE, clock=MINUTE)

    def must_take_the_trick(table):
        if len(table.state.trick) != 3 or len(table.state.tricks) == 12:
            return False
        seat = table.decisions[0].seat
        outcomes = [table.game.decide(table.state, seat, a, table.chance) for a in table.game.legal(table.state, seat)]
        return all(facts[-1].seat == seat for facts in outcomes)

    driver.play_until(must_take_the_trick)
    seat, writes = driver.turn, []
    app.tables.listeners.append(lambda table, entries: writes.append([(e.seat, e.by) for e in entries]))
    assert driver.time_out().seats[seat].timeouts == 1
    assert writes == [[(seat, "timeout"), (seat, "stand_in")]]


@pytest.mark.parametrize(("turns", "forfeited"), [("ttt", True), ("ttmtt", False), ("ttmttt", True)])
def test_the_third_timeout_with_no_move_between_forfeits(app, turns, forfeited):
    driver = app.start(["ann", "bot", "bot", "bot"], clock=MINUTE)
    for turn in turns:
        to_the_turn_of(driver, 0)
        (driver.time_out if turn == "t" else driver.move)(0)
    assert isinstance(driver.entries[-2], Forfeited) == forfeited
    assert driver.table.over == forfeited


def test_seats_with_the_same_deadline_forfeit_together_and_share_a_rank(app):
    driver = app.start(PEOPLE, clock=STRICT)
    driver.move(1)
    result = driver.time_out(2).result
    assert driver.entries[-2].seats == (0, 2, 3)
    assert (result.reason, result.ranks, result.scores) == ("forfeited", (2, 1, 2, 2), None)


def test_when_every_seat_forfeits_together_they_all_share_a_rank(app):
    assert app.start(PEOPLE, clock=STRICT).time_out(0).result.ranks == (1, 1, 1, 1)


def test_one_task_times_out_every_seat_with_that_deadline(app):
    driver = app.start(PEOPLE, clock=MINUTE)
    driver.time_out(2)
    assert [e.seat for e in driver.entries if isinstance(e, Moved) and e.by == "timeout"] == [0, 1, 2, 3]


def test_a_bank_runs_down_and_gains_its_increment_up_to_its_start(app):
    driver = app.start(["ann", "bot", "bot", "bot"], clock=BANK)
    banks = []
    for thinking in (30, 50, 0, 55, 0):
        app.clock.advance(thinking)
        driver.move(0)
        to_the_turn_of(driver, 0)
        banks.append(seconds_left(driver, 0))
    assert banks == [80, 40, 50, 10, 20]
    for _ in range(10):
        driver.move(0)
        to_the_turn_of(driver, 0)
    assert seconds_left(driver, 0) == 100


def test_a_timeout_refills_a_bank(app):
    driver = app.start(["ann", "bot", "bot", "bot"], clock=BANK)
    driver.time_out(0)
    to_the_turn_of(driver, 0)
    assert seconds_left(driver, 0) == 100


def test_time_spent_down_is_given_back_before_any_timeout_runs(app):
    driver = app.start(["ann", "bot", "bot", "bot"], clock=STRICT)
    app.clock.advance(20)
    app.down_for(3600)
    driver.enforce(0)
    extended = driver.entries[-1]
    assert isinstance(extended, Extended)
    assert (millis(extended.end) - millis(extended.start), seconds_left(driver, 0)) == (3600 * SECOND, 40)
    assert driver.enforce(0).n == extended.n


def test_an_extension_is_stored_before_the_next_entry_of_any_kind_and_spares_the_bank(app):
    driver = app.start(["ann", "bo", "bot", "bot"], clock=BANK)
    for _ in range(2):
        app.clock.advance(15)
        app.down_for(86400)
    driver.move(2)
    assert [type(entry) for entry in driver.entries[-3:]] == [Extended, Extended, Moved]
    assert driver.move(0).seats[0].time_left == 80 * SECOND


def test_a_decision_that_opened_during_an_outage_gets_all_its_time_from_the_end_of_it(app):
    driver = app.start(["ann", "bot", "bot", "bot"], clock=MINUTE)
    driver.move(0)
    went_down = app.clock()
    app.clock.advance(500)
    to_the_turn_of(driver, 0)
    app.clock.moment = went_down
    app.down_for(1000)
    app.tables.extend(driver.id)
    assert seconds_left(driver, 0) == 60


def test_a_deadline_that_passed_before_the_outage_is_not_moved(app):
    driver = app.start(["ann", "bot", "bot", "bot"], clock=MINUTE)
    app.clock.advance(61)
    app.down_for(3600)
    driver.enforce(0)
    assert [entry.by for entry in driver.entries[3:]] == ["timeout"]


@pytest.mark.parametrize(("beat", "now", "proven"), [(100, 101, 100), (100, 103, 100), (100, 104, 0), (101, 100, 100)])
def test_a_deadline_is_enforced_only_up_to_a_fresh_heartbeat(beat, now, proven):
    assert Uptime(beat * SECOND).proven_until(now * SECOND) == proven * SECOND


def test_at_never_goes_backwards_when_a_clock_does(app):
    driver = app.start(PEOPLE)
    started = stamp(app.clock())
    app.clock.advance(-2)
    driver.move()
    assert driver.entries[-1].at == started
